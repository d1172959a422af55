//! Keeps from a new screen or dialog the presses that were meant for what it replaced.
//!
//! Nothing is pressed in the moment after a change. A run of clicks in one place, or of taps on one key, that spans
//! the change is refused until it pauses.

use sandcastle_engine::{STEPS_PER_SECOND, Vec2};

use super::state::Input;
use crate::platform::Key;

/// A pause this long ends a run. It is the usual limit for a double click.
const RUN_STEPS: u32 = STEPS_PER_SECOND / 2;
/// Canvas pixels between two clicks that count as in one place.
const RUN_REACH: f32 = 16.0;
/// Nobody answers sooner a change that they asked for, or one that came by itself.
const EXPECTED_STEPS: u32 = STEPS_PER_SECOND / 6;
const SURPRISE_STEPS: u32 = STEPS_PER_SECOND / 2;
/// A change that shows within this many steps of a click or a key was asked for.
const CAUSE_STEPS: u32 = 4;
/// These move a focus or a caret, and press nothing.
const HARMLESS_KEYS: [Key; 6] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Tab, Key::Backspace];

#[derive(Default)]
pub struct Guard {
    /// For this many steps more, every press is refused.
    deaf_steps: u32,
    /// For this many steps more, a change is the user's own doing.
    cause_steps: u32,
    clicks: Option<Run<Vec2>>,
    keys: Vec<Run<Key>>,
}

struct Run<T> {
    on: T,
    steps_left: u32,
    /// It began before the last change.
    is_stale: bool,
}

impl<T> Run<T> {
    /// Returns whether it goes on.
    fn age(&mut self, is_held: bool) -> bool {
        self.steps_left = if is_held { RUN_STEPS } else { self.steps_left - 1 };
        self.steps_left > 0
    }
}

impl Guard {
    /// Another screen or dialog has appeared.
    pub fn note_change(&mut self) {
        self.deaf_steps = self.deaf_steps.max(if self.cause_steps > 0 { EXPECTED_STEPS } else { SURPRISE_STEPS });
        self.keys.iter_mut().for_each(|run| run.is_stale = true);
        self.note_change_under_clicks();
    }

    /// What took the last click is no longer there.
    pub fn note_change_under_clicks(&mut self) {
        self.clicks.iter_mut().for_each(|run| run.is_stale = true);
    }

    /// Where the last click was, until the run that it may start has ended.
    pub fn last_click(&self) -> Option<Vec2> {
        self.clicks.as_ref().map(|run| run.on)
    }

    /// Whether some press would be refused now.
    pub fn is_up(&self) -> bool {
        self.deaf_steps > 0 || self.clicks.iter().any(|run| run.is_stale) || self.keys.iter().any(|run| run.is_stale)
    }

    /// Once a step. Takes a refused key out of `input`, and returns whether a press of the pointer is refused.
    pub fn check(&mut self, input: &mut Input) -> bool {
        if self.refuses_key(input) {
            input.forget_key();
        }
        let refuses_press = self.refuses_press(input);

        let left = input.pointer.left;
        let is_cause = input.struck.is_some() || left.pressed || left.released || !input.files.is_empty();
        self.cause_steps = if is_cause { CAUSE_STEPS } else { self.cause_steps.saturating_sub(1) };
        self.deaf_steps = self.deaf_steps.saturating_sub(1);
        self.keys.retain_mut(|run| run.age(input.held(run.on)));
        self.clicks.take_if(|run| !run.age(left.down));
        refuses_press
    }

    fn refuses_key(&mut self, input: &Input) -> bool {
        let Some(key) = input.struck.filter(|key| !HARMLESS_KEYS.contains(key)) else { return false };
        let is_stale = self.deaf_steps > 0 || self.keys.iter().any(|run| run.on == key && run.is_stale);
        self.keys.retain(|run| run.on != key);
        self.keys.push(Run { on: key, steps_left: RUN_STEPS, is_stale });
        is_stale
    }

    fn refuses_press(&mut self, input: &Input) -> bool {
        let (pointer, is_deaf) = (&input.pointer, self.deaf_steps > 0);
        if !pointer.left.pressed {
            return is_deaf;
        }
        let goes_on = |run: &Run<Vec2>| run.is_stale && (run.on - pointer.position).length() <= RUN_REACH;
        let is_stale = is_deaf || self.clicks.as_ref().is_some_and(goes_on);
        self.clicks = Some(Run { on: pointer.position, steps_left: RUN_STEPS, is_stale });
        is_stale
    }
}
