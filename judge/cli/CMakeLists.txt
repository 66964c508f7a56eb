find_package(CLI11 REQUIRED)

add_executable(agon
  check.cpp
  compare.cpp
  debug.cpp
  doctor.cpp
  games.cpp
  import.cpp
  main.cpp
  match.cpp
  match_flags.cpp
  new.cpp
  pack.cpp
  parser.cpp
  progress.cpp
  relayed_replay.cpp
  replay.cpp
  replay_view.cpp
  result_text.cpp
  screen.cpp
  serve.cpp
  site.cpp
  standings.cpp
  standings_text.cpp
  table.cpp
  tournament.cpp
  tournament_file.cpp
  train.cpp
  train_blackjack.cpp
  train_dqn.cpp
  train_tetris.cpp
  tune.cpp
  worker.cpp)
target_link_libraries(agon PRIVATE judge_kit judge_web judge_train judge_tune CLI11::CLI11)
# Nothing here is hot, and optimising it is a large part of a cold build.
target_compile_options(agon PRIVATE -Og)
set_source_files_properties(parser.cpp PROPERTIES COMPILE_DEFINITIONS AGON_VERSION="${PROJECT_VERSION}")
set_target_properties(agon PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(agon agon-init agon_agents agon_staged_sdk)
if(AGON_PYTHON)
  add_dependencies(agon _core)
endif()
