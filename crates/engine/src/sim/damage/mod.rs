//! How matter comes apart: impacts, blasts, cuts and fire. `state.rs` lists what a step calls.

mod blast;
mod burning;
mod connectivity;
mod cracks;
mod crushing;
mod cuts;
mod debris;
mod fuses;
mod impacts;
mod shadow;
mod splitting;
mod state;

pub(super) use cuts::Cuts;
pub(super) use debris::clear_excess_debris;
pub(super) use fuses::Fuse;
pub(super) use splitting::{add_piece, is_speck, parts, split_body};
pub(crate) use state::Damage;
