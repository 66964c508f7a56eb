find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
find_package(Boost 1.81 REQUIRED)
# Boost.Process is a compiled library from 1.86 on, and only headers before.
if(Boost_VERSION VERSION_GREATER_EQUAL 1.86)
  find_package(Boost REQUIRED COMPONENTS process)
endif()
find_package(CLI11 REQUIRED)
find_library(AGON_CSV csv REQUIRED DOC "libcsv")
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

# agon_judge_library(FOLDER LIBRARY...): all sources of a folder become the library judge_FOLDER.
function(agon_judge_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/judge/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX /sandbox/init/)
  add_library(judge_${folder} STATIC ${sources})
  target_link_libraries(judge_${folder} PUBLIC ${ARGN})
endfunction()

agon_judge_library(platform agon::sdk fmt::fmt Boost::headers)
target_link_libraries(judge_platform PRIVATE spdlog::spdlog PkgConfig::sodium PkgConfig::archive
  ${AGON_CSV} SQLite::SQLite3 ZLIB::ZLIB tomlplusplus::tomlplusplus $<TARGET_NAME_IF_EXISTS:Boost::process>)
target_include_directories(judge_platform PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(judge_platform PRIVATE BOOST_PROCESS_USE_STD_FS ZLIB_CONST)
agon_judge_library(sandbox judge_platform PkgConfig::seccomp)
agon_judge_library(player judge_sandbox)
agon_judge_library(store judge_player)
agon_judge_library(log judge_platform)
agon_judge_library(game judge_store judge_log PkgConfig::sodium)
agon_judge_library(match judge_game)
agon_judge_library(run judge_match)
agon_judge_library(rating judge_platform Eigen3::Eigen)
agon_judge_library(event judge_run judge_rating)
agon_judge_library(kit judge_game)
add_subdirectory(view)
agon_judge_library(contest judge_view judge_kit)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(agon ${commands})
target_link_libraries(agon PRIVATE judge_contest agon_training CLI11::CLI11)
set_source_files_properties(cli/parser.cpp PROPERTIES COMPILE_DEFINITIONS AGON_VERSION="${PROJECT_VERSION}")
set_target_properties(agon PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# `agon kit` puts the libraries there. The older kind of path also serves the libraries' libraries.
target_link_options(agon PRIVATE "LINKER:--disable-new-dtags")
set_target_properties(agon PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/agon/bundled" BUILD_WITH_INSTALL_RPATH ON)
# Nothing in these two is hot, and optimising them is a large part of a cold build.
target_compile_options(agon PRIVATE -Og)
target_compile_options(judge_kit PRIVATE -Og)

# Static, so that it starts at once and needs nothing of the sandbox; hence never sanitized.
add_executable(agon-init sandbox/init/enter.cpp sandbox/init/main.cpp sandbox/init/run.cpp)
target_include_directories(agon-init PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_features(agon-init PRIVATE cxx_std_20)
target_compile_options(agon-init PRIVATE -fno-sanitize=all)
target_link_options(agon-init PRIVATE -fno-sanitize=all -static)
set_target_properties(agon-init PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon)
# A root judge runs it as another user, whatever the umask of the build was.
add_custom_command(TARGET agon-init POST_BUILD COMMAND chmod 755 $<TARGET_FILE:agon-init>)

add_library(agon-stack MODULE sandbox/init/stack.cpp)
target_include_directories(agon-stack PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_features(agon-stack PRIVATE cxx_std_20)
target_compile_options(agon-stack PRIVATE -fno-sanitize=all)
target_link_options(agon-stack PRIVATE -fno-sanitize=all -Wl,--as-needed)
set_target_properties(agon-stack PROPERTIES PREFIX "" OUTPUT_NAME stack
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon)
add_custom_command(TARGET agon-stack POST_BUILD COMMAND chmod 755 $<TARGET_FILE:agon-stack>)

add_custom_target(agon_staged_sdk
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBINARY=${PROJECT_BINARY_DIR}
          "-DJSON_INCLUDE=$<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>"
          -P ${PROJECT_SOURCE_DIR}/cmake/stage.cmake
  VERBATIM
  COMMENT "Staging the SDK and the starter kits")
add_dependencies(agon_staged_sdk agon_sdk)
add_dependencies(agon agon-init agon-stack agon_agents agon_staged_sdk)
if(AGON_PYTHON)
  add_dependencies(agon _core)
endif()
