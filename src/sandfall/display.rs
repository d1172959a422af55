//! The CPC's screen, which the effect, the prompt and the puzzles all take after.

use super::effect::Rgb;

/// The CPC's screen in mode 1.
pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 200;

/// The colour of a grain that has none of its own.
pub const SAND: Rgb = [0xF0, 0xF0, 0x00];
