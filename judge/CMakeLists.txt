find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

# agon_judge_library(NAME SOURCE...): the library judge_NAME, for one folder.
function(agon_judge_library name)
  add_library(judge_${name} STATIC ${ARGN})
  target_include_directories(judge_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(judge_${name} PUBLIC agon::sdk)
endfunction()

add_custom_target(agon_staged_sdk
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBINARY=${PROJECT_BINARY_DIR}
          -P ${PROJECT_SOURCE_DIR}/cmake/stage.cmake
  COMMENT "Staging the SDK and the starter kits")
add_dependencies(agon_staged_sdk agon_sdk)

add_subdirectory(host)
add_subdirectory(sandbox)
add_subdirectory(seat)
add_subdirectory(agent)
add_subdirectory(referee)
add_subdirectory(kit)
add_subdirectory(saiblo)
add_subdirectory(match)
add_subdirectory(tournament)
add_subdirectory(web)
add_subdirectory(train)
add_subdirectory(tune)
add_subdirectory(cli)
