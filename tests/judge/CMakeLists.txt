agon_unit_test(engine game/parsers_test.cpp game/turn_driver_test.cpp
  platform/platform_test.cpp player/clock_test.cpp player/player_test.cpp run/run_test.cpp run/result_store_test.cpp
  store/manifest_test.cpp)
target_link_libraries(test_engine PRIVATE judge_run)
if(AGON_SANDBOX)
  target_sources(test_engine PRIVATE match/play_test.cpp sandbox/advice_test.cpp)
endif()
if(AGON_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)  # A false alarm in std::stop_source.
  target_compile_options(test_engine PRIVATE -Wno-maybe-uninitialized)
endif()
# In bin/, because the judge finds agon-init from the place of its own program.
set_target_properties(test_engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

agon_unit_test(games game/conformance_test.cpp game/secrets_test.cpp game/tetris_record_test.cpp)
target_link_libraries(test_games PRIVATE judge_game)

agon_unit_test(events event/amendments_test.cpp event/formats_test.cpp event/ladder_test.cpp
  event/matchmaker_test.cpp
  event/optimisers_test.cpp event/results_test.cpp event/schedulers_test.cpp
  event/tables_test.cpp rating/places_test.cpp rating/ratings_test.cpp
  rating/sprt_test.cpp)
target_link_libraries(test_events PRIVATE judge_event)

if(AGON_SANDBOX)
  agon_unit_test(contest contest/rules_test.cpp)
  target_link_libraries(test_contest PRIVATE judge_contest)
  set_target_properties(test_contest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

add_executable(list_settings list_settings.cpp)
target_link_libraries(list_settings PRIVATE judge_match)
