//! What acts on the speed between two neighbours, beside pressure and friction.

use super::pass::PASS_SECONDS;
use super::site::Site;
use crate::grid::changes::is_wall;
use crate::grid::dirty::REACH;
use crate::grid::liquids::heights::{is_fluid, material_at};
use crate::grid::liquids::slot::{Opening, WET};
use crate::grid::storage::Grid;

/// A layer thinner than this wets level ground only at `WETTING_SPEED`, in pixels per second, or near a ledge.
const FILM: f32 = 1.05;
const WETTING_SPEED: f32 = 10.0;
/// A stream that runs up a face of its own liquid begins to break at the first slope, and does so wholly at the second.
const BREAKING_SLOPES: [f32; 2] = [0.15, 0.6];
/// Columns. The liquid over a pipe's mouth moves with the pipe's only in a shaft up to this wide.
const WIDEST_SHAFT: i32 = 64;

/// How hard a stream breaks, up to 1. Liquid then tumbles back down the face, which so cannot stand steeper than one in
/// one. Without that, a fast flood would meet slow water at a sheer wall.
#[inline]
pub(super) fn breaking(upwind: &Site, downwind: &Site) -> Option<f32> {
    let slope = (downwind.head - upwind.head).min(downwind.layer.depth - upwind.layer.depth);
    let [least, most] = BREAKING_SLOPES;
    (slope > least && upwind.is_free() && downwind.is_free()).then(|| ((slope - least) / (most - least)).min(1.0))
}

/// The change in a link's speed that is carried in from upstream. It keeps energy where a stream speeds up, and momentum
/// where it slows, as in a bore.
#[inline]
pub(super) fn advection(speed: f32, left: &Site, right: &Site, mean_depth: f32) -> f32 {
    let share_from = |site: &Site, direction: i32| {
        let sign = direction as f32;
        let (speed, upstream) = (speed * sign, site.inflow_toward(direction) * sign);
        let speeds_up = speed > upstream && speed > 0.0;
        if speeds_up { (speed + upstream) * 0.5 * PASS_SECONDS } else { (site.flux * sign).max(0.0) / mean_depth }
    };
    let (from_left, from_right) = (share_from(left, 1), share_from(right, -1));
    (from_left * (left.inflow[0] - speed) + from_right * (right.inflow[1] - speed)) / (from_left + from_right).max(1.0)
}

/// Whether a film stays where it is, and does not wet what lies beside it.
#[inline]
pub(super) fn clings(grid: &Grid, from: &Site, to: &Site, sill: f32) -> bool {
    if from.head - sill >= FILM || to.layer.depth > WET || to.layer.base_cells < from.layer.base_cells {
        return false;
    }
    let direction = to.id.x - from.id.x;
    let is_open = |x: i32, height: i32| is_fluid(material_at(grid, x, height));
    let floor = (0..REACH as i32).map(|distance| to.id.x + direction * distance);
    let is_near_ledge = || floor.take_while(|&x| is_open(x, to.bed)).any(|x| is_open(x, to.bed - 1));
    to.layer.lies_on_liquid || (from.inflow_toward(direction).abs() < WETTING_SPEED && !is_near_ledge())
}

/// The mouth of a pipe in the ground also moves the liquid in the shaft above it. This is that shaft's height over
/// its width.
pub(super) fn shaft_inertia(grid: &Grid, shaft: &Site, pipe: &Site, opening: Opening) -> f32 {
    let height = shaft.top - opening.ceiling;
    if height < 2 || !material_at(grid, pipe.id.x, opening.ceiling).is_solid() {
        return 0.0;
    }
    let is_open = |&x: &i32| !is_wall(material_at(grid, x, opening.ceiling + height / 2));
    let reach = |side: i32| (1..=WIDEST_SHAFT).map(|distance| shaft.id.x + side * distance).take_while(is_open).count();
    let width = 1 + reach(-1) + reach(1);
    if width > WIDEST_SHAFT as usize { 0.0 } else { height as f32 / width as f32 }
}
