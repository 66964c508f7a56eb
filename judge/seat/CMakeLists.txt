agon_judge_library(seat clock.cpp process_seat.cpp tcp_seat.cpp)
target_link_libraries(judge_seat PUBLIC judge_sandbox)
