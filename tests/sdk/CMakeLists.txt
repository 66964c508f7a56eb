agon_unit_test(elimination
  games/elimination/eight_lanes.cpp
  games/elimination/engines_test.cpp
  games/elimination/env_test.cpp
  games/elimination/reference_test.cpp
  games/elimination/swap_tree_test.cpp)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Wide vectors never leave that file, so their calling convention does not matter.
  set_source_files_properties(games/elimination/eight_lanes.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
endif()

agon_unit_test(blackjack
  games/blackjack/exact_test.cpp
  games/blackjack/rules_test.cpp)
agon_unit_test(floodit
  games/floodit/boards_file_test.cpp
  games/floodit/rules_test.cpp
  games/floodit/solver_test.cpp)
agon_unit_test(tetris
  games/tetris/placements_test.cpp
  games/tetris/players_test.cpp)
agon_unit_test(algorithms
  learn/learners_test.cpp
  search/puzzles_test.cpp
  search/searches_test.cpp
  search/trees_test.cpp)

agon_reference_test(floodit)
agon_reference_test(tetris)

add_executable(write_logs write_logs.cpp)
target_link_libraries(write_logs PRIVATE agon::sdk)
