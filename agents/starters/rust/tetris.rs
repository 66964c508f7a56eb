//! Tries every resting place, and keeps the well low and free of holes.

use crate::{json::Json, Turn};

fn badness(rows: &[Json]) -> i32 {
    let mut total = 0;
    for x in 0..rows[0].text().len() {
        let cells = rows.iter().map(|row| row.text().as_bytes()[x]);
        let column: Vec<u8> = cells.skip_while(|&cell| cell == b'.').collect();
        let holes = column.iter().filter(|&&cell| cell == b'.').count();
        total += column.len() * column.len() + 40 * holes;
    }
    total as i32
}

pub fn choose(turn: &Turn) -> Json {
    let env = turn.env();
    let best = env.moves().max_by_key(|&index| {
        let mut trial = env.clone();
        trial.step_move(index);
        -badness(trial.observation()["board"].list())
    });
    env.action(best.expect("there is always a move"))
}
