package main

// False in a game where the lowest score wins.
const higherIsBetter = true

// Tries each move on a copy, finishes the round, and plays the move with the best score.
func choose(turn Turn) any {
	env := turn.Env()
	defer env.Free()
	seat := env.ToMove()
	return env.Best(func(after *Env, reward float64) float64 {
		for !after.Done() && after.ToMove() != seat {
			after.StepMove(0)
		}
		if higherIsBetter {
			return after.Score(seat)
		}
		return -after.Score(seat)
	})
}
