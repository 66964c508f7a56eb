agon_judge_library(referee
  catalog.cpp
  games/blackjack.cpp
  games/elimination.cpp
  games/floodit.cpp
  games/tetris.cpp
  secret_cards.cpp)
target_link_libraries(judge_referee PRIVATE PkgConfig::sodium)
