// This file talks to the judge. Your agent is in bot.go.
package main

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
)

// Turn is one question from the judge.
type Turn struct {
	Type        string
	Number      int `json:"turn"`
	TimeMs      int `json:"time_ms"`
	Observation json.RawMessage

	startLine, line string
}

// Env returns the position, for trying moves. Only built-in games have one.
func (turn Turn) Env() *Env {
	return NewEnv(turn.startLine, turn.line, 0)
}

func decode[T any](text []byte) (value T) {
	if err := json.Unmarshal(text, &value); err != nil {
		log.Fatal(err)
	}
	return value
}

func send(message map[string]any) {
	if err := json.NewEncoder(os.Stdout).Encode(message); err != nil {
		log.Fatal(err)
	}
}

func main() {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 1<<26)
	startLine := ""
	for lines.Scan() {
		turn := decode[Turn](lines.Bytes())
		turn.startLine, turn.line = startLine, lines.Text()
		switch turn.Type {
		case "start":
			startLine = turn.line
			send(map[string]any{"ready": true})
		case "turn":
			send(map[string]any{"turn": turn.Number, "action": choose(turn)})
		}
	}
}
