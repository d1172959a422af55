//! When the loose matter around a body is surveyed, and when that wakes a sleeper.

use super::faces::touches_liquid;
use super::shares::Shares;
use super::site::SurveySite;
use super::survey::Survey;
use crate::base::math::Vec2;
use crate::base::scratch::Scratch;
use crate::base::workers::Workers;
use crate::grid::{Eight, Grid};
use crate::physics::{Bearing, Load};
use crate::sim::bodies::{BodyMatter, PerBody};
use crate::sim::matter::Matter;
use crate::sim::stamps::Imprint;
use crate::{BodyId, Material, Materials, Motion};
use std::ops::Range;

/// The share of its own weight by which a sleeper's load must change to wake it. Waking on any change keeps rafts awake for ever.
const WAKING_LOAD: f32 = 0.02;
/// An awake body whose stamp stays put keeps its load for this many steps, and a chunk that was awake has its sleepers
/// looked at this often. They take turns, so that no one step bears it all.
const STEPS_BETWEEN_LOOKS: u64 = 6;
/// A body has sunk if liquid bears less than this share of its weight, and it is slower than this, in pixels per second.
const SUNKEN_LIFT: f32 = 0.75;
const SUNKEN_SPEED: f32 = 1.0;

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
    surveys: Scratch<Shares<Surveys>>,
    each: Scratch<Vec<BodyId>>,
}

/// The surveys of some bodies, which are all taken before any is acted on.
#[derive(Default)]
struct Surveys {
    survey: Survey,
    reports: Vec<Report>,
    bearings: Vec<Bearing>,
    passengers: Vec<BodyId>,
}

struct Report {
    body: BodyId,
    summary: LoadSummary,
    load: Load,
    is_under_way: bool,
    /// Its parts of the lists.
    bearings: Range<usize>,
    passengers: Range<usize>,
}

impl Forces {
    /// Gives each awake body the loads and bearings that act on it in the next step.
    pub fn apply(&mut self, matter: &mut Matter, workers: &mut Workers) {
        if matter.stamps.zone.is_empty() {
            return;
        }
        // The list grows as bodies wake those that they lie on, or bear.
        let mut done = 0;
        while done < matter.physics.awake().len() {
            self.each.clear();
            for index in std::mem::replace(&mut done, matter.physics.awake().len())..done {
                self.list_if_due(matter, matter.physics.awake()[index]);
            }
            for surveys in self.surveys.deal(workers, &self.each, &|surveys, bodies| surveys.take(matter, bodies)) {
                for &Report { body: id, summary, load, is_under_way, ref bearings, ref passengers } in &surveys.reports
                {
                    let physics = &mut matter.physics;
                    matter.stamps.imprints[id].is_unsurveyed = false;
                    let before = std::mem::replace(&mut self.summaries[id], summary);
                    if summary.bearing_faces < before.bearing_faces || is_under_way {
                        // Its wait for sleep starts again, or it could drop off in this very step, with nothing under it.
                        physics.wake(id);
                    }
                    if load.mass + load.spin_drag + load.force.length() > 0.0 {
                        physics.set_load(id, load);
                    }
                    surveys.bearings[bearings.clone()].iter().for_each(|&bearing| physics.add_bearing(id, bearing));
                    surveys.passengers[passengers.clone()]
                        .iter()
                        .for_each(|&other| physics.wake_if_borne_by(other, id));
                }
            }
        }
    }

    /// A body that floats or moves in liquid is due in every step, in columns that are up to date: a lag would keep it bobbing.
    fn list_if_due(&mut self, matter: &mut Matter, id: BodyId) {
        let imprint = &matter.stamps.imprints[id];
        let is_due = imprint.is_unsurveyed || has_turn(id.index(), matter.conditions.steps);
        let is_wet = (is_due || !self.has_sunk(matter, id)) && touches_liquid(&imprint.stamp, &matter.grid);
        if is_wet {
            let columns = imprint.stamp.rect.grown(2).columns();
            matter.liquids.refresh(&mut matter.grid, &matter.conditions.materials, columns);
        }
        if !is_due && !is_wet {
            matter.physics.keep_load(id);
        } else if matter.physics.motion(id) == Motion::Dynamic {
            self.each.push(id);
        }
    }

