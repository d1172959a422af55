//! Turns what happens to a window into what a screen is told in each step.
//!
//! Gestures are decided here, once for every screen: `stroke` tells a tap from a drag and from the start of a pinch,
//! and `guard` keeps from a new screen or dialog the presses that were meant for the old one.

mod guard;
mod queue;
#[cfg(test)]
pub mod rehearsal;
mod state;
mod stroke;

pub use guard::Guard;
pub use queue::EventQueue;
pub use state::{Input, Press};
