//! The XPBD solver's step.

use fearless_simd::{Level, dispatch};

use super::batch::{Batch, Members};
use super::bearings::BearingSolver;
use super::colouring::Colouring;
use super::impact::{Bounces, Impact};
use super::joints::JointSolver;
use super::lanes::{FloatLanes, ScalarLanes, VectorLanes};
use super::movers::Movers;
use crate::base::settings::Simd;
use crate::physics::bodies::{BodySet, BodyState};
use crate::physics::collision::contact::Contact;
use crate::physics::constants::SUBSTEPS;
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

#[derive(Default)]
pub struct Solver {
    pub movers: Movers,
    pub joints: JointSolver,
    colouring: Colouring,
    batches: Vec<Batch>,
    members: Vec<Members>,
    bearings: BearingSolver,
    bounces: Bounces,
}

impl Solver {
    pub fn solve(&mut self, Problem { gravity, bodies, contacts, joints, loads, impacts }: Problem<'_>, simd: Simd) {
        self.movers.prepare(bodies, joints, loads, gravity);
        self.colouring.fill(&mut self.batches, &mut self.members, bodies, contacts);
        self.joints.prepare(joints, bodies, &self.movers);
        self.bearings.prepare(loads, bodies, &self.movers);
        match simd {
            Simd::Scalar => self.run_substeps(ScalarLanes, &bodies.states, contacts),
            Simd::Auto => {
                dispatch!(Level::new(), simd => self.run_substeps(VectorLanes(simd), &bodies.states, contacts))
            }
        }
        self.bounces.apply(&self.batches, &self.members, contacts, bodies, &mut self.movers, impacts);
        self.joints.finish(joints);
        self.bearings.finish(loads);
        self.movers.finish(bodies);
    }

    #[inline(always)]
    fn run_substeps<L: FloatLanes>(&mut self, lanes: L, states: &[BodyState], contacts: &mut [Vec<Contact>]) {
        let Self { movers, batches, members, joints, bearings, .. } = self;
        for (place, batch) in batches.iter_mut().enumerate() {
            members.get(place + BATCHES_AHEAD).inspect(|soon| soon.prefetch(contacts));
            batch.prepare(lanes, &mut members[place], contacts, states, &movers.velocities, &movers.inverse_inertias);
        }
        for substep in 0..SUBSTEPS {
            movers.accelerate();
            if substep == 0 {
                for batch in batches.iter() {
                    batch.warm_start(lanes, &mut movers.velocities);
                }
                bearings.warm_start(movers);
            }
            joints.warm_start(movers);

            joints.solve_positions(movers);
            for batch in batches.iter_mut() {
                batch.solve_positions(lanes, &mut movers.velocities);
            }
            bearings.solve(movers);

            movers.advance();

            joints.solve_velocities(movers);
            for (batch, members) in batches.iter_mut().zip(members.iter_mut()) {
                batch.solve_velocities(lanes, members, &movers.offsets, &mut movers.velocities);
            }
            bearings.solve(movers);
        }
        for (place, batch) in batches.iter().enumerate() {
            members.get(place + BATCHES_AHEAD).inspect(|soon| soon.prefetch(contacts));
            batch.finish(lanes, &members[place], contacts);
        }
    }
}
