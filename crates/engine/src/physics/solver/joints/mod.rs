//! Making joints hold.
//!
//! Every joint is up to five rows (`rows.rs`), which are measured eight joints at a time (`batch.rs`). Joined bodies form
//! a *mechanism*, whose rows are solved exactly and all together (`direct.rs`, `matrix.rs`). In a *mesh*, such as a
//! net, that would cost more than in proportion to its size, so its joints are solved in turn, as contacts are.
//! `plan.rs` tells the two apart.

mod angles;
mod batch;
mod direct;
mod matrix;
pub mod plan;
pub mod planner;
mod rows;
pub mod stage;
