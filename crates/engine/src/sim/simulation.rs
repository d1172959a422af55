//! The parts of a simulation, and the step that calls them in order.

use super::bodies::BodyMatter;
use super::conditions::Conditions;
use super::damage::{Damage, clear_excess_debris};
use super::event::Event;
use super::flight::fly_grains;
use super::forces::{Forces, Wash};
use super::matter::Matter;
use super::particles::Grain;
use super::stress::Stress;
use super::terrain::Terrain;
use crate::base::math::Vec2;
use crate::base::scratch::Scratch;
use crate::base::workers::Workers;
use crate::grid::{Automaton, Grid, GridEvents, GridStep, Spray};
use crate::{Edges, Simd};

/// A part of a step, for [`World::step_timed`](crate::World::step_timed).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Scheduled actions and explosives.
    Edits,
    /// The weight, bearing, lift and drag of loose matter on bodies.
    Loads,
    /// Contacts, joints and the motion of bodies.
    Bodies,
    /// Marking bodies in the grid, and moving loose cells out of their way.
    Stamping,
    /// Damage from impacts.
    Fracture,
    /// Falling, flowing and reactions in the grid.
    Grid,
    /// Reactions in bodies, and the collapse of what has burnt through.
    Burning,
    /// Collapse under load.
    Stress,
    /// Grains in flight.
    Flight,
    /// Waking sleepers and clearing debris.
    Sleep,
}

/// Everything that is simulated.
#[derive(Clone)]
pub(crate) struct Simulation {
    pub matter: Matter,
    pub(super) forces: Forces,
    wash: Wash,
    pub damage: Damage,
    pub stress: Stress,
    automaton: Automaton,
    grid_events: Scratch<GridEvents>,
}

impl Simulation {
    pub fn new(conditions: Conditions, grid: Grid) -> Self {
        let (forces, wash, damage, stress, automaton, grid_events) = Default::default();
        Self { matter: Matter::new(conditions, grid), forces, wash, damage, stress, automaton, grid_events }
    }

    /// Advances by one sixtieth of a second, and calls `ended` after each phase.
    pub fn step(&mut self, simd: Simd, workers: &mut Workers, mut ended: impl FnMut(Phase)) {
        let Self { matter, forces, wash, damage, stress, automaton, grid_events } = self;
        damage.set_off_fuses(matter);
        damage.cuts.settle(matter);
        ended(Phase::Edits);

        forces.apply(matter, workers);
        ended(Phase::Loads);

        matter.physics.step(&Terrain { grid: &matter.grid, materials: &matter.conditions.materials }, simd, workers);
        remove_departed_bodies(matter);
        ended(Phase::Bodies);

        let (stamps, mut site) = matter.stamping();
        stamps.follow_bodies(&mut site);
        wash.push_liquid(matter, forces, workers);
        ended(Phase::Stamping);

        damage.break_on_impacts(matter);
        ended(Phase::Fracture);

        let (stamps, mut site) = matter.stamping();
        stamps.follow_loose_matter(&mut site);
        let Conditions { steps: number, ref materials, .. } = *site.conditions;
        automaton.step(
            site.grid,
            site.liquids,
            &mut GridStep { number, materials, ledger: site.ledger, events: grid_events },
            simd,
            workers,
        );
        damage.note_reactions(grid_events);
        site.flying.extend(grid_events.sprays.drain(..).map(|Spray { cell, at: (x, y), velocity }| Grain {
            position: Vec2::centre_of(x, y),
            velocity,
            cell,
        }));
        ended(Phase::Grid);

        damage.react_in_bodies(matter);
        ended(Phase::Burning);

        stress.step(matter, &mut damage.cuts);
        ended(Phase::Stress);

        let (stamps, mut site) = matter.stamping();
        fly_grains(stamps, &mut site);
        ended(Phase::Flight);

        forces.wake_disturbed(matter, workers);
        clear_excess_debris(matter);
        // Last, because any part of the step, or an edit before it, may have broken one.
        matter.events.extend(matter.physics.take_broken_joints().map(|joint| Event::JointBroke { joint }));
        ended(Phase::Sleep);
        matter.conditions.steps += 1;
    }
}

fn remove_departed_bodies(matter: &mut Matter) {
    if matter.conditions.settings.edges != Edges::Open {
        return;
    }
    for index in 0..matter.physics.moved().len() {
        let id = matter.physics.moved()[index];
        let is_outside = |body: &BodyMatter| {
            body.shape.bounds(matter.physics.pose(id)).intersection(matter.grid.bounds()).is_empty()
        };
        if matter.bodies.get(id).is_some_and(is_outside) {
            matter.remove_body(id);
        }
    }
}
