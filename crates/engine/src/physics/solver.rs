//! The XPBD solver's step: colouring, the substeps, and writing the result back.
//!
//! A substep's motion is held divided by its duration. So the position pass and the velocity pass correct the same
//! array, and no velocity is ever derived from two large coordinates.

use std::f32::consts::TAU;

use fearless_simd::{Level, dispatch};

use super::batch::{Batch, Members};
use super::bearing::{BearingRow, Load};
use super::body::{MAX_COORDINATE, STILL, State};
use super::joint_solver::JointRow;
use super::lanes::{LANES, Lanes, Row, Scalars, Vectors};
use super::{Motion, Physics, within};
use crate::base::math::{Rot, STEP_SECONDS, Vec2};
use crate::base::prefetch::prefetch;
use crate::base::settings::Simd;

pub(super) const SUBSTEPS: u32 = 4;
pub(super) const SUBSTEP_SECONDS: f32 = STEP_SECONDS / SUBSTEPS as f32;
/// In pixels per second. It bounds what one sweep has to search.
pub(super) const MAX_SPEED: f32 = 6000.0;
/// In radians per second: an eighth of a turn in a step. Contacts that are found once a step cannot follow more.
pub(super) const MAX_SPIN: f32 = TAU / 8.0 / STEP_SECONDS;
/// A contact that finds none of these free gets a batch to itself.
const COLOURS: usize = u64::BITS as usize;
/// Each body's contacts lie somewhere else in memory, so they are asked for this far ahead.
pub(super) const BODIES_AHEAD: usize = 8;
const BATCHES_AHEAD: usize = 2;

/// XPBD's compliance and damping for a spring of a given frequency, whatever the masses.
///
/// With inverse mass w, α = w / (ωh)² and γ = 2ζ / (ωh), XPBD's Δλ = (−C − αλ − γΔx) / ((1 + γ)w + α) works out as
/// `impulse = share * (impulse − (speed + rate * error) / w)`, where `impulse` is λ / h.
#[derive(Clone, Copy)]
pub(super) struct Compliance {
    pub rate: f32,
    pub share: f32,
}

impl Compliance {
    pub const RIGID: Self = Self { rate: 0.0, share: 1.0 };

    pub const fn new(hertz: f32, damping_ratio: f32) -> Self {
        let omega_h = TAU * hertz * SUBSTEP_SECONDS;
        let stiffness = omega_h * (omega_h + 2.0 * damping_ratio);
        Self { rate: TAU * hertz / (omega_h + 2.0 * damping_ratio), share: stiffness / (1.0 + stiffness) }
    }
}

/// What acts on a body from outside in each substep.
#[derive(Clone, Copy)]
struct Drive {
    gain: Row,
    /// The share of the velocity that drag leaves.
    kept: Row,
}

/// The awake bodies, by slot.
#[derive(Clone, Default)]
pub(super) struct Movers {
    /// Along x and y, the spin, and the inverse mass.
    pub velocities: Vec<Row>,
    pub inverse_inertias: Vec<f32>,
    /// How far each has moved and turned since the step began.
    pub offsets: Vec<Row>,
    drives: Vec<Drive>,
    /// The velocities before any constraint acted in this substep.
    unconstrained: Vec<Row>,
}

impl Movers {
    fn clear(&mut self) {
        self.velocities.clear();
        self.inverse_inertias.clear();
        self.drives.clear();
        self.push_immovable(Vec2::ZERO, 0.0);
    }

    #[inline]
    fn push_immovable(&mut self, velocity: Vec2, spin: f32) {
        self.velocities.push([velocity.x, velocity.y, spin, 0.0]);
        self.inverse_inertias.push(0.0);
        self.drives.push(Drive { gain: [0.0; 4], kept: [1.0; 4] });
    }

    #[inline]
    fn push_dynamic(&mut self, state: &State, load: &Load, gravity: f32, agility: f32) {
        let (inverse_mass, inverse_inertia) =
            (agility / (state.mass + load.mass), agility / (state.inertia + load.inertia));
        let force = state.force + load.force;
        let acceleration = [
            force.x * inverse_mass,
            force.y * inverse_mass + gravity * agility,
            (state.torque + load.torque) * inverse_inertia,
            0.0,
        ];
        let drag = [load.drag.x * inverse_mass, load.drag.y * inverse_mass, load.spin_drag * inverse_inertia, 0.0];
        self.velocities.push([state.velocity.x, state.velocity.y, state.spin, inverse_mass]);
        self.inverse_inertias.push(inverse_inertia);
        self.drives.push(Drive {
            gain: acceleration.map(|part| within(part * SUBSTEP_SECONDS, MAX_SPEED)),
            kept: drag.map(|part| 1.0 / (1.0 + part * SUBSTEP_SECONDS)),
        });
    }

    /// Applies the outside forces, and all that the constraints did in the last substep once more. That is the warm
    /// start of every constraint, for one pass over the bodies.
    #[inline(always)]
    fn accelerate(&mut self) {
        for ((velocity, unconstrained), drive) in
            self.velocities.iter_mut().zip(&mut self.unconstrained).zip(&self.drives)
        {
            let free: Row = std::array::from_fn(|part| (velocity[part] + drive.gain[part]) * drive.kept[part]);
            *velocity = std::array::from_fn(|part| free[part] + (velocity[part] - unconstrained[part]));
            *unconstrained = free;
        }
    }

