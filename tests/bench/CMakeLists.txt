agon_benchmark(elimination)
