//! Tries each move on a copy, finishes the round, and plays the move with the best score.

use crate::{json::Json, Turn};

/// False in a game where the lowest score wins.
const HIGHER_IS_BETTER: bool = true;

pub fn choose(turn: &Turn) -> Json {
    let env = turn.env();
    let seat = env.to_move();
    let score_after = |index: i32| {
        let mut trial = env.clone();
        trial.step_move(index);
        while !trial.done() && trial.to_move() != seat {
            trial.step_move(0);
        }
        trial.score(seat) * if HIGHER_IS_BETTER { 1.0 } else { -1.0 }
    };
    let scored = env.moves().map(|index| (score_after(index), index));
    let best = scored.max_by(|one, other| one.0.total_cmp(&other.0));
    env.action(best.expect("there is always a move").1)
}