    #[inline(always)]
    fn advance(&mut self) {
        for (offset, velocity) in self.offsets.as_flattened_mut().iter_mut().zip(self.velocities.as_flattened()) {
            *offset += velocity * SUBSTEP_SECONDS;
        }
    }

    #[inline]
    pub fn velocity(&self, slot: u32) -> (Vec2, f32) {
        let [x, y, spin, _] = self.velocities[slot as usize];
        (Vec2::new(x, y), spin)
    }

    #[inline]
    pub fn offset(&self, slot: u32) -> (Vec2, f32) {
        let [x, y, angle, _] = self.offsets[slot as usize];
        (Vec2::new(x, y), angle)
    }

    #[inline]
    pub fn inverse_mass_and_inertia(&self, slot: u32) -> (f32, f32) {
        (self.velocities[slot as usize][3], self.inverse_inertias[slot as usize])
    }

    #[inline]
    pub fn apply(&mut self, slot: u32, impulse: Vec2, twist: f32) {
        let [x, y, spin, inverse_mass] = &mut self.velocities[slot as usize];
        *x += impulse.x * *inverse_mass;
        *y += impulse.y * *inverse_mass;
        *spin += twist * self.inverse_inertias[slot as usize];
    }
}

/// A contact on its way to a batch.
#[derive(Clone, Copy)]
struct Entry {
    owner: u32,
    place: u32,
    slots: [u32; 2],
}

/// Scratch space for one step.
#[derive(Clone, Default)]
pub(super) struct Solver {
    pub movers: Movers,
    pub batches: Vec<Batch>,
    pub members: Vec<Members>,
    pub joints: Vec<JointRow>,
    pub bearings: Vec<BearingRow>,
    /// The batch and lane of each contact that may be an impact.
    pub hits: Vec<(u32, u32)>,
    /// For each slot, one bit for each colour that it has a contact in.
    taken: Vec<u64>,
    colours: Vec<Vec<Entry>>,
}

/// `rotation` turned further by an angle of less than a radian, from the series for sine and cosine.
#[inline]
pub(super) fn turned(rotation: Rot, angle: f32) -> Rot {
    let square = angle * angle;
    let cos = 1.0 - square * (0.5 - square * (1.0 / 24.0));
    let sin = angle * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0)));
    let turned = rotation.apply(Vec2::new(cos, sin));
    let unit = turned / turned.length();
    Rot { cos: unit.x, sin: unit.y }
}

#[inline]
fn capped(velocity: Vec2, spin: f32) -> (Vec2, f32) {
    let is_too_fast = velocity.dot(velocity) > MAX_SPEED * MAX_SPEED;
    // Scaled down first, because the square of a finite speed may overflow.
    let velocity = if is_too_fast {
        (velocity * 1e-3 / (velocity.x.abs() * 1e-3 + velocity.y.abs() * 1e-3)).normalized() * MAX_SPEED
    } else {
        velocity
    };
    (velocity, spin.clamp(-MAX_SPIN, MAX_SPIN))
}

impl Physics {
    pub(super) fn solve(&mut self, simd: Simd) {
        self.load_movers();
        self.colour_contacts();
        self.load_joints();
        match simd {
            Simd::Scalar => self.run_substeps(Scalars),
            Simd::Auto => dispatch!(Level::new(), simd => self.run_substeps(Vectors(simd))),
        }
        self.bounce_and_report();
        self.store_joints();
        self.store_bearings();
        self.store_movers();
    }

    #[inline(always)]
    fn run_substeps<L: Lanes>(&mut self, lanes: L) {
        let Solver { movers, batches, members, joints, bearings, .. } = &mut self.solver;
        for (place, batch) in batches.iter_mut().enumerate() {
            let states = &self.bodies.states;
            members.get(place + BATCHES_AHEAD).inspect(|soon| soon.prefetch(&self.contacts));
            batch.prepare(
                lanes,
                &mut members[place],
                &self.contacts,
                states,
                &movers.velocities,
                &movers.inverse_inertias,
            );
        }
        for substep in 0..SUBSTEPS {
            movers.accelerate();
            if substep == 0 {
                for batch in batches.iter() {
                    batch.warm_start(lanes, &mut movers.velocities);
                }
                bearings.iter().for_each(|bearing| bearing.warm_start(movers));
            }
            joints.iter_mut().for_each(|joint| joint.warm_start(movers));

            joints.iter_mut().for_each(|joint| joint.solve_positions(movers));
            for batch in batches.iter_mut() {
                batch.solve_positions(lanes, &mut movers.velocities);
            }
            bearings.iter_mut().for_each(|bearing| bearing.solve(movers));

            movers.advance();

            joints.iter_mut().for_each(|joint| joint.solve_velocities(movers));
            for (batch, members) in batches.iter_mut().zip(members.iter_mut()) {
                batch.solve_velocities(lanes, members, &movers.offsets, &mut movers.velocities);
            }
            bearings.iter_mut().for_each(|bearing| bearing.solve(movers));
        }
        for (place, batch) in batches.iter().enumerate() {
            members.get(place + BATCHES_AHEAD).inspect(|soon| soon.prefetch(&self.contacts));
            batch.finish(lanes, &members[place], &mut self.contacts);
        }
    }

