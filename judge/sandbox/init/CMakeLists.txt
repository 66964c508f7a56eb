# These run in the sandbox and may need nothing of it; hence they are never sanitized.
add_library(agon-init-parts OBJECT enter.cpp run.cpp serve.cpp)
set_target_properties(agon-init-parts PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
add_executable(agon-init main.cpp $<TARGET_OBJECTS:agon-init-parts>)
target_link_options(agon-init PRIVATE -static -pthread)
add_library(agon-template MODULE $<TARGET_OBJECTS:agon-init-parts>)
target_link_options(agon-template PRIVATE -static-libstdc++ -static-libgcc
  -Wl,--exclude-libs,ALL -Wl,--gc-sections -Wl,-z,now)
add_library(agon-stack MODULE stack.cpp)
target_link_options(agon-stack PRIVATE -Wl,--as-needed)
set_target_properties(agon-template PROPERTIES PREFIX "" OUTPUT_NAME template)
set_target_properties(agon-stack PROPERTIES PREFIX "" OUTPUT_NAME stack)

foreach(target agon-init-parts agon-init agon-template agon-stack)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
endforeach()
foreach(target agon-init agon-template agon-stack)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon)
  # A root judge runs it as another user, whatever the umask of the build was.
  add_custom_command(TARGET ${target} POST_BUILD COMMAND chmod 755 $<TARGET_FILE:${target}>)
  add_dependencies(judge_sandbox ${target})
endforeach()
