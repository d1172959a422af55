//! What runs the screens, and the names that a screen is written with.

mod departure;
mod history;
mod link;
#[cfg(test)]
mod link_tests;
mod parcel;
mod runner;
mod screen;
mod settings;
#[cfg(test)]
mod tests;
mod toasts;

pub use link::{Link, site_of};
pub use runner::App;
pub use screen::{Context, Occasion, Routes, Screen, Transition};
pub use settings::Settings;

pub use super::input::{Input, Press};
pub use super::storage::Stored;
#[cfg(test)]
pub use crate::platform::MouseButton;
pub use crate::platform::{DroppedFile, Event, Key, Layout};
