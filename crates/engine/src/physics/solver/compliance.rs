//! Constraints as springs.

use std::f32::consts::TAU;

use crate::physics::constants::SUBSTEP_SECONDS;

/// XPBD's compliance and damping for a spring of a given frequency, whatever the masses.
///
/// With inverse mass w, α = w / (ωh)² and γ = 2ζ / (ωh), XPBD's Δλ = (−C − αλ − γΔx) / ((1 + γ)w + α) works out as
/// `impulse = share * (impulse − (speed + rate * error) / w)`, where `impulse` is λ / h.
#[derive(Clone, Copy)]
pub struct Compliance {
    pub rate: f32,
    pub share: f32,
}

impl Compliance {
    pub const fn new(hertz: f32, damping_ratio: f32) -> Self {
        let omega_h = TAU * hertz * SUBSTEP_SECONDS;
        let stiffness = omega_h * (omega_h + 2.0 * damping_ratio);
        Self { rate: TAU * hertz / (omega_h + 2.0 * damping_ratio), share: stiffness / (1.0 + stiffness) }
    }
}
