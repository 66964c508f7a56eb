agon_unit_test(judge match/parsers_test.cpp match/simultaneous_test.cpp seat/clock_test.cpp)
target_link_libraries(test_judge PRIVATE judge_match)
# In bin/, because the judge finds agon-init from the place of its own program.
set_target_properties(test_judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(test_judge agon-init)

agon_unit_test(tournament tournament/formats_test.cpp tournament/ratings_test.cpp tournament/sprt_test.cpp
  tournament/tables_test.cpp)
target_link_libraries(test_tournament PRIVATE judge_tournament)

agon_unit_test(tune tune/optimisers_test.cpp)
target_link_libraries(test_tune PRIVATE judge_tune)

add_subdirectory(referee)
