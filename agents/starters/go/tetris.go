package main

func badness(rows []string) float64 {
	total := 0
	for x := range rows[0] {
		height := 0
		for y, row := range rows {
			if height == 0 && row[x] != '.' {
				height = len(rows) - y
			} else if height > 0 && row[x] == '.' {
				total += 40
			}
		}
		total += height * height
	}
	return float64(total)
}

// Tries every resting place, and keeps the well low and free of holes.
func choose(turn Turn) any {
	env := turn.Env()
	defer env.Free()
	return env.Best(func(after *Env, reward float64) float64 {
		return -badness(decode[struct{ Board []string }](after.Observation()).Board)
	})
}
