//! The parts of the physics, and the step that calls them in order.

use super::bodies::{BodySet, Motion};
use super::collision::graph::ContactGraph;
use super::collision::ground::{Ground, GroundColliders};
use super::collision::narrow::NarrowPhase;
use super::collision::squeeze::{BodyMoves, Crush, find_crushes, keep_out_of_ground};
use super::collision::sweep::{Sweep, SweepScratch};
use super::handles::BodyId;
use super::joints::set::JointSet;
use super::loads::Loads;
use super::sleep::Sleep;
use super::solver::impact::Impact;
use super::solver::substeps::{Problem, Solver};
use crate::base::scratch::Scratch;
use crate::base::settings::{Settings, Simd};

/// Every rigid body and joint of a world.
#[derive(Clone)]
pub(crate) struct Physics {
    gravity: f32,
    pub(super) steps: u64,
    pub(super) bodies: BodySet,
    pub(super) graph: ContactGraph,
    pub(super) joints: JointSet,
    pub(super) loads: Loads,
    pub(super) sleep: Sleep,
    /// A cache of the grid's outlines.
    pub(super) ground: GroundColliders,

    // What the last step did.
    pub(super) moved: Vec<BodyId>,
    impacts: Vec<Impact>,
    crushes: Vec<Crush>,

    narrow: Scratch<NarrowPhase>,
    solver: Scratch<Solver>,
    sweep: Scratch<SweepScratch>,
    pub(super) found: Scratch<Vec<u32>>,
}

impl Physics {
    pub fn new(settings: &Settings) -> Self {
        Self::with_bodies(settings, BodySet::new())
    }

    pub(super) fn with_bodies(settings: &Settings, bodies: BodySet) -> Self {
        let mut physics = Self {
            gravity: settings.gravity,
            steps: 0,
            bodies,
            graph: ContactGraph::default(),
            joints: JointSet::default(),
            loads: Loads::default(),
            sleep: Sleep::new(settings.sleep),
            ground: GroundColliders::new(settings),
            moved: Vec::new(),
            impacts: Vec::new(),
            crushes: Vec::new(),
            narrow: Scratch::default(),
            solver: Scratch::default(),
            sweep: Scratch::default(),
            found: Scratch::default(),
        };
        physics.make_room();
        physics
    }

    /// Gives every part a place for every body.
    pub(super) fn make_room(&mut self) {
        let count = self.bodies.states.len();
        self.graph.make_room(count);
        self.joints.make_room(count);
        self.loads.make_room(count);
        self.sleep.make_room(count);
    }

    /// Advances every awake body by one step.
    pub fn step(&mut self, ground: &impl Ground, simd: Simd) {
        let Self { gravity, bodies, graph, joints, loads, sleep, impacts, .. } = self;
        loads.drop_old(bodies);
        self.narrow.find_contacts(graph, bodies, joints, &mut self.ground, ground);
        while let Some(sleeper) = self.narrow.disturbed.pop() {
            sleep.wake_island(sleeper, bodies, graph, joints);
        }
        bodies.sort_awake();
        self.moved.clone_from(&bodies.awake);
        let locked = bodies.apply_options(*gravity);
        self.solver
            .solve(Problem { gravity: *gravity, bodies, contacts: &mut graph.contacts, joints, loads, impacts }, simd);
        self.bodies.release(locked);
        self.set_overflowed_bodies_aside();

        let Self { bodies, graph, joints, moved, ground: colliders, sweep: scratch, .. } = self;
        let moves = BodyMoves { bodies: moved, start_poses: &self.solver.movers.start_poses };
        keep_out_of_ground(moves, bodies, graph);
        Sweep { bodies, graph, joints, colliders, moves, scratch }.run(ground);
        find_crushes(moves, bodies, graph, &mut self.crushes);
        moved.iter().for_each(|id| graph.follow(bodies, id.index));
        self.sleep.count_rest(moved, bodies);
        self.break_overloaded_joints();
        self.sleep.put_islands_to_sleep(self.steps, &mut self.bodies, &self.graph, &self.joints, &self.loads);
        self.steps = self.steps.wrapping_add(1);
    }

    /// They stay fixed where they last were, so that their numbers cannot spread.
    fn set_overflowed_bodies_aside(&mut self) {
        for place in 0..self.solver.movers.overflowed.len() {
            self.set_motion(self.solver.movers.overflowed[place], Motion::Fixed);
        }
    }

    fn break_overloaded_joints(&mut self) {
        for place in 0..self.solver.joints.overloaded.len() {
            self.break_joint(self.solver.joints.overloaded[place]);
        }
    }

    /// Of the last step: one for each pair, in order.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    /// Of the last step: one for each pair, in order.
    pub fn crushes(&self) -> &[Crush] {
        &self.crushes
    }
}
