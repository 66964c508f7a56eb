agon_benchmark(blackjack)
agon_benchmark(elimination)
agon_benchmark(floodit)
agon_benchmark(tetris)