    /// Whether a body all but rests on something other than liquid.
    pub(super) fn has_sunk(&self, Matter { conditions, bodies, physics, .. }: &Matter, id: BodyId) -> bool {
        let (shape, gravity) = (&bodies[id].shape, conditions.settings.gravity);
        physics.velocity(id).length() + physics.spin(id).abs() * shape.reach() < SUNKEN_SPEED
            && -self.summaries[id].force.y * gravity < SUNKEN_LIFT * shape.mass * gravity * gravity
            && physics.motion(id) == Motion::Dynamic
    }

    /// Wakes the sleepers whose load has changed or whose bearing has gone, and notices those that may catch fire.
    pub fn wake_disturbed(&mut self, matter: &mut Matter, workers: &mut Workers) {
        let Matter { conditions, grid, bodies, physics, stamps, .. } = matter;
        if stamps.zone.is_empty() || bodies.count() == 0 {
            return stamps.zone.active.clear();
        }
        let (zone, each) = (&mut stamps.zone, &mut *self.each);
        zone.active.sort_unstable();
        zone.active.dedup();
        each.clear();
        for chunk in zone.active.extract_if(.., |chunk| has_turn(*chunk as usize, conditions.steps)) {
            stamps.imprints.for_each_over(zone.has_loose.chunks().cells_of(chunk).grown(1), |id| each.push(id));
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
        each.retain(|&id| physics.is_asleep(id) && physics.motion(id) == Motion::Dynamic);
        for surveys in self.surveys.deal(workers, each, &|surveys, bodies| surveys.take(matter, bodies)) {
            for &Report { body: id, summary: now, .. } in &surveys.reports {
                let (shape, before) = (&matter.bodies[id].shape, self.summaries[id]);
                let tolerance = WAKING_LOAD * shape.mass * matter.conditions.settings.gravity.abs();
                let change = (now.force - before.force).length() + (now.torque - before.torque).abs() / shape.reach();
                if now.bearing_faces < before.bearing_faces || change > tolerance {
                    matter.stamps.imprints[id].is_unsurveyed = true;
                    matter.physics.wake(id);
                }
            }
        }
    }
}

impl Surveys {
    fn take(&mut self, matter: &Matter, bodies: &[BodyId]) {
        let Self { survey, reports, bearings, passengers } = self;
        reports.clear();
        bearings.clear();
        passengers.clear();
        for &body in bodies {
            survey.take(&SurveySite::of(matter, body));
            let (load, first_bearing, first_passenger) = (survey.load, bearings.len(), passengers.len());
            let force = load.force + Vec2::new(0.0, load.mass * matter.conditions.settings.gravity);
            bearings.extend_from_slice(&survey.support.bearings);
            passengers.extend_from_slice(&survey.passengers);
            reports.push(Report {
                body,
                summary: LoadSummary { force, torque: load.torque, bearing_faces: survey.support.bearing_faces() },
                load,
                is_under_way: survey.is_under_way,
                bearings: first_bearing..bearings.len(),
                passengers: first_passenger..passengers.len(),
            });
        }
    }
}

/// Whether a body lies against something that may react with it.
fn is_exposed(body: &BodyMatter, imprint: &Imprint, grid: &Grid, materials: &Materials) -> bool {
    let Some(pose) = imprint.pose else { return false };
    let (mut is_exposed, mut harmless) = (false, Material::AIR);
    imprint.stamp.for_each_face_on(grid, Eight::matter, |face| {
        let outside = grid.material(face.outside().0, face.outside().1);
        if outside == harmless
            || !body.shape.bitmap.materials().iter().any(|own| materials.could_react(own.material, outside))
        {
            harmless = outside;
            return;
        }
        let (x, y) = body.shape.pixel_under(pose, Vec2::centre_of(face.x, face.y));
        is_exposed |= materials.could_react(body.shape.bitmap.get(x, y).material, outside);
    });
    is_exposed
}
