//! Joints as they are asked for, kept and saved. `solver/` makes them hold.

pub mod definition;
pub mod link;
pub mod record;
pub mod set;
