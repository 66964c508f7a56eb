find_package(Boost REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(SQLite3 REQUIRED)

agon_judge_library(tournament
  comparison.cpp
  entry.cpp
  folder.cpp
  formats/knockout.cpp
  formats/schedule.cpp
  formats/swiss.cpp
  formats/tables.cpp
  index.cpp
  ledger.cpp
  plan.cpp
  pool.cpp
  slurm.cpp
  stage.cpp
  standings.cpp
  standings_export.cpp
  stats/mean.cpp
  stats/ratings.cpp
  stats/sprt.cpp)
target_link_libraries(judge_tournament PUBLIC judge_match PRIVATE Boost::headers Eigen3::Eigen SQLite::SQLite3)
