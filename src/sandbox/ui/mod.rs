//! The sandbox's buttons, dialogs, keys and pointer, each of which works on a `Workspace`.

pub mod bars;
pub mod controls;
pub mod cursor;
pub mod dialogs;
pub mod driving;
mod gallery;
pub mod help;
mod level_form;
pub mod motor_marks;
mod motor_settings;
pub mod options;
mod widgets;
