agon_unit_test(elimination
  games/elimination/eight_lanes.cpp
  games/elimination/engines_test.cpp
  games/elimination/env_test.cpp
  games/elimination/reference_test.cpp)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Wide vectors never leave that file, so their calling convention does not matter.
  set_source_files_properties(games/elimination/eight_lanes.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
endif()
