//! The world that a game holds: its step, and the public methods, which check their arguments.

mod body;
mod body_ref;
mod casts;
mod character;
mod edits;
mod joints;
mod ledger;
mod motion;
mod options;
mod queries;
mod reload;
mod schedule;
mod touching;

pub use body::Body;
pub use body_ref::BodyRef;
pub use casts::ShapeHit;
pub use character::{Character, CharacterHit, CharacterMove};
pub use ledger::LedgerRow;
pub use queries::{QueryFilter, RayHit};
pub(crate) use schedule::Scheduled;
pub use schedule::{Action, Timing};
pub use touching::Contact;
pub(crate) use touching::Pair;
use touching::Touching;

use crate::base::math::{Pose, Rect, Vec2};
use crate::base::workers::Workers;
use crate::grid::{Grid, simd_name};
use crate::physics::Physics;
use crate::shape::Shape;
use crate::sim::{Conditions, Grain, Matter, Phase, Simulation};
use crate::{BodyId, Error, Event, GameTable, Material, Materials, Settings, Simd};

/// Pixels from the origin, either way. Beyond it a position is too coarse to simulate.
const MAX_POSITION: f32 = 1e6;
/// Pixels or degrees per second. The solver slows anything this fast, so more is a mistake.
const MAX_SPEED: f32 = 1e6;

/// A grid of cells and the rigid bodies among them.
///
/// A clone goes on exactly as the original does. To undo or roll back, a [`checkpoint`](Self::checkpoint) is cheaper.
#[derive(Clone)]
pub struct World {
    pub(crate) sim: Simulation,
    pub(crate) schedule: Vec<Scheduled>,
    pub(crate) touching: Touching,
    game: GameTable,
    /// How many of the events were already there at the end of the last step.
    events_handed_out: usize,
    simd: Simd,
    workers: Workers,
}

impl World {
    /// An empty world with the default settings and the built-in materials.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Self::with_settings(Settings::new(width, height), Materials::builtin())
    }

    /// An empty world with settings and materials of your own.
    pub fn with_settings(settings: Settings, materials: Materials) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self::of(Simulation::new(Conditions::new(settings, materials), Grid::new(&settings))))
    }

    pub(crate) fn of(sim: Simulation) -> Self {
        Self {
            sim,
            schedule: Vec::new(),
            touching: Touching::default(),
            game: GameTable::default(),
            events_handed_out: 0,
            simd: Simd::Auto,
            workers: Workers::one_for_each_core(),
        }
    }

    /// Advances the world by one sixtieth of a second.
    pub fn step(&mut self) {
        self.step_timed(|_| {});
    }

    /// Takes one step, and calls `ended` after each phase. The engine has no clock, so this is where to read yours.
    pub fn step_timed(&mut self, ended: impl FnMut(Phase)) {
        self.sim.matter.events.drain(..self.events_handed_out);
        self.run_due_actions();
        self.sim.step(self.simd, &mut self.workers, ended);
        self.touching.update(&mut self.sim.matter);
        let Matter { ledger, events, .. } = &mut self.sim.matter;
        events.extend(ledger.reactions.entries.drain(..).map(|it| Event::Reacted {
            from: it.from,
            to: it.to,
            cells: it.cells,
            point: Vec2::centre_of(it.at.0, it.at.1),
        }));
        self.events_handed_out = self.sim.matter.events.len();
    }

    /// What happened in the last step and in the edits before it. Read them once after each step.
    pub fn events(&self) -> &[Event] {
        &self.sim.matter.events[..self.events_handed_out]
    }

    /// How many steps the world has taken.
    pub fn steps(&self) -> u64 {
        self.sim.matter.conditions.steps
    }

    /// Its size, gravity and other settings.
    pub fn settings(&self) -> &Settings {
        &self.sim.matter.conditions.settings
    }

    /// Its materials.
    pub fn materials(&self) -> &Materials {
        &self.sim.matter.conditions.materials
    }

    /// The material of this name, in any letter case.
    pub fn material(&self, name: &str) -> Result<Material, Error> {
        self.sim.matter.conditions.materials.find(name)
    }

    /// Chooses vector or scalar code. It changes the speed, never the result.
    pub fn set_simd(&mut self, simd: Simd) {
        self.simd = simd;
    }

    /// The instructions in use: `scalar`, `sse2`, `avx2`, `neon`, `simd128` or the like.
    pub fn simd(&self) -> &'static str {
        simd_name(self.simd)
    }

    /// Sets how many threads a large world may use. It changes the speed, never the result.
    /// The default is one for each core, and there is only ever one without the `threads` feature.
    pub fn set_threads(&mut self, threads: usize) {
        self.workers = Workers::new(threads);
    }

    /// How many threads it may use.
    pub fn threads(&self) -> usize {
        self.workers.count()
    }

    /// How many of the grid's 64×64 chunks are awake.
    pub fn awake_chunks(&self) -> usize {
        self.sim.matter.grid.awake_chunks().len()
    }

    /// Takes another world's threads and instructions.
    pub(crate) fn run_as(&mut self, other: &Self) {
        (self.simd, self.workers) = (other.simd, other.workers.clone());
        self.set_reaction_events(other.matter().ledger.reactions.is_wanted);
    }

    pub(crate) fn matter(&self) -> &Matter {
        &self.sim.matter
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.sim.matter.grid
    }

    pub(crate) fn physics(&self) -> &Physics {
        &self.sim.matter.physics
    }

    pub(crate) fn flying(&self) -> &[Grain] {
        &self.sim.matter.flying
    }

    pub(crate) fn sprites_in(&self, cells: Rect) -> Vec<(BodyId, Pose, &Shape)> {
        let mut sprites: Vec<(BodyId, Pose, &Shape)> = self.unordered_sprites_in(cells).collect();
        sprites.sort_unstable_by_key(|&(id, ..)| id);
        sprites
    }

    fn unordered_sprites_in(&self, cells: Rect) -> impl Iterator<Item = (BodyId, Pose, &Shape)> {
        let near = self.physics().unordered_bodies_in(cells.grown(1));
        near.map(|id| (id, self.physics().pose(id), &self.sim.matter.bodies[id].shape))
    }

    fn check_handle(&self, id: BodyId) -> Result<(), Error> {
        if self.sim.matter.bodies.contains(id) { Ok(()) } else { Err(Error::Gone) }
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("World")
            .field("settings", self.settings())
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}

fn check_material(material: Material, materials: &Materials) -> Result<(), Error> {
    if material == Material::AIR || materials.iter().any(|known| known == material) {
        return Ok(());
    }
    Err(Error::invalid("material", "is not one of this world's; look it up again by name"))
}

fn check_solid(material: Material, materials: &Materials) -> Result<(), Error> {
    check_material(material, materials)?;
    if material.is_solid() {
        return Ok(());
    }
    Err(Error::invalid(
        "material",
        format!("of a body must be a solid, and \"{}\" is not", materials.get(material).name),
    ))
}
