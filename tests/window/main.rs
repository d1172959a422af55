//! Tests that play the real window. They need the Debian packages in `.ci/run`:
//! `cargo test --test window -- --ignored`.

mod desktop;
mod faulty_gpu;
mod frame;
mod game;
#[cfg(target_os = "linux")]
mod no_display;
mod process;
mod sandbox;
mod sandfall;
mod siege;
mod sound;
mod text;

use game::Game;
