find_package(doctest REQUIRED)

add_library(test_support STATIC support/main.cpp support/data.cpp)
target_link_libraries(test_support PUBLIC agon::sdk doctest::doctest)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_support
  PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS
  PRIVATE AGON_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

# agon_unit_test(NAME SOURCE...): a doctest program. Its suite "long" runs with `./dev test --long`.
function(agon_unit_test name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND test_${name} --test-suite-exclude=long,reference)
  add_test(NAME ${name}_long COMMAND test_${name} --test-suite=long CONFIGURATIONS long)
endfunction()

# agon_reference_test(NAME): that program's suite "reference", which ctest reports as skipped if
# AGON_REFERENCE_DATA is unset.
function(agon_reference_test name)
  add_test(NAME ${name}_reference COMMAND test_${name} --test-suite=reference)
  set_tests_properties(${name}_reference PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 ")
endfunction()

# agon_benchmark(NAME): bench/NAME.cpp becomes build/bench/NAME, which `./dev bench` runs.
function(agon_benchmark name)
  add_executable(bench_${name} ${name}.cpp)
  target_link_libraries(bench_${name} PRIVATE agon::sdk)
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(bench_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endfunction()

add_subdirectory(protocol)
add_subdirectory(sdk)
if(AGON_JUDGE)
  add_subdirectory(judge)
endif()
if(AGON_JUDGE AND LINUX)
  add_subdirectory(agents)
  add_subdirectory(bench)
  add_subdirectory(fuzz)
  add_subdirectory(released)
endif()
