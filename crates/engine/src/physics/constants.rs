//! The numbers that several parts of the physics must agree on.

use std::f32::consts::TAU;

use crate::base::math::STEP_SECONDS;

pub const SUBSTEPS: u32 = 4;
pub const SUBSTEP_SECONDS: f32 = STEP_SECONDS / SUBSTEPS as f32;
/// In pixels per second. It bounds what one sweep has to search.
pub const MAX_BODY_SPEED: f32 = 6000.0;
/// In radians per second: an eighth of a turn in a step. Contacts that are found once a step cannot follow more.
pub const MAX_SPIN: f32 = TAU / 8.0 / STEP_SECONDS;
/// A body goes no farther from the origin than this, in pixels. Beyond it a position is too coarse to simulate.
pub const MAX_BODY_COORDINATE: f32 = 2e6;
/// Each body's contacts lie somewhere else in memory, so they are asked for this far ahead.
pub const BODIES_AHEAD: usize = 8;
