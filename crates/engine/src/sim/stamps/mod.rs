//! Bodies marked in the grid, so that loose matter piles on them, rides with them and makes way for them. The three
//! take turns for each pixel of a body's travel, or boxes would leak. `stamping.rs` tells the story.

mod catching;
mod displacement;
mod flood;
mod hops;
mod imprints;
mod marking;
mod riders;
mod rim;
mod room;
mod seam;
mod site;
mod stamp;
mod stamping;
mod stowing;
mod wading;
mod zone;

pub(super) use imprints::Imprint;
pub(super) use riders::{Cargo, top_of_column};
pub(super) use room::{NEAR_CELLS, RoomSearch};
pub(crate) use site::StampSite;
pub(super) use stamp::{BOTTOM, Face, Stamp, TOP};
pub(crate) use stamping::Stamps;
pub(super) use stowing::{Plight, Stowaway};
pub(super) use wading::splash;
