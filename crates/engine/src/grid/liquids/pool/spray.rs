//! Drops that a breaking wave throws off its crest.

use super::members::Network;
use super::pass::{PASS_SECONDS, Pass};
use crate::base::math::Vec2;
use crate::base::random::Random;
use crate::grid::liquids::heights::flip;
use crate::grid::liquids::stacking;
use crate::grid::step::Spray;

/// A surface sprays where it is churned more than this, and lies at least `LEAST_DEPTH` cells deep.
const LEAST_CHURN: f32 = 0.8;
const LEAST_DEPTH: i32 = 4;
/// From a column that is wholly churned.
const DROPS_A_SECOND: f32 = 9.0;
/// Cells. A drop rises as high as a share of the depth under it, but no higher than this.
const HIGHEST_SPRAY: f32 = 24.0;
/// Pixels per second, beside its share of the current.
const SCATTER: f32 = 25.0;

pub(super) fn throw_spray(network: &mut Network, pass: &mut Pass<'_, '_>) {
    for member in network.members.iter_mut().filter(|member| member.churn > LEAST_CHURN && member.cells >= LEAST_DEPTH)
    {
        let (id, seed) = (member.slot, pass.grid.settings.seed.wrapping_add(pass.step.events.sprays.len() as u64));
        let (slot, mut random) =
            (&pass.columns[id], Random::at(!seed, pass.step.number, id.x, member.change.to_bits() as i32));
        let is_bare =
            slot.air == slot.top && slot.is_open() && slot.layer(network.liquid, network.density).above <= 0.0;
        let chance = DROPS_A_SECOND * PASS_SECONDS * (member.churn - LEAST_CHURN) / (1.0 - LEAST_CHURN);
        if !is_bare || random.between(0.0, 1.0) >= chance || !pass.lets_fly(id) {
            continue;
        }
        let place = (id.x, flip(slot.top - 1));
        let Some(cell) = stacking::take(pass.grid, id.x, &mut pass.columns[id], network.liquid) else { continue };
        // Beside a body, a node may owe more than it holds.
        let rise = random.between(0.1, 0.8) * member.depth().clamp(0.0, HIGHEST_SPRAY);
        let current = member.flux / PASS_SECONDS / member.depth().max(1.0);
        let velocity =
            Vec2::new(current * 0.6 + random.between(-SCATTER, SCATTER), -(2.0 * pass.gravity * rise).sqrt());
        member.cells -= 1;
        // From the cell that it has just left: the one above may be a ceiling.
        pass.step.events.sprays.push(Spray { cell, at: place, velocity });
    }
}
