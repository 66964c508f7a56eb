add_library(fuzz_targets STATIC targets.cpp)
target_link_libraries(fuzz_targets PUBLIC judge_match)
target_compile_options(fuzz_targets PRIVATE -Og)

# Both are in bin/, because the judge finds the reference agents from the place of its own program.
agon_unit_test(fuzz_inputs inputs_test.cpp)
target_link_libraries(test_fuzz_inputs PRIVATE fuzz_targets)

# It links only in the preset "fuzz". Elsewhere the target gives the linter its compile command.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
add_dependencies(fuzzer agent_elimination_sampled agon_staged_sdk)
set_target_properties(test_fuzz_inputs fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
