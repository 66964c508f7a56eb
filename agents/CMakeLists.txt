# Each GAME/NAME.cpp becomes the program that the judge starts for NAME.
file(GLOB games CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */random.cpp)
list(TRANSFORM games REPLACE "/.*" "")
foreach(game IN LISTS games)
  add_custom_target(agents_${game})
  add_dependencies(agon_complete agents_${game})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon/agents/${game})
  file(GLOB sources CONFIGURE_DEPENDS ${game}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(target agent_${game}_${name})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE agon::sdk)
    agon_link_for_quick_start(${target})
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME ${name}
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon/agents/${game})
    add_dependencies(agents_${game} ${target})
  endforeach()
endforeach()

# The trained weights become headers of the SDK, so that a copy of dqn.cpp builds as it is.
foreach(game elimination floodit tetris)
  set(weights ${CMAKE_CURRENT_SOURCE_DIR}/${game}/dqn.json)
  file(READ ${weights} text)
  foreach(root ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_BINARY_DIR})
    file(CONFIGURE OUTPUT ${root}/include/agon/trained/${game}_dqn.hpp @ONLY CONTENT
      "#pragma once\nnamespace agon::@game@ {\ninline constexpr const char* kTrainedDqn = R\"json(@text@)json\";\n}\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights})
  target_include_directories(agent_${game}_dqn SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
  target_compile_options(agent_${game}_dqn PRIVATE -Wno-overlength-strings)
endforeach()

add_subdirectory(training)
