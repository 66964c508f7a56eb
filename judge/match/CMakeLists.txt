find_package(Boost REQUIRED)

agon_judge_library(match
  briefing.cpp
  conversation.cpp
  exchange.cpp
  kept_output.cpp
  log_reader.cpp
  log_writer.cpp
  match.cpp
  rehearsal.cpp
  relay.cpp
  relayed_ai.cpp
  replay.cpp
  scorecard.cpp
  seating.cpp)
target_link_libraries(judge_match PUBLIC judge_agent judge_referee judge_saiblo PRIVATE Boost::headers)
