# agon_reference_agents(GAME NAME...): GAME/NAME.cpp becomes the program that the judge starts for NAME.
function(agon_reference_agents game)
  add_custom_target(agents_${game})
  add_dependencies(agon_complete agents_${game})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon/agents/${game})
  foreach(name IN LISTS ARGN)
    set(target agent_${game}_${name})
    add_executable(${target} ${game}/${name}.cpp)
    target_link_libraries(${target} PRIVATE agon::sdk)
    agon_link_for_quick_start(${target})
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME ${name}
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon/agents/${game})
    add_dependencies(agents_${game} ${target})
  endforeach()
endfunction()

agon_reference_agents(blackjack counting greedy optimal policy random sampled threshold)
agon_reference_agents(elimination dqn greedy mcts random sampled search)
agon_reference_agents(floodit dqn greedy optimal random sampled)
agon_reference_agents(tetris beam dellacherie dqn greedy random sampled weighted)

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
