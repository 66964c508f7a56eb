find_file(AGON_CHART_JS NAMES chart.min.js PATHS /usr/share/javascript/chart.js /usr/share/nodejs/chart.js/dist
  DOC "Chart.js 3, minified" REQUIRED)

# The pages' files are joined as they are, in this order: building needs no Node.
set(scripts dom.js games/blackjack.js games/elimination.js games/floodit.js games/tetris.js
  external.js charts.js panels.js player.js human.js standings.js matches.js main.js)
set(styles page.css player.css)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/web/pages/)
list(TRANSFORM styles PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/web/pages/)
file(CONFIGURE OUTPUT between.js CONTENT "\n;\n")
add_custom_command(OUTPUT agon.js agon.css
  COMMAND ${CMAKE_COMMAND} -E cat ${AGON_CHART_JS} between.js ${scripts} > agon.js
  COMMAND ${CMAKE_COMMAND} -E cat ${styles} > agon.css
  DEPENDS ${AGON_CHART_JS} ${scripts} ${styles})

agon_judge_library(view judge_event)
set_source_files_properties(web/assets.cpp PROPERTIES
  COMPILE_DEFINITIONS AGON_ASSETS="${CMAKE_CURRENT_BINARY_DIR}"
  OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/agon.js;${CMAKE_CURRENT_BINARY_DIR}/agon.css")
set_source_files_properties(web/http.cpp PROPERTIES COMPILE_OPTIONS -Og)
