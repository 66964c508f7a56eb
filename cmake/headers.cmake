# agon_include_as(TARGET PREFIX): lets users of TARGET include this folder's headers as <PREFIX/...>,
# the names that they have when installed. A link in the build tree does it, so nothing is copied.
function(agon_include_as target prefix)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/include)
  get_filename_component(parent ${root}/${prefix} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${prefix} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()
