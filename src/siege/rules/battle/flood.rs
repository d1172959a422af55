//! Water that wells up from the ground until it ends a battle.

use sandcastle_engine::{Area, STEPS_PER_SECOND, World};

use crate::siege::rules::level::FloodSetup;
use crate::siege::rules::steps_in;

/// After its `end` it goes on at a row a second, so that no height is safe.
const SURGE_STEPS_PER_ROW: u64 = STEPS_PER_SECOND as u64;
/// A turn in a hot seat counts for at least this long, so that quick players see the water come as slow ones do.
const TURN_SECONDS: f32 = 15.0;
/// Rows that are overdue come one at a time, as a swell and not a wall of water.
const FEWEST_STEPS_PER_ROW: u64 = 6;

/// How a flood stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tide {
    /// The y of its surface.
    pub line: f32,
    /// 0 once it is rising.
    pub steps_until_start: u64,
}

#[derive(Clone)]
pub struct Flood {
    setup: FloodSetup,
    /// The highest row that it has filled.
    line: i32,
    /// In steps. It runs ahead of the world's when turns are short.
    clock: u64,
    clock_at_last_turn: u64,
}

impl Flood {
    pub fn new(setup: FloodSetup) -> Self {
        Self { setup, line: setup.from.into(), clock: 0, clock_at_last_turn: 0 }
    }

    /// Returns whether it rose. It fills every empty cell below its line at once, which leaves the water nowhere to
    /// flow, so the world sleeps between rises.
    pub fn step(&mut self, world: &mut World) -> bool {
        self.clock += 1;
        let rises =
            self.line > 0 && self.steps_until(self.line - 1) == 0 && world.steps().is_multiple_of(FEWEST_STEPS_PER_ROW);
        if rises {
            self.line -= 1;
            let (width, height) = (world.settings().width as i32, world.settings().height as i32);
            let below = Area::rect(0, self.line, width, height - self.line);
            _ = world.material("water").and_then(|water| world.pour(below, water));
        }
        rises
    }

    /// Each turn brings at least one more row.
    pub fn note_turn(&mut self) {
        let after_a_turn = self.clock_at_last_turn + u64::from(steps_in(TURN_SECONDS));
        self.clock = self.clock.max(after_a_turn).max(self.due(self.line - 1));
        self.clock_at_last_turn = self.clock;
    }

    pub fn tide(&self) -> Tide {
        let start = u64::from(steps_in(self.setup.start));
        Tide { line: self.line as f32, steps_until_start: start.saturating_sub(self.clock) }
    }

    pub fn steps_until(&self, row: i32) -> u64 {
        self.due(row).saturating_sub(self.clock)
    }

    /// What the clock shows when it fills a row.
    fn due(&self, row: i32) -> u64 {
        let FloodSetup { from, to, start, end } = self.setup;
        let [start, end] = [start, end].map(|seconds| u64::from(steps_in(seconds)));
        let (rows, risen) = (u64::from(from - to), (i64::from(from) - i64::from(row)).max(0) as u64);
        start + (end - start) * risen.min(rows) / rows + risen.saturating_sub(rows) * SURGE_STEPS_PER_ROW
    }
}
