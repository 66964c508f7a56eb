find_file(AGON_CHART_JS NAMES chart.min.js PATHS /usr/share/javascript/chart.js /usr/share/nodejs/chart.js/dist
  DOC "Chart.js 3, minified" REQUIRED)

# Debian's Preact is too old to have hooks, so npm fetches it, once.
set(preact_version 10.29.8)
set(preact_sha256 b18cb0a457f3d43c7bb30391a74ade7d13e03bc6e77915e061c70c0fe1123299)
set(AGON_PREACT "" CACHE FILEPATH "The file of `npm pack preact@${preact_version}`, to build offline")
set(archive ${AGON_PREACT})
if(NOT archive)
  set(archive ${CMAKE_CURRENT_BINARY_DIR}/preact-${preact_version}.tgz)
  if(NOT EXISTS ${archive})
    execute_process(COMMAND npm pack --loglevel=error preact@${preact_version}
      WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_QUIET RESULT_VARIABLE failure)
    if(failure)
      message(FATAL_ERROR "`npm pack preact@${preact_version}` failed (${failure}). Install npm, or "
        "run that command on another machine and give its file as -DAGON_PREACT=FILE.")
    endif()
  endif()
endif()
file(SHA256 ${archive} found)
if(NOT found STREQUAL preact_sha256)
  message(FATAL_ERROR "${archive} is not Preact ${preact_version}. Delete it, and configure again.")
endif()
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/preact)
set(preact ${CMAKE_CURRENT_BINARY_DIR}/preact/package)

# The libraries come first, each followed by a newline, and Preact after its licence.
file(READ ${preact}/LICENSE licence)
set(libraries "/*! Preact\n${licence}*/\n")
foreach(library ${preact}/dist/preact.umd.js ${preact}/hooks/dist/hooks.umd.js ${AGON_CHART_JS})
  file(READ ${library} text)
  string(REGEX REPLACE "//# sourceMappingURL=[^\n]*" "" text "${text}")
  string(APPEND libraries "${text}\n;\n")
endforeach()
file(CONFIGURE OUTPUT libraries.js CONTENT "@libraries@" @ONLY)

# The pages' own files are joined as they are, in this order, with no bundler.
set(pages ${CMAKE_CURRENT_SOURCE_DIR}/web/pages)
file(GLOB scripts CONFIGURE_DEPENDS ${pages}/base/*.js ${pages}/contest/*.js ${pages}/event/*.js
  ${pages}/games/*.js
  ${pages}/match/*.js)
list(APPEND scripts ${pages}/main.js)
file(GLOB styles CONFIGURE_DEPENDS ${pages}/*/*.css)
add_custom_command(OUTPUT agon.js agon.css keep.js
  COMMAND ${CMAKE_COMMAND} -E cat libraries.js ${scripts} > agon.js
  COMMAND ${CMAKE_COMMAND} -E cat ${styles} > agon.css
  COMMAND ${CMAKE_COMMAND} -E copy ${pages}/keep.js keep.js
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/libraries.js ${scripts} ${styles} ${pages}/keep.js)

agon_judge_library(view judge_event)
set_source_files_properties(web/assets.cpp PROPERTIES
  COMPILE_DEFINITIONS AGON_ASSETS="${CMAKE_CURRENT_BINARY_DIR}"
  OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/agon.js;${CMAKE_CURRENT_BINARY_DIR}/agon.css")
set_source_files_properties(web/http.cpp PROPERTIES COMPILE_OPTIONS -Og)
