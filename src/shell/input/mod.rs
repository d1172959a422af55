//! Turns what happens to a window into what a screen is told in each step.

mod queue;
mod state;

pub use queue::EventQueue;
pub use state::{Input, Pointer, Press};
