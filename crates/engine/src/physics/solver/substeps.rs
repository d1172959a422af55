//! The XPBD solver's step.

use fearless_simd::{Level, dispatch};

use super::batch::{Batch, Members};
use super::bearings::BearingSolver;
use super::bounce::Bounces;
use super::colouring::Colouring;
use super::impact::{Impact, report_impacts};
use super::joints::stage::JointSolver;
use super::lanes::{FloatLanes, LANES, ScalarLanes, VectorLanes};
use super::movers::Movers;
use crate::base::prefetch::prefetch;
use crate::base::settings::Simd;
use crate::physics::bodies::{BodySet, STILL};
use crate::physics::collision::contact::Contact;
use crate::physics::constants::{BODIES_AHEAD, SUBSTEPS};
use crate::physics::joints::set::JointSet;
use crate::physics::loads::Loads;

/// A batch's contacts lie all over memory, so they are asked for this far ahead.
const BATCHES_AHEAD: usize = 2;

/// What the solver reads and writes.
pub struct Problem<'a> {
    pub gravity: f32,
    pub bodies: &'a mut BodySet,
    pub contacts: &'a mut [Vec<Contact>],
    pub joints: &'a mut JointSet,
    pub loads: &'a mut Loads,
    pub impacts: &'a mut Vec<Impact>,
}

/// A contact on its way to a batch.
#[derive(Clone, Copy)]
struct ContactPlace {
    owner: u32,
    place: u32,
    slots: [u32; 2],
}

#[derive(Default)]
pub struct Solver {
    pub movers: Movers,
    pub joints: JointSolver,
    colouring: Colouring<ContactPlace>,
    batches: Vec<Batch>,
    members: Vec<Members>,
    bearings: BearingSolver,
    bounces: Bounces,
}

impl Solver {
    pub fn solve(&mut self, Problem { gravity, bodies, contacts, joints, loads, impacts }: Problem<'_>, simd: Simd) {
        self.movers.prepare(bodies, loads, gravity);
        self.batch_contacts(bodies, contacts);
        self.joints.prepare(joints, bodies, &self.movers);
        self.bearings.prepare(loads, bodies, &self.movers);
        match simd {
            Simd::Scalar => self.run_substeps(ScalarLanes, gravity, bodies, contacts),
            Simd::Auto => {
                dispatch!(Level::new(), simd => self.run_substeps(VectorLanes(simd), gravity, bodies, contacts))
            }
        }
        report_impacts(&self.batches, &self.members, contacts, bodies, &self.movers, impacts);
        self.joints.finish(joints);
        self.bearings.finish(loads);
        self.movers.finish(bodies);
    }

    /// Says which contact and which slots are in each lane.
    fn batch_contacts(&mut self, bodies: &BodySet, contacts: &[Vec<Contact>]) {
        let Self { colouring, batches, members, .. } = self;
        colouring.reset(bodies.awake.len() + 1);
        for (slot, id) in (1..).zip(&bodies.awake) {
            bodies.awake.get(slot as usize + BODIES_AHEAD).inspect(|soon| prefetch(&contacts[soon.index()]));
            for (place, contact) in (0..).zip(&contacts[id.index()]) {
                let other = &bodies.states[contact.other as usize];
                let rival = if other.is_dynamic() { other.slot } else { STILL };
                colouring.add([slot, rival], ContactPlace { owner: id.index, place, slots: [slot, other.slot] });
            }
        }
        let count = colouring.batches().count();
        batches.resize_with(count, Batch::default);
        members.resize_with(count, Members::default);
        for ((batch, members), group) in batches.iter_mut().zip(members.iter_mut()).zip(colouring.batches()) {
            (members.owners, batch.a, batch.b) = ([0; LANES], [STILL; LANES], [STILL; LANES]);
            for (lane, contact) in (0..LANES).zip(group) {
                (members.owners[lane], members.places[lane]) = (contact.owner, contact.place);
                [batch.a[lane], batch.b[lane]] = contact.slots;
            }
        }
    }

    #[inline(always)]
    fn run_substeps<L: FloatLanes>(&mut self, lanes: L, gravity: f32, bodies: &BodySet, contacts: &mut [Vec<Contact>]) {
        let Self { movers, batches, members, joints, bearings, bounces, .. } = self;
        for (place, batch) in batches.iter_mut().enumerate() {
            members.get(place + BATCHES_AHEAD).inspect(|soon| soon.prefetch(contacts));
            batch.prepare(
                lanes,
                &mut members[place],
                contacts,
                &bodies.states,
                &movers.velocities,
                &movers.inverse_inertias,
            );
        }
        joints.measure(lanes, bodies, movers);
        for substep in 0..SUBSTEPS {
            movers.accelerate();
            if substep == 0 {
                for batch in batches.iter() {
                    batch.warm_start(lanes, &mut movers.velocities);
                }
                bearings.warm_start(movers);
                joints.warm_start(lanes, movers);
            }

            // Contacts have the last word, so a heavy blow opens a joint for a moment and does not pass through a link.
            joints.solve_positions(lanes, movers);
            for batch in batches.iter_mut() {
                batch.solve_positions(lanes, &mut movers.velocities);
            }
            bearings.solve(movers);

            movers.advance();

            joints.solve_velocities(lanes, movers, substep + 1);
            for (batch, members) in batches.iter_mut().zip(members.iter_mut()) {
                batch.solve_velocities(lanes, members, &movers.offsets, &mut movers.velocities);
            }
            bearings.solve(movers);
        }
        bounces.apply(batches, members, contacts, gravity, movers);
        for (place, batch) in batches.iter().enumerate() {
            members.get(place + BATCHES_AHEAD).inspect(|soon| soon.prefetch(contacts));
            batch.finish(lanes, &members[place], contacts);
        }
    }
}
