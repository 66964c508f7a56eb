# The judge builds this agent in the tests. The target only gives the linter its compile command.
add_library(test_agent_cpp OBJECT EXCLUDE_FROM_ALL cpp/main.cpp)
target_link_libraries(test_agent_cpp PRIVATE agon::sdk)

add_executable(unruly unruly.cpp)
target_link_libraries(unruly PRIVATE agon::sdk)
agon_link_for_quick_start(unruly)
