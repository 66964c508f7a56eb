package main

// Plays the colour that adds the most cells to the region.
func choose(turn Turn) any {
	env := turn.Env()
	defer env.Free()
	return env.Best(func(after *Env, reward float64) float64 {
		return decode[struct{ Region float64 }](after.Observation()).Region
	})
}
