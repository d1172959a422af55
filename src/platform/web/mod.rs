//! A browser.

mod address;
mod display;
mod files;
mod page;
mod speaker;
mod store;

pub use address::{PageAddress, copy_text};
pub use display::{CAN_QUIT, play};
pub use files::{checkout, offer_file, read_file};
pub use page::{pick_file, show_failure, takes_drops};
pub use speaker::Speaker;
pub use store::LocalStore;
