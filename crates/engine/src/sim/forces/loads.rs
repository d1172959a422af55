//! When the loose matter around a body is surveyed, and when that wakes a sleeper.

use super::site::SurveySite;
use super::survey::Survey;
use crate::base::math::Vec2;
use crate::base::scratch::Scratch;
use crate::grid::{Grid, Liquids};
use crate::physics::Physics;
use crate::sim::bodies::{BodyMatter, BodyMatters, PerBody};
use crate::sim::conditions::Conditions;
use crate::sim::stamps::{Imprint, Stamps};
use crate::{BodyId, Materials, Motion};

/// The share of its own weight by which a sleeper's load must change to wake it. Waking on any change keeps rafts awake for ever.
const WAKING_LOAD: f32 = 0.02;
/// An awake body whose stamp stays put keeps its load for this many steps, and a chunk that was awake has its sleepers
/// looked at this often. They take turns, so that no one step bears it all.
const STEPS_BETWEEN_LOOKS: u64 = 6;

/// A summary of what acts on a body, to tell when that has changed.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct LoadSummary {
    pub force: Vec2,
    pub torque: f32,
    pub bearing_faces: u32,
}

fn has_turn(number: usize, step: u64) -> bool {
    (number as u64 + step).is_multiple_of(STEPS_BETWEEN_LOOKS)
}

#[derive(Clone, Default)]
pub(crate) struct Forces {
    /// As of each body's last survey. For a sleeper, that is what it bore when it fell asleep.
    pub summaries: PerBody<LoadSummary>,
    survey: Scratch<Survey>,
    each: Scratch<Vec<BodyId>>,
}

impl Forces {
    /// Gives each awake body the loads and bearings that act on it in the next step.
    pub fn apply(
        &mut self,
        conditions: &Conditions,
        grid: &Grid,
        liquids: &Liquids,
        bodies: &BodyMatters,
        stamps: &mut Stamps,
        physics: &mut Physics,
    ) {
        if stamps.zone.is_empty() {
            return;
        }
        // The list grows as bodies wake those that they lie on, or bear.
        let mut done = 0;
        while let Some(&id) = physics.awake().get(done) {
            done += 1;
            if !stamps.imprints[id].is_unsurveyed && !has_turn(id.index(), conditions.steps) {
                physics.keep_load(id);
            } else if physics.motion(id) == Motion::Dynamic {
                let now = survey(&mut self.survey, conditions, grid, liquids, &bodies[id], stamps, physics);
                stamps.imprints[id].is_unsurveyed = false;
                if now.bearing_faces < std::mem::replace(&mut self.summaries[id], now).bearing_faces
                    || self.survey.is_under_way
                {
                    // Its wait for sleep starts again, or it could drop off in this very step, with nothing under it.
                    physics.wake(id);
                }
                let load = self.survey.load;
                if load.mass + load.spin_drag + load.force.length() > 0.0 {
                    physics.set_load(id, load);
                }
                self.survey.support.bearings.iter().for_each(|&bearing| physics.add_bearing(id, bearing));
                self.survey.passengers.iter().for_each(|&passenger| physics.wake_if_borne_by(passenger, id));
            }
        }
    }

    /// Wakes the sleepers whose load has changed or whose bearing has gone, and notices those that may catch fire.
    pub fn wake_disturbed(
        &mut self,
        conditions: &Conditions,
        grid: &Grid,
        liquids: &Liquids,
        bodies: &mut BodyMatters,
        stamps: &mut Stamps,
        physics: &mut Physics,
    ) {
        if stamps.zone.is_empty() || bodies.count() == 0 {
            return stamps.zone.active.clear();
        }
        let (zone, each) = (&mut stamps.zone, &mut *self.each);
        zone.active.sort_unstable();
        zone.active.dedup();
        each.clear();
        for chunk in zone.active.extract_if(.., |chunk| has_turn(*chunk as usize, conditions.steps)) {
            each.extend(physics.unordered_bodies_in(zone.has_loose.chunks().cells_of(chunk).grown(1)));
        }
        each.sort_unstable();
        each.dedup();
        for &id in each.iter() {
            if is_exposed(&bodies[id], &stamps.imprints[id], grid, &conditions.materials) {
                bodies.watch(id);
            }
        }
        // The last survey of those that have just dropped off may be some steps old, and their chunk may have had its turn since.
        each.extend(physics.moved().iter().filter(|&&id| bodies.contains(id)));
        for &id in each.iter() {
            if !physics.is_asleep(id) || physics.motion(id) != Motion::Dynamic {
                continue;
            }
            let (now, before) =
                (survey(&mut self.survey, conditions, grid, liquids, &bodies[id], stamps, physics), self.summaries[id]);
            let tolerance = WAKING_LOAD * bodies[id].shape.mass * conditions.settings.gravity.abs();
            let change =
                (now.force - before.force).length() + (now.torque - before.torque).abs() / bodies[id].shape.reach();
            if now.bearing_faces < before.bearing_faces || change > tolerance {
                stamps.imprints[id].is_unsurveyed = true;
                physics.wake(id);
            }
        }
    }
}

fn survey(
    survey: &mut Survey,
    conditions: &Conditions,
    grid: &Grid,
    liquids: &Liquids,
    body: &BodyMatter,
    stamps: &Stamps,
    physics: &Physics,
) -> LoadSummary {
    let imprint = &stamps.imprints[body.id];
    let (pose, velocity, spin) = (physics.pose_in_grid(body.id), physics.velocity(body.id), physics.spin(body.id));
    let (shape, stamp, stamped_at) = (&body.shape, &imprint.stamp, imprint.pose.unwrap_or(pose));
    survey.take(&SurveySite {
        conditions,
        grid,
        liquids,
        physics,
        stamps,
        body,
        shape,
        stamp,
        stamped_at,
        pose,
        velocity,
        spin,
    });
    let force = survey.load.force + Vec2::new(0.0, survey.load.mass * conditions.settings.gravity);
    LoadSummary { force, torque: survey.load.torque, bearing_faces: survey.support.bearing_faces() }
}

/// Whether a body lies against something that may react with it.
fn is_exposed(body: &BodyMatter, imprint: &Imprint, grid: &Grid, materials: &Materials) -> bool {
    let Some(pose) = imprint.pose else { return false };
    imprint.stamp.faces.iter().any(|face| {
        let outside = grid.material(face.outside().0, face.outside().1);
        materials.is_reactive(outside) && {
            let (x, y) = body.shape.pixel_under(pose, Vec2::centre_of(face.x, face.y));
            materials.could_react(body.shape.bitmap.get(x, y).material, outside)
        }
    })
}
