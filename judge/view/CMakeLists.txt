# agon_npm_package(NAME VERSION SHA256 FILE): unpacks the package, which npm fetches once unless FILE
# names it, and sets the variable `package` to its folder.
function(agon_npm_package name version sha256 archive)
  if(NOT archive)
    set(archive ${CMAKE_CURRENT_BINARY_DIR}/${name}-${version}.tgz)
    if(NOT EXISTS ${archive})
      execute_process(COMMAND npm pack --loglevel=error ${name}@${version}
        WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_QUIET RESULT_VARIABLE failure)
      if(failure)
        message(FATAL_ERROR "`npm pack ${name}@${version}` failed (${failure}). Install npm, or see "
          "docs/install.md for a build without it.")
      endif()
    endif()
  endif()
  file(SHA256 ${archive} found)
  if(NOT found STREQUAL sha256)
    message(FATAL_ERROR "${archive} is not ${name} ${version}. Delete it, and configure again.")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(package ${CMAKE_CURRENT_BINARY_DIR}/${name}/package PARENT_SCOPE)
endfunction()

set(AGON_PREACT "" CACHE FILEPATH "The file of `npm pack preact@10.29.8`, to build offline")
agon_npm_package(preact 10.29.8 b18cb0a457f3d43c7bb30391a74ade7d13e03bc6e77915e061c70c0fe1123299 "${AGON_PREACT}")
set(preact ${package})
set(AGON_CHART_JS "" CACHE FILEPATH "chart.min.js of Chart.js 3, to build offline")
if(NOT AGON_CHART_JS)
  agon_npm_package(chart.js 3.9.1 111e0751796f087a51e94dfed910ccfb1278fd30e584a6e48514dba9ae7e72c6 "")
  set(AGON_CHART_JS ${package}/dist/chart.min.js)
endif()

# Only a contest's rules need Markdown, so this library is a script of its own.
set(AGON_MARKDOWN_IT "" CACHE FILEPATH "The file of `npm pack markdown-it@14.1.0`, to build offline")
agon_npm_package(markdown-it 14.1.0 7c4fab4d4d39fe98206a7fbbed4b1e3578f2b70b6b69d309413e33eec140e19f "${AGON_MARKDOWN_IT}")
configure_file(${package}/dist/markdown-it.min.js markdown.js COPYONLY)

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
add_custom_command(OUTPUT agon.js agon.css service_worker.js
  COMMAND ${CMAKE_COMMAND} -E cat libraries.js ${scripts} > agon.js
  COMMAND ${CMAKE_COMMAND} -E cat ${styles} > agon.css
  COMMAND ${CMAKE_COMMAND} -E copy ${pages}/service_worker.js service_worker.js
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/libraries.js ${scripts} ${styles} ${pages}/service_worker.js)
# As part of the library, this command would hold its sources back until all the others are built.
add_custom_target(judge_pages DEPENDS agon.js agon.css service_worker.js)

agon_judge_library(view judge_event)
add_dependencies(judge_view judge_pages)
set_source_files_properties(web/assets.cpp PROPERTIES
  COMPILE_DEFINITIONS AGON_ASSETS="${CMAKE_CURRENT_BINARY_DIR}"
  OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/agon.js;${CMAKE_CURRENT_BINARY_DIR}/agon.css")
set_source_files_properties(web/http.cpp PROPERTIES COMPILE_OPTIONS -Og SKIP_PRECOMPILE_HEADERS ON)
