//! Plays the colour that adds the most cells to the region.

use crate::{json::Json, Turn};

pub fn choose(turn: &Turn) -> Json {
    let env = turn.env();
    let best = env.moves().max_by_key(|&index| {
        let mut trial = env.clone();
        trial.step_move(index);
        trial.observation()["region"].number() as i64
    });
    env.action(best.expect("there is always a move"))
}
