# The tests build these programs as a user would. The target only gives the linter their compile
# commands.
add_library(built_like_a_user OBJECT EXCLUDE_FROM_ALL agent.cpp games.cpp search.cpp)
target_link_libraries(built_like_a_user PRIVATE agon::sdk)
set_target_properties(built_like_a_user PROPERTIES UNITY_BUILD OFF)
