//! What a kinematic body does to a body that cannot get out of its way.

use super::cuts::Cuts;
use crate::Area;
use crate::base::cell::Cell;
use crate::base::math::Vec2;
use crate::physics::Crush;
use crate::sim::matter::Matter;
use crate::sim::particles::{Grain, crumbled};

/// Pixels this near to the kinematic body give way.
const REACH: f32 = 0.5;

/// Turns what it has reached into rubble, however strong. What has no rubble stops it instead.
pub(super) fn crush_pinned_bodies(matter: &mut Matter, cuts: &mut Cuts) {
    for index in 0..matter.physics.crushes().len() {
        let Crush { body, by } = matter.physics.crushes()[index];
        if !matter.bodies.contains(body) || !matter.bodies.contains(by) {
            continue;
        }
        let Matter { physics, bodies, conditions, ledger, flying, .. } = matter;
        let (near, mut has_held) = (physics.bounds(by), false);
        let area = Area::rect(near.left, near.top, near.width(), near.height());
        cuts.carve_body(&mut bodies[body], physics.pose(body), &area, |position: Vec2, cell: Cell| {
            if physics.gap_to(by, position) > REACH {
                return false;
            }
            let cell = crumbled(cell, &conditions.materials, ledger);
            has_held |= cell.material.is_solid();
            if !cell.material.is_solid() {
                flying.push(Grain { position, velocity: physics.velocity(by), cell });
            }
            !cell.material.is_solid()
        });
        if has_held {
            physics.set_velocity(by, Vec2::ZERO, 0.0);
        }
        cuts.settle(matter);
    }
}
