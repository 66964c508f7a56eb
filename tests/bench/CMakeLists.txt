agon_benchmark(blackjack)
agon_benchmark(elimination)
agon_benchmark(floodit)
agon_benchmark(play)
agon_benchmark(ratings)
target_link_libraries(bench_ratings PRIVATE judge_rating)
agon_benchmark(tetris)

# The agent of judge.py. It lies apart, since `./dev bench` runs all that is in bench/.
add_executable(instant instant.cpp)
target_compile_features(instant PRIVATE cxx_std_20)
agon_link_for_quick_start(instant)
