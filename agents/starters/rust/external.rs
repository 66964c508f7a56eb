//! Plays the first action that the observation lists as "legal". Without such a list, build one here.

use crate::{json::Json, Turn};

pub fn choose(turn: &Turn) -> Json {
    let legal = turn.message["observation"]["legal"].list();
    legal.first().cloned().unwrap_or(Json::Null)
}
