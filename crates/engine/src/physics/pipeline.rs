//! The parts of the physics, and the step that calls them in order.

use super::bodies::{BodySet, Motion};
use super::collision::graph::{ContactGraph, Strays};
use super::collision::ground::{Ground, GroundColliders};
use super::collision::narrow::{Collision, NarrowPhase};
use super::collision::squeeze::{Crush, StartPoses, find_crushes};
use super::collision::sweep::{Sweep, Sweeper};
use super::handles::BodyId;
use super::joints::set::JointSet;
use super::loads::Loads;
use super::parallel::shares::PerTask;
use super::sleep::Sleep;
use super::solver::impact::Impact;
use super::solver::layout::LEAST_TO_CUT;
use super::solver::substeps::{Problem, Solver};
use crate::base::scratch::Scratch;
use crate::base::settings::{Settings, Simd};
use crate::base::workers::{Crew, Workers};

/// A thread with fewer awake bodies than this would spend its time on waiting for the others.
const BODIES_PER_THREAD: usize = LEAST_TO_CUT / 2;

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
    sweep: Scratch<Sweeper>,
    strays: Scratch<PerTask<Strays>>,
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
            strays: Scratch::default(),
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
    pub fn step(&mut self, ground: &dyn Ground, simd: Simd, workers: &mut Workers) {
        workers.with_crew(self.bodies.awake.len() / BODIES_PER_THREAD, |crew| self.move_bodies(ground, simd, crew));
        self.set_overflowed_bodies_aside();
        self.break_overloaded_joints();
        self.sleep.put_islands_to_sleep(self.steps, &mut self.bodies, &self.graph, &self.joints, &self.loads);
        self.steps = self.steps.wrapping_add(1);
    }

    fn move_bodies(&mut self, ground: &dyn Ground, simd: Simd, crew: &Crew) {
        let Self { gravity, bodies, graph, joints, loads, sleep, ground: colliders, impacts, .. } = self;
        loads.drop_old(bodies);
        self.narrow.find_contacts(Collision { graph, bodies, joints, colliders, ground }, simd, crew);
        while let Some(sleeper) = self.narrow.disturbed.pop() {
            sleep.wake_island(sleeper, bodies, graph, joints);
        }
        bodies.sort_awake();
        self.moved.clone_from(&bodies.awake);
        let locked = bodies.apply_options(*gravity);
        let problem = Problem { gravity: *gravity, bodies, contacts: &mut graph.contacts, joints, loads, impacts };
        self.solver.solve(problem, simd, crew);
        bodies.release(locked);

        let starts = StartPoses(&self.solver.start_poses);
        self.sweep.run(Sweep { bodies, graph, joints, colliders, ground, starts }, crew);
        find_crushes(&self.solver.layout.immovables, starts, bodies, graph, &mut self.crushes);
        graph.follow_awake(bodies, &mut self.strays, crew);
        sleep.count_rest(bodies, crew);
    }

    /// They stay fixed where they last were, so that their numbers cannot spread.
    fn set_overflowed_bodies_aside(&mut self) {
        for place in 0..self.solver.overflowed.len() {
            self.set_motion(self.solver.overflowed[place], Motion::Fixed);
        }
    }

    fn break_overloaded_joints(&mut self) {
        for place in 0..self.solver.overloaded.len() {
            self.break_joint(self.solver.overloaded[place]);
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
