agon_judge_library(match
  briefing.cpp
  conversation.cpp
  kept_output.cpp
  log_reader.cpp
  log_writer.cpp
  match.cpp
  rehearsal.cpp
  replay.cpp
  scorecard.cpp
  seating.cpp)
target_link_libraries(judge_match PUBLIC judge_agent judge_referee)
