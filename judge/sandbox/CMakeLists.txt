pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

agon_judge_library(sandbox bubblewrap.cpp meter.cpp process_tree.cpp seccomp.cpp supervisor.cpp)
target_link_libraries(judge_sandbox PUBLIC judge_host PRIVATE PkgConfig::seccomp)

# Static, so that it starts at once and needs nothing of the sandbox; hence never sanitized.
add_executable(agon-init init/enter.cpp init/main.cpp init/run.cpp)
target_include_directories(agon-init PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_features(agon-init PRIVATE cxx_std_20)
target_compile_options(agon-init PRIVATE -fno-sanitize=all)
target_link_options(agon-init PRIVATE -fno-sanitize=all -static)
set_target_properties(agon-init PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon)
# A root judge runs it as another user, whatever the umask of the build was.
add_custom_command(TARGET agon-init POST_BUILD COMMAND chmod 755 $<TARGET_FILE:agon-init>)
