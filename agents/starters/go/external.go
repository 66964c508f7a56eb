package main

import "encoding/json"

// Plays the first action that the observation lists as "legal". Without such a list, it plays a fixed one.
func choose(turn Turn) any {
	if legal := decode[struct{ Legal []any }](turn.Observation).Legal; len(legal) > 0 {
		return legal[0]
	}
	return json.RawMessage("null")
}
