//! Plays the first action that the observation lists as "legal". Without such a list, it plays a fixed one.

use crate::{json::Json, Turn};

pub fn choose(turn: &Turn) -> Json {
    let legal = turn.message["observation"]["legal"].list();
    let fixed = || Json::parse("null");
    legal.first().cloned().unwrap_or_else(fixed)
}
