package main

// Plays as the dealer does. A better agent looks at "dealer" and "soft" too.
func choose(turn Turn) any {
	if decode[struct{ Total int }](turn.Observation).Total < 17 {
		return 1
	}
	return 0
}
