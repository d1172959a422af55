//! How a liquid's `flow` slows it, and the bodies in it.

/// A `flow` of 0 is taken as this.
const LEAST_FLOW: f32 = 0.02;
/// Per second. The last is per pixel per second, over a depth of one cell.
const DAMPING: f32 = 0.02;
const SETTLING: f32 = 0.6;
const BED_FRICTION: f32 = 0.004;
/// A layer afloat is driven only by the difference in density, so it settles less or it would never spread.
const SETTLING_AFLOAT: f32 = 0.3;
/// Per second and unit of thickness: in any depth, and in a layer one cell deep. Lava 10 deep then creeps down a slope
/// of one in five at 3 pixels per second.
const BULK_VISCOSITY: f32 = 0.03;
const SHEAR_VISCOSITY: f32 = 6.5;

/// 0 for water and anything thinner, and 99 for lava.
pub(crate) fn thickness_of(flow: f32) -> f32 {
    let flow = flow.max(LEAST_FLOW);
    (1.0 / (flow * flow) - 1.0).max(0.0)
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::grid::liquids) struct Viscosity {
    pub thickness: f32,
    /// The share of water's friction that it has.
    friction: f32,
}

impl Viscosity {
    pub fn of(flow: f32) -> Self {
        Self { thickness: thickness_of(flow), friction: 1.0 / flow.max(1.0) }
    }

    /// The rate, per second, at which a layer of this depth loses its speed. Slow liquid loses it sooner, so that
    /// ripples die while waves live.
    #[inline]
    pub fn damping(self, speed: f32, depth: f32) -> f32 {
        let friction = DAMPING + SETTLING / (1.0 + speed.abs()) + BED_FRICTION * speed.abs() / depth;
        self.friction * friction + self.viscous_damping(depth)
    }

    /// The same for a layer that floats on another liquid, and so has no bed to hold it.
    #[inline]
    pub fn damping_afloat(self, speed: f32) -> f32 {
        self.friction * (DAMPING + SETTLING_AFLOAT / (1.0 + speed.abs())) + self.thickness * BULK_VISCOSITY
    }

    #[inline]
    pub fn viscous_damping(self, depth: f32) -> f32 {
        self.thickness * (BULK_VISCOSITY + SHEAR_VISCOSITY / (depth * depth))
    }
}
