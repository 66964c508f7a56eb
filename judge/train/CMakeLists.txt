agon_judge_library(train
  blackjack.cpp
  blackjack_report.cpp
  charts.cpp
  checkpoint.cpp
  output_folder.cpp
  tetris_genetic.cpp
  tetris_segmented.cpp)
target_link_libraries(judge_train PRIVATE judge_host)
