if(AGON_CROSS_LIBRARIES)
  include(${PROJECT_SOURCE_DIR}/cmake/cross/dependencies.cmake)
else()
  include(${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake)
endif()
find_package(Threads REQUIRED)
if(APPLE)
  add_compile_options(-fexperimental-library)  # For std::jthread.
  add_link_options(-fexperimental-library)
endif()

set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)  # One batch for each folder.

# These folders hold the code for other systems, or for a program of its own.
set(other_folders "sandbox/init|platform/windows")
if(WIN32)
  set(other_folders "sandbox/init|platform/posix")
endif()
if(AGON_SANDBOX)
  string(APPEND other_folders "|sandbox/none")
else()
  string(APPEND other_folders "|sandbox/linux")
endif()

# None of this code runs for each move, and optimising it fully is a large part of a cold build.
set(lightly_optimised cli contest event kit run store view)

# agon_compile_quickly(TARGET FOLDER): with GCC on Linux, the folders of one optimisation level share
# a precompiled header. The other builds go without it, so they still notice a missing #include.
function(agon_compile_quickly target folder)
  set(level "")
  if(folder IN_LIST lightly_optimised)
    set(level -O1)
  endif()
  target_compile_options(${target} PRIVATE ${level})
  if(NOT LINUX OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    return()
  endif()
  set(headers judge_headers${level})
  if(NOT TARGET ${headers})
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    add_library(${headers} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
    target_link_libraries(${headers} PRIVATE nlohmann_json::nlohmann_json fmt::fmt Threads::Threads)
    target_compile_features(${headers} PRIVATE cxx_std_20)
    target_compile_options(${headers} PRIVATE ${level})
    target_precompile_headers(${headers} PRIVATE <nlohmann/json.hpp> <fmt/format.h> <fmt/ranges.h>
      <chrono> <condition_variable> <deque> <filesystem> <fstream> <iostream> <mutex> <ranges> <set>
      <span> <thread> <variant>)
  endif()
  target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()

# agon_judge_library(FOLDER LIBRARY...): all sources of a folder become the library judge_FOLDER.
function(agon_judge_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/judge/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/judge/(${other_folders})/")
  add_library(judge_${folder} STATIC ${sources})
  target_link_libraries(judge_${folder} PUBLIC ${ARGN})
  agon_compile_quickly(judge_${folder} ${folder})
endfunction()

agon_judge_library(platform agon::sdk fmt::fmt Boost::headers)
target_link_libraries(judge_platform PRIVATE spdlog::spdlog PkgConfig::sodium PkgConfig::archive
  SQLite3::SQLite3 ZLIB::ZLIB tomlplusplus::tomlplusplus $<TARGET_NAME_IF_EXISTS:Boost::process>)
target_include_directories(judge_platform PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(judge_platform PRIVATE BOOST_PROCESS_USE_STD_FS ZLIB_CONST)
agon_judge_library(sandbox judge_platform $<TARGET_NAME_IF_EXISTS:PkgConfig::seccomp>)
agon_judge_library(player judge_sandbox)
agon_judge_library(store judge_player)
agon_judge_library(log judge_platform)
agon_judge_library(game judge_store judge_log PkgConfig::sodium)
agon_judge_library(match judge_game)
agon_judge_library(run judge_match)
agon_judge_library(rating judge_platform Eigen3::Eigen)
agon_judge_library(event judge_run judge_rating)
agon_judge_library(kit judge_match)
add_subdirectory(view)
agon_judge_library(contest judge_view judge_kit)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(agon ${commands})
target_link_libraries(agon PRIVATE judge_contest agon_training CLI11::CLI11)
agon_compile_quickly(agon cli)
set_source_files_properties(cli/parser.cpp PROPERTIES COMPILE_DEFINITIONS AGON_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS -Og SKIP_PRECOMPILE_HEADERS ON)
set_target_properties(agon PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(WIN32)
  enable_language(RC)
  target_sources(agon PRIVATE platform/windows/agon.rc)
  target_link_libraries(judge_platform PUBLIC ws2_32 mswsock shlwapi winmm)
  set_source_files_properties(platform/windows/filesystem.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  agon_link_for_quick_start(agon)
elseif(LINUX)
  # A kit or an archive has the libraries there. The older kind of path also serves their libraries.
  target_link_options(agon PRIVATE "LINKER:--disable-new-dtags")
  set_target_properties(agon PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/agon/bundled" BUILD_WITH_INSTALL_RPATH ON)
endif()

if(AGON_SANDBOX)
  add_subdirectory(sandbox/init)
endif()

add_custom_target(agon_staged_sdk
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBINARY=${PROJECT_BINARY_DIR}
          "-DJSON_INCLUDE=$<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>"
          -P ${PROJECT_SOURCE_DIR}/cmake/stage.cmake
  VERBATIM
  COMMENT "Staging the SDK and the starter kits")
add_dependencies(agon_staged_sdk agon_sdk)
add_dependencies(agon agents_elimination agon_staged_sdk)
add_dependencies(agon_complete agon)
if(AGON_PYTHON)
  add_dependencies(agon_complete _core)
endif()
