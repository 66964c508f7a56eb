agon_judge_library(train
  blackjack.cpp
  blackjack_report.cpp
  charts.cpp
  checkpoint.cpp
  network_trainer.cpp
  output_folder.cpp
  tetris_genetic.cpp
  tetris_network.cpp
  tetris_segmented.cpp)
# Lets the optimiser's loop use vectors, and changes no result.
set_source_files_properties(network_trainer.cpp PROPERTIES
  COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
target_link_libraries(judge_train PRIVATE judge_host)
