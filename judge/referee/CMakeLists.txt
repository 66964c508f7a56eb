agon_judge_library(referee
  catalog.cpp
  external/game.cpp
  external/manifest.cpp
  external/messages.cpp
  external/program.cpp
  external/referee.cpp
  games/blackjack.cpp
  games/elimination.cpp
  games/elimination_replay.cpp
  games/floodit.cpp
  games/tetris.cpp
  secret_cards.cpp)
target_link_libraries(judge_referee PUBLIC judge_agent PRIVATE PkgConfig::sodium)
