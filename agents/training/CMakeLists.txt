# The methods of `agon train`. Like the agents that they train, they use only the public SDK.
add_library(agon_training STATIC
  blackjack.cpp
  blackjack_report.cpp
  checkpoint.cpp
  grid_chart.cpp
  network_trainer.cpp
  output_folder.cpp
  tetris_genetic.cpp
  tetris_network.cpp
  tetris_segmented.cpp)
# Lets the optimiser's loop use vectors, and changes no result.
set_source_files_properties(network_trainer.cpp PROPERTIES
  COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
target_include_directories(agon_training PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(agon_training PUBLIC agon::sdk)
