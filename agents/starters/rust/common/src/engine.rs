//! The rules of a built-in game or a header game, through the C interface in agon.h.

use crate::json::Json;
use std::ffi::{c_void, CStr, CString};
use std::os::raw::{c_char, c_int};

#[link(name = "agon")]
#[link(name = "stdc++")]
extern "C" {
    fn agon_env_from_turn(start: *const c_char, turn: *const c_char, seed: u64) -> *mut c_void;
    fn agon_env_copy(env: *const c_void) -> *mut c_void;
    fn agon_env_free(env: *mut c_void);
    fn agon_env_move_count(env: *mut c_void) -> c_int;
    fn agon_env_move(env: *mut c_void, index: c_int) -> *const c_char;
    fn agon_env_step_move(env: *mut c_void, index: c_int, reward: *mut f64) -> c_int;
    fn agon_env_step(env: *mut c_void, action: *const c_char, reward: *mut f64) -> c_int;
    fn agon_env_score(env: *const c_void, seat: c_int) -> f64;
    fn agon_env_to_move(env: *const c_void) -> c_int;
    fn agon_env_done(env: *const c_void) -> c_int;
    fn agon_env_observation(env: *mut c_void) -> *const c_char;
    fn agon_last_error() -> *const c_char;
}

/// A position. A clone is cheap and independent. A wrong move or action causes a panic.
pub struct Env(*mut c_void);

fn require(succeeded: bool) {
    if !succeeded {
        panic!("{:?}", unsafe { CStr::from_ptr(agon_last_error()) });
    }
}

fn read_json(text: *const c_char) -> Json {
    require(!text.is_null());
    Json::parse(&unsafe { CStr::from_ptr(text) }.to_string_lossy())
}

fn c_text(text: &str) -> CString {
    CString::new(text).expect("JSON has no zero byte")
}

impl Env {
    /// What the observation hides, such as cards, is drawn from `seed`.
    pub fn from_turn(start_line: &str, turn_line: &str, seed: u64) -> Env {
        let (start, turn) = (c_text(start_line), c_text(turn_line));
        Env::owning(unsafe { agon_env_from_turn(start.as_ptr(), turn.as_ptr(), seed) })
    }

    fn owning(env: *mut c_void) -> Env {
        require(!env.is_null());
        Env(env)
    }

    /// The numbers of the moves that are worth trying. They hold until the next step.
    pub fn moves(&self) -> std::ops::Range<i32> {
        0..unsafe { agon_env_move_count(self.0) }
    }

    /// A move as the action to give to the judge.
    pub fn action(&self, index: i32) -> Json {
        read_json(unsafe { agon_env_move(self.0, index) })
    }

    /// Plays one of moves(), and returns its reward.
    pub fn step_move(&mut self, index: i32) -> f64 {
        let mut reward = 0.0;
        require(unsafe { agon_env_step_move(self.0, index, &mut reward) } == 0);
        reward
    }

    /// Plays any legal action, and returns its reward.
    pub fn step(&mut self, action: &Json) -> f64 {
        let (text, mut reward) = (c_text(&action.to_string()), 0.0);
        require(unsafe { agon_env_step(self.0, text.as_ptr(), &mut reward) } == 0);
        reward
    }

    pub fn score(&self, seat: i32) -> f64 {
        unsafe { agon_env_score(self.0, seat) }
    }

    pub fn to_move(&self) -> i32 {
        unsafe { agon_env_to_move(self.0) }
    }

    pub fn done(&self) -> bool {
        unsafe { agon_env_done(self.0) != 0 }
    }

    pub fn observation(&self) -> Json {
        read_json(unsafe { agon_env_observation(self.0) })
    }
}

impl Clone for Env {
    fn clone(&self) -> Env {
        Env::owning(unsafe { agon_env_copy(self.0) })
    }
}

impl Drop for Env {
    fn drop(&mut self) {
        unsafe { agon_env_free(self.0) }
    }
}
