cmake_minimum_required(VERSION 3.25)
include(cmake/missing.cmake)
agon_require_compiler()
project(agon VERSION 0.3.0 LANGUAGES CXX
  DESCRIPTION "An SDK and match runner for game-playing competitions")

if(NOT LINUX)
  set(LINUX OFF)
endif()
option(AGON_JUDGE "Build the judge and the reference agents, not only the SDK" ${PROJECT_IS_TOP_LEVEL})
option(AGON_SANDBOX "Build the judge with its sandbox, which only Linux has" ${LINUX})
option(AGON_PYTHON "Build the Python package's extension, which needs nanobind" OFF)
option(AGON_TESTS "Build the tests and benchmarks" OFF)
option(AGON_WERROR "Treat warnings as errors" OFF)
set(AGON_TREE "" CACHE PATH "For a wheel: an installed Agon to put into it, in place of building the judge")
set(AGON_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

if(AGON_TREE)
  set(AGON_JUDGE OFF)
endif()

include(cmake/toolchain.cmake)
include(cmake/headers.cmake)

agon_require_libraries()
find_package(nlohmann_json REQUIRED)
add_subdirectory(protocol)
add_subdirectory(sdk)

if(AGON_JUDGE)
  # The target `agon` is only what `./dev demo` needs. This one adds the other games' agents and Python.
  add_custom_target(agon_complete)
  add_subdirectory(agents)
  add_subdirectory(judge)
endif()

if(AGON_TREE)
  install(DIRECTORY ${AGON_TREE}/ DESTINATION . USE_SOURCE_PERMISSIONS PATTERN _core.*.so EXCLUDE)
  install(TARGETS _core LIBRARY DESTINATION lib/agon/python/agon)
elseif(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(AGON_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
