//! Linux, macOS and Windows.

mod clipboard;
mod cpu;
mod display;
mod file_dialog;
mod files;
mod gpu;
#[cfg(target_os = "linux")]
mod linux;
mod renderer;
mod speaker;
mod store;
mod write;

pub use clipboard::copy_text;
pub use display::{CAN_QUIT, Display, play};
pub use file_dialog::{pick_file, takes_drops};
pub use files::{checkout, offer_file, read_file};
pub use speaker::Speaker;
pub use store::LocalStore;
pub use write::{file_to_replace, write_file};
