//! All that crosses the network: which buttons a player holds in one step.

/// A set of the bits below.
pub type Input = u8;

pub const LEFT: Input = 1;
pub const RIGHT: Input = 1 << 1;
pub const UP: Input = 1 << 2;
pub const DOWN: Input = 1 << 3;
pub const JUMP: Input = 1 << 4;
pub const FIRE: Input = 1 << 5;
pub const NEXT_WEAPON: Input = 1 << 6;