    fn load_movers(&mut self) {
        self.solver.movers.clear();
        self.solver.bearings.clear();
        let heaviest = self.heaviest_jointed_mass();
        for id in &self.awake {
            let agility = 1.0 / self.sluggishness(id.index(), heaviest);
            let Solver { movers, bearings, .. } = &mut self.solver;
            let state = &mut self.bodies.states[id.index()];
            (state.velocity, state.spin) = capped(state.velocity, state.spin);
            if !(state.velocity.is_finite() && state.spin.is_finite()) {
                (state.velocity, state.spin) = (Vec2::ZERO, 0.0);
            }
            if state.is_buried {
                movers.push_immovable(self.bodies.details[id.index()].escape, 0.0);
            } else if !state.is_dynamic() {
                movers.push_immovable(state.velocity, state.spin);
            } else if state.is_loaded
                && let Some(loose) = &self.bodies.details[id.index()].loose
            {
                movers.push_dynamic(state, &loose.load, self.gravity, agility);
                loose.add_rows(id.index, state, movers, bearings);
            } else {
                movers.push_dynamic(state, &Load::default(), self.gravity, agility);
            }
        }
        let movers = &mut self.solver.movers;
        movers.unconstrained.clone_from(&movers.velocities);
        movers.offsets.clear();
        movers.offsets.resize(movers.velocities.len(), [0.0; 4]);
    }

    /// Sorts the contacts into colours, in none of which a dynamic body appears twice, and cuts those into batches.
    fn colour_contacts(&mut self) {
        let Solver { taken, colours, batches, members, .. } = &mut self.solver;
        taken.clear();
        taken.resize(self.awake.len() + 1, 0);
        colours.resize_with(COLOURS + 1, Vec::new);
        for (slot, id) in (1..).zip(&self.awake) {
            self.awake.get(slot as usize + BODIES_AHEAD).inspect(|soon| prefetch(&self.contacts[soon.index()]));
            for (place, contact) in (0..).zip(&self.contacts[id.index()]) {
                let other = &self.bodies.states[contact.other as usize];
                let rival = if other.is_dynamic() { other.slot } else { STILL };
                let used = taken[slot as usize] | taken[rival as usize];
                let lowest_free = !used & used.wrapping_add(1);
                taken[slot as usize] |= lowest_free;
                taken[rival as usize] |= if rival == STILL { 0 } else { lowest_free };
                colours[used.trailing_ones() as usize].push(Entry {
                    owner: id.index,
                    place,
                    slots: [slot, other.slot],
                });
            }
        }
        let width = |colour: usize| if colour < COLOURS { LANES } else { 1 };
        let count = colours.iter().enumerate().map(|(colour, entries)| entries.len().div_ceil(width(colour))).sum();
        batches.resize_with(count, Batch::default);
        members.resize_with(count, Members::default);
        let groups = colours.iter().enumerate().flat_map(|(colour, entries)| entries.chunks(width(colour)));
        for ((batch, members), group) in batches.iter_mut().zip(members.iter_mut()).zip(groups) {
            (members.owners, batch.a, batch.b) = ([0; LANES], [STILL; LANES], [STILL; LANES]);
            for (lane, entry) in (0..LANES).zip(group) {
                (members.owners[lane], members.places[lane]) = (entry.owner, entry.place);
                [batch.a[lane], batch.b[lane]] = entry.slots;
            }
        }
        colours.iter_mut().for_each(Vec::clear);
    }

    fn store_movers(&mut self) {
        self.start_poses.clear();
        self.found.clear();
        for (slot, id) in (1..).zip(&self.awake) {
            let state = &mut self.bodies.states[id.index()];
            let ((velocity, spin), (shift, angle)) =
                (self.solver.movers.velocity(slot), self.solver.movers.offset(slot));
            self.start_poses.push(state.pose);
            (state.force, state.torque) = (Vec2::ZERO, 0.0);
            if !(velocity.x + velocity.y + spin + shift.x + shift.y + angle).is_finite() {
                self.found.push(id.index);
                continue;
            }
            let (pace, turn) = capped(shift / STEP_SECONDS, angle / STEP_SECONDS);
            let position = state.pose.position + pace * STEP_SECONDS;
            state.pose.position = Vec2::new(within(position.x, MAX_COORDINATE), within(position.y, MAX_COORDINATE));
            state.pose.rotation = turned(state.pose.rotation, turn * STEP_SECONDS);
            (state.velocity, state.spin) = if state.is_buried { (Vec2::ZERO, 0.0) } else { capped(velocity, spin) };
        }
        // A body whose numbers overflowed is set aside where it last was, so that they cannot spread.
        for place in 0..self.found.len() {
            let id = self.bodies.id(self.found[place]);
            self.set_motion(id, Motion::Fixed);
        }
    }
}
