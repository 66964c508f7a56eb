find_package(Threads REQUIRED)

file(GLOB_RECURSE games CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} games/*.cpp)
add_library(agon_sdk STATIC
  agent/connection.cpp
  agent/controller.cpp
  agent/saiblo.cpp
  play.cpp
  random.cpp
  settings.cpp

  learn/genetic.cpp
  learn/line_chart.cpp
  learn/network.cpp
  learn/stored.cpp
  learn/svg.cpp

  search/deadline.cpp
  threads/crew.cpp

  c_interface.cpp

  header/any_game.cpp
  header/check_rules.cpp
  header/picture.cpp
  header/play.cpp
  header/program.cpp
  header/referee.cpp
  header/values.cpp

  ${games}
)

# Each game is compiled as a batch of its own, so that an agent links only the game that it plays.
set_target_properties(agon_sdk PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources agon_sdk SOURCES)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^(games/[a-z]+|header)" game ${source})
  string(MAKE_C_IDENTIFIER "${game}" game)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP part_${game})
endforeach()

# Each engine gives the same names another meaning, and the solver is slow enough to compile alone.
# The C interface needs all the games, so only its users may link it. The connection includes the
# system's headers.
set_source_files_properties(games/elimination/kernel/avx2.cpp games/elimination/kernel/avx512.cpp
  games/elimination/kernel/portable.cpp games/floodit/solver.cpp c_interface.cpp play.cpp
  agent/connection.cpp header/any_game.cpp header/values.cpp header/picture.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The trained Tetris network is compiled in, as one string.
set(network games/tetris/network.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${network})
file(READ ${network} network_text)
file(CONFIGURE OUTPUT network_text.inc CONTENT "R\"(${network_text})\"")
set_source_files_properties(games/tetris/network.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}
  COMPILE_OPTIONS -Wno-overlength-strings)

add_library(agon::sdk ALIAS agon_sdk)
agon_include_as(agon_sdk agon)
agon_position_independent(agon_sdk)
target_compile_features(agon_sdk PUBLIC cxx_std_20)
target_link_libraries(agon_sdk
  PUBLIC $<BUILD_INTERFACE:agon_protocol> nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(agon_sdk PROPERTIES
  OUTPUT_NAME agon
  EXPORT_NAME sdk
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

if(APPLE)
  target_link_libraries(agon_sdk PUBLIC iconv)
elseif(MINGW)
  # The archive takes in the socket library's stubs, so that -lagon is all that an agent needs.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libws2_32.a
    OUTPUT_VARIABLE sockets OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(GENERATE OUTPUT sockets.mri CONTENT "OPEN $<TARGET_FILE:agon_sdk>\nADDLIB ${sockets}\nSAVE\nEND\n")
  add_custom_command(TARGET agon_sdk POST_BUILD COMMAND ${CMAKE_AR} -M < sockets.mri)
endif()

add_subdirectory(python)
