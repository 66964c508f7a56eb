//! Talks to the judge. Your agent is in bot.rs.

mod bot;
#[allow(dead_code)]
mod engine;
#[allow(dead_code)]
mod json;

use json::Json;
use std::io::BufRead;

/// One question from the judge.
pub struct Turn<'a> {
    start_line: &'a str,
    line: &'a str,
    /// The whole message, with `time_ms`, `history` and `observation`.
    pub message: &'a Json,
}

impl Turn<'_> {
    /// The position, for trying moves. Only built-in games and header games have one.
    pub fn env(&self) -> engine::Env {
        engine::Env::from_turn(self.start_line, self.line, 0)
    }
}

fn main() {
    let mut start_line = String::new();
    for line in std::io::stdin().lock().lines() {
        let line = line.expect("cannot read from the judge");
        let message = Json::parse(&line);
        match message["type"].text() {
            "start" => {
                start_line = line;
                println!(r#"{{"ready":true}}"#);
            }
            "turn" => {
                let action = bot::choose(&Turn {
                    start_line: &start_line,
                    line: &line,
                    message: &message,
                });
                println!(r#"{{"turn":{},"action":{}}}"#, message["turn"], action);
            }
            _ => {}
        }
    }
}
