package main

// The two paths are for builds on your own machine. The judge puts the SDK on the compiler's paths.

// #cgo CFLAGS: "-I{sdk}/include"
// #cgo LDFLAGS: "-L{sdk}/lib" -lagon -lstdc++ -lm
// #include <agon.h>
// #include <stdlib.h>
import "C"

import (
	"encoding/json"
	"unsafe"
)

// Env is a position in a built-in game, under Agon's own rules. Call Free when you are done with
// it. A wrong move or action causes a panic.
type Env struct{ handle *C.agon_env }

func require(succeeded bool) {
	if !succeeded {
		panic("agon: " + C.GoString(C.agon_last_error()))
	}
}

func owning(handle *C.agon_env) *Env {
	require(handle != nil)
	return &Env{handle}
}

func readJSON(text *C.char) json.RawMessage {
	require(text != nil)
	return json.RawMessage(C.GoString(text))
}

// NewEnv returns the position of a turn. What the observation hides is drawn from seed.
func NewEnv(startLine, turnLine string, seed uint64) *Env {
	start, turn := C.CString(startLine), C.CString(turnLine)
	defer C.free(unsafe.Pointer(start))
	defer C.free(unsafe.Pointer(turn))
	return owning(C.agon_env_from_turn(start, turn, C.uint64_t(seed)))
}

// Copy is cheap, and the copy is independent.
func (env *Env) Copy() *Env { return owning(C.agon_env_copy(env.handle)) }

// Free releases the position's memory.
func (env *Env) Free() { C.agon_env_free(env.handle) }

// MoveCount counts the moves that are worth trying. Their numbers hold until the next step.
func (env *Env) MoveCount() int { return int(C.agon_env_move_count(env.handle)) }

// Action returns a move as the action to give to the judge.
func (env *Env) Action(index int) json.RawMessage {
	return readJSON(C.agon_env_move(env.handle, C.int(index)))
}

// StepMove plays one of the numbered moves, and returns its reward.
func (env *Env) StepMove(index int) float64 {
	var reward C.double
	require(C.agon_env_step_move(env.handle, C.int(index), &reward) == 0)
	return float64(reward)
}

// Step plays any legal action, and returns its reward.
func (env *Env) Step(action json.RawMessage) float64 {
	text := C.CString(string(action))
	defer C.free(unsafe.Pointer(text))
	var reward C.double
	require(C.agon_env_step(env.handle, text, &reward) == 0)
	return float64(reward)
}

// Score returns a seat's score so far.
func (env *Env) Score(seat int) float64 { return float64(C.agon_env_score(env.handle, C.int(seat))) }

// ToMove returns the seat to move.
func (env *Env) ToMove() int { return int(C.agon_env_to_move(env.handle)) }

// Done tells whether the game is over.
func (env *Env) Done() bool { return C.agon_env_done(env.handle) != 0 }

// Observation returns what the seat to move is told.
func (env *Env) Observation() json.RawMessage { return readJSON(C.agon_env_observation(env.handle)) }

// Best tries each move on a copy, and returns the action for which merit is highest.
func (env *Env) Best(merit func(after *Env, reward float64) float64) json.RawMessage {
	best, highest := 0, 0.0
	for index := 0; index < env.MoveCount(); index++ {
		trial := env.Copy()
		if value := merit(trial, trial.StepMove(index)); index == 0 || value > highest {
			best, highest = index, value
		}
		trial.Free()
	}
	return env.Action(best)
}
