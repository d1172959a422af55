//! The sandbox. What its tools do is in `rules`, and how they are offered in `ui`.

mod autosave;
mod camera;
mod capture;
mod config;
mod publishing;
mod rules;
mod screen;
mod source;
mod stage;
#[cfg(test)]
mod tests;
mod ui;
mod workspace;

pub use screen::Sandbox;
pub use source::Source;
