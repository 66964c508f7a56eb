agon_judge_library(agent build.cpp manifest.cpp probes.cpp pythons.cpp roster.cpp spec.cpp staging.cpp toolchains.cpp)
target_link_libraries(judge_agent PUBLIC judge_seat)
