agon_judge_library(saiblo dialect.cpp elimination_seat.cpp frames.cpp)
target_link_libraries(judge_saiblo PUBLIC judge_seat)
