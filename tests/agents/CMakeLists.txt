# The judge builds these agents in the tests. The target only gives the linter their compile commands.
file(GLOB starters CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/agents/starters/cpp/*.cpp)
add_library(built_by_the_judge OBJECT EXCLUDE_FROM_ALL cpp/main.cpp header_games.cpp ../bench/header_steps.cpp ${starters})
target_include_directories(built_by_the_judge PRIVATE .)
target_link_libraries(built_by_the_judge PRIVATE agon::sdk)
set_target_properties(built_by_the_judge PROPERTIES UNITY_BUILD OFF)

add_executable(unruly unruly.cpp)
target_link_libraries(unruly PRIVATE agon::sdk)
agon_link_for_quick_start(unruly)
