//! Moving the awake bodies through a step, as their contacts, joints and bearings allow. All of it is scratch.

mod batch;
mod bearings;
mod bounce;
mod colouring;
mod compliance;
pub mod impact;
mod joints;
pub mod layout;
mod movers;
mod region;
pub mod substeps;
