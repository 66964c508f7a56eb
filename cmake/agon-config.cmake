# find_package(agon) gives the target agon::sdk.
include(CMakeFindDependencyMacro)
find_dependency(nlohmann_json)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/agon-targets.cmake)
