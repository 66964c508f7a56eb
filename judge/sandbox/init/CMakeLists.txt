# Static, so that it starts at once and needs nothing of the sandbox; hence never sanitized.
add_executable(agon-init enter.cpp main.cpp run.cpp)
target_include_directories(agon-init PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_features(agon-init PRIVATE cxx_std_20)
target_compile_options(agon-init PRIVATE -fno-sanitize=all)
target_link_options(agon-init PRIVATE -fno-sanitize=all -static -pthread)
set_target_properties(agon-init PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon)
# A root judge runs it as another user, whatever the umask of the build was.
add_custom_command(TARGET agon-init POST_BUILD COMMAND chmod 755 $<TARGET_FILE:agon-init>)

add_library(agon-stack MODULE stack.cpp)
target_include_directories(agon-stack PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_features(agon-stack PRIVATE cxx_std_20)
target_compile_options(agon-stack PRIVATE -fno-sanitize=all)
target_link_options(agon-stack PRIVATE -fno-sanitize=all -Wl,--as-needed)
set_target_properties(agon-stack PROPERTIES PREFIX "" OUTPUT_NAME stack
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon)
add_custom_command(TARGET agon-stack POST_BUILD COMMAND chmod 755 $<TARGET_FILE:agon-stack>)

add_dependencies(judge_sandbox agon-init agon-stack)
