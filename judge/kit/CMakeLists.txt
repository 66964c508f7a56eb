pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)

agon_judge_library(kit pack.cpp starter.cpp)
target_link_libraries(judge_kit PUBLIC judge_agent judge_referee PRIVATE PkgConfig::zip)
target_compile_options(judge_kit PRIVATE -Og)
