//! Tries every swap that scores, and plays the one that scores most.

use crate::{json::Json, Turn};

pub fn choose(turn: &Turn) -> Json {
    let env = turn.env();
    let best = env.moves().max_by_key(|&index| {
        let mut trial = env.clone();
        trial.step_move(index) as i64
    });
    env.action(best.expect("there is always a move"))
}
