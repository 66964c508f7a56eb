find_package(Eigen3 REQUIRED NO_MODULE)

agon_judge_library(tune arena.cpp cmaes.cpp journal.cpp parameters.cpp spsa.cpp tuner.cpp)
target_link_libraries(judge_tune PUBLIC judge_tournament PRIVATE Eigen3::Eigen)
