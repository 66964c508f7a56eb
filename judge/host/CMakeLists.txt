find_package(Boost REQUIRED)
find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)

agon_judge_library(host event_loop.cpp files.cpp places.cpp process.cpp report.cpp secrets.cpp
  toml_file.cpp)
target_link_libraries(judge_host PRIVATE Boost::headers spdlog::spdlog PkgConfig::sodium
  tomlplusplus::tomlplusplus)
