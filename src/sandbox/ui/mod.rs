//! The sandbox's buttons, dialogs, keys and pointer, each of which works on a `Workspace`.

pub mod bars;
pub mod controls;
pub mod cursor;
pub mod dialogs;
mod gallery;
mod options;
mod widgets;
