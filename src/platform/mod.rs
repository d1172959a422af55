//! The window, the clock, files and the sound device. Nothing else knows a desktop from a browser, and this knows
//! nothing of what is built on it.

mod clock;
mod event;
mod file_rules;
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
mod host;
mod interface;
mod session;
mod translate;
mod viewport;

pub use event::{DroppedFile, Event, Key, MouseButton};
pub use file_rules::{check_file_size, numbered_names};
pub use host::*;
pub use interface::{AddressBar, Application, Frame, Sound, Store};
pub use viewport::{Layout, Viewport};
