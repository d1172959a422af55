//! What lets checkpoints and hashes cost what has changed, and not what there is.

mod journal;
mod pages;
mod shared;

pub use journal::Revision;
pub(crate) use journal::{Frozen, Journal};
pub(crate) use pages::Pages;
pub(crate) use shared::Shared;
