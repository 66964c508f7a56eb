find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

# agon_judge_library(NAME SOURCE...): the library judge_NAME, for one folder.
function(agon_judge_library name)
  add_library(judge_${name} STATIC ${ARGN})
  target_include_directories(judge_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(judge_${name} PUBLIC agon::sdk)
endfunction()

add_subdirectory(referee)
