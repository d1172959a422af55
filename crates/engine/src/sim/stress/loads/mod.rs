//! What bears on solids besides their own weight, and when that has changed enough to solve them again.

pub(super) mod contacts;
pub(super) mod pressure;
pub(super) mod watch;
