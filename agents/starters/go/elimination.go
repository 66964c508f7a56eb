package main

// Tries every swap that scores, and plays the one that scores most.
func choose(turn Turn) any {
	env := turn.Env()
	defer env.Free()
	return env.Best(func(after *Env, reward float64) float64 {
		return reward
	})
}
