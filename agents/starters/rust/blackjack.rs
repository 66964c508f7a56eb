//! Plays as the dealer does. A better agent looks at "dealer" and "soft" too.

use crate::{json::Json, Turn};

pub fn choose(turn: &Turn) -> Json {
    let hits = turn.message["observation"]["total"].number() < 17.0;
    Json::Number(if hits { 1.0 } else { 0.0 })
}
