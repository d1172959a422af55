//! One pool for one pass: the nodes of one liquid that are joined by wet links.

mod advance;
mod fullness;
mod gathering;
mod heads;
mod members;
mod momentum;
mod moving;
mod pass;
mod rounding;
mod site;
mod spray;
mod transport;
mod viscosity;

pub(super) use advance::{Pool, advance};
pub(super) use pass::{PASS_SECONDS, PASSES, Pass};
pub(crate) use viscosity::thickness_of;
