//! Bodies marked in the grid, so that loose matter piles on them, rides with them and makes way for them. The three
//! take turns for each pixel of a body's travel, or boxes would leak. `stamping.rs` tells the story.

mod displacement;
mod push;
mod riders;
mod room;
mod site;
mod stamp;
mod stamping;
mod stowing;
mod wading;
mod zone;

pub(super) use room::ROUND_A_BODY;
pub(crate) use site::StampSite;
pub(super) use stamp::{BOTTOM, Face, Imprint, Stamp, TOP};
pub(crate) use stamping::Stamps;
pub(super) use stowing::Stowaway;
pub(super) use wading::splash;
