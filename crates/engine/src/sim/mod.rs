//! Bodies and the grid acting on each other. Matter changes place here and nowhere else, and the ledger is kept here.

mod bits;
mod blast;
mod bodies;
mod burning;
mod cuts;
mod debris;
mod displacement;
mod edits;
mod event;
mod flood;
mod flying;
mod fracture;
mod loads;
mod marks;
mod openings;
mod pools;
mod record;
mod riders;
mod room;
mod splitting;
mod stamp;
mod stamping;
mod stowing;
mod survey;
mod terrain;
mod zone;

pub(crate) use blast::Fuse;
pub(crate) use bodies::{Bodies, BodyMatter, Placement, Traits, check_body_size};
pub(crate) use cuts::CellSet;
pub use event::Event;
pub(crate) use flying::Grain;
pub(crate) use record::{MatterCache, TraitsRecord};

use crate::base::random::Random;
use crate::base::scratch::Scratch;
use crate::grid::{Grid, GridEvents};
use crate::materials::Ledger;
use crate::physics::{BodyId, Physics};
use crate::{Materials, Settings, Simd};

/// Everything that is simulated.
#[derive(Clone)]
pub(crate) struct Matter {
    pub settings: Settings,
    pub materials: Materials,
    pub steps: u64,
    /// Pixels per second², to the right, on grains in flight.
    pub wind: f32,
    pub grid: Grid,
    pub physics: Physics,
    pub ledger: Ledger,
    pub bodies: Bodies,
    pub flying: Vec<Grain>,
    /// Sorted by body, and then the newest first.
    pub stowaways: Vec<stowing::Stowaway>,
    /// Explosives that go off in the next step.
    pub fuses: Vec<Fuse>,
    /// Bodies that are burning, or lie against something that may react with them. Sorted.
    pub reacting: Vec<BodyId>,
    pub zone: zone::Zone,
    pub events: Vec<Event>,
    cuts: cuts::Cuts,
    scratch: Scratch<Buffers>,
}

/// Buffers that are kept only to save allocating them. They carry nothing from one use to the next.
#[derive(Default)]
struct Buffers {
    grid_events: GridEvents,
    /// For a pass over many bodies, each of which may need `near`.
    each: Vec<BodyId>,
    near: Vec<BodyId>,
    /// The cells of a stamp that have powder on them.
    feet: Vec<(i32, i32)>,
    hops: Vec<stamping::Hop>,
    stamp: stamp::Stamp,
    search: displacement::Search,
    openings: openings::Openings,
    room: room::RoomSearch,
    survey: survey::Survey,
    flood: flood::Flood,
    blaze: burning::Blaze,
}

impl Matter {
    pub fn new(settings: Settings, materials: Materials, grid: Grid) -> Self {
        Self {
            settings,
            materials,
            steps: 0,
            wind: 0.0,
            physics: Physics::new(&settings),
            ledger: Ledger::default(),
            bodies: Bodies::default(),
            flying: Vec::new(),
            stowaways: Vec::new(),
            fuses: Vec::new(),
            reacting: Vec::new(),
            zone: zone::Zone::new(grid.bounds()),
            grid,
            events: Vec::new(),
            cuts: cuts::Cuts::default(),
            scratch: Scratch::default(),
        }
    }

    pub fn step_bodies(&mut self, simd: Simd) {
        self.physics.step(&terrain::Terrain { grid: &self.grid, materials: &self.materials }, simd);
        self.remove_departed_bodies();
    }

    /// Last in a step, because any part of it, or an edit before it, may have broken one.
    pub fn report_broken_joints(&mut self) {
        self.events.extend(self.physics.take_broken_joints().map(|joint| Event::JointBroke { joint }));
    }

    pub fn step_grid(&mut self, simd: Simd, threads: usize) {
        self.follow_loose_matter();
        let changes = &mut self.scratch.grid_events;
        self.grid.step(&self.materials, &mut self.ledger, self.steps, simd, threads, changes);
        changes.solids_lost.drain(..).for_each(|(x, y)| self.cuts.lose_ground(x, y));
        changes.solids_gained.drain(..).for_each(|(x, y)| self.cuts.gain_ground(x, y));
        changes.blasts.drain(..).for_each(|(x, y, radius)| Fuse::light(&mut self.fuses, x, y, radius));
        let mut sprays = std::mem::take(&mut changes.sprays);
        sprays.drain(..).for_each(|spray| self.launch(spray));
        self.scratch.grid_events.sprays = sprays;
    }

    /// Runs `visit` on the bodies that `choose` lists, but for those that are gone by their turn.
    fn for_bodies(
        &mut self,
        choose: impl FnOnce(&mut Self, &mut Vec<BodyId>),
        mut visit: impl FnMut(&mut Self, BodyId),
    ) {
        let mut chosen = std::mem::take(&mut self.scratch.each);
        chosen.clear();
        choose(self, &mut chosen);
        for &id in &chosen {
            if self.bodies.contains(id) {
                visit(self, id);
            }
        }
        self.scratch.each = chosen;
    }

    fn random_at(&self, (x, y): (i32, i32)) -> Random {
        Random::at(self.settings.seed, self.steps, x, y)
    }
}
