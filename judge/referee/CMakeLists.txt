agon_judge_library(referee
  catalog.cpp
  games/elimination.cpp)
