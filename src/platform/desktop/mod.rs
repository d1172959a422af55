//! Linux, macOS and Windows.

mod cpu;
mod display;
mod files;
mod gpu;
mod renderer;
#[cfg_attr(target_os = "linux", path = "speaker_pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "speaker_cpal.rs")]
mod speaker;
mod store;
mod write;

pub use display::{CAN_QUIT, Display, pick_file, play};
pub use files::{checkout, offer_file, read_file};
pub use speaker::Speaker;
pub use store::LocalStore;
pub use write::{file_to_replace, write_file};
