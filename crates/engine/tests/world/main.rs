//! Whole worlds, through the public API.

mod cargo;
mod characters;
mod checkpoints;
mod collapse;
mod coupling;
mod destruction;
mod fire;
mod liquids;
mod options;
mod own_colours;
mod queries;
mod random_calls;
mod same_bits;
mod vessels;
mod wading;

use proptest::test_runner::{Config, RngSeed};
use sandcastle_engine::{Area, Body, BodyId, Kind, World};

/// Shorthand for building and reading worlds. Every step audits the ledger.
trait Lab {
    fn put(&mut self, material: &str, area: Area);
    fn made_of(&self, material: &str, area: Area) -> Body;
    fn add(&mut self, material: &str, area: Area, finish: impl FnOnce(Body) -> Body) -> BodyId;
    fn run(&mut self, steps: u32);
    fn amount(&self, material: &str) -> u64;
    fn matter(&self) -> u64;
    fn flying(&self) -> u64;
    fn sizes(&self) -> Vec<u32>;
    fn cells(&self, material: &str) -> Vec<(i32, i32)>;
}

impl Lab for World {
    fn put(&mut self, material: &str, area: Area) {
        self.fill(area, self.material(material).unwrap()).unwrap();
    }

    fn made_of(&self, material: &str, area: Area) -> Body {
        Body::new(area, self.material(material).unwrap())
    }

    fn add(&mut self, material: &str, area: Area, finish: impl FnOnce(Body) -> Body) -> BodyId {
        self.spawn(finish(self.made_of(material, area))).unwrap()
    }

    fn run(&mut self, steps: u32) {
        for _ in 0..steps {
            self.step();
            audit(self);
        }
    }

    fn amount(&self, material: &str) -> u64 {
        let material = self.material(material).unwrap();
        self.ledger().iter().filter(|row| row.material == material).map(|row| row.added - row.removed).sum()
    }

    fn matter(&self) -> u64 {
        self.ledger().iter().filter(|row| row.material.kind() != Kind::Gas).map(|row| row.added - row.removed).sum()
    }

    fn flying(&self) -> u64 {
        self.ledger().iter().map(|row| row.flying).sum()
    }

    fn sizes(&self) -> Vec<u32> {
        let mut sizes: Vec<u32> = self.bodies().map(|body| body.pixels()).collect();
        sizes.sort_unstable();
        sizes
    }

    fn cells(&self, material: &str) -> Vec<(i32, i32)> {
        let (material, settings) = (self.material(material).unwrap(), self.settings());
        let all = (0..settings.height as i32).flat_map(|y| (0..settings.width as i32).map(move |x| (x, y)));
        all.filter(|&(x, y)| self.cell(x, y) == material).collect()
    }
}

fn audit(world: &World) {
    for row in world.ledger() {
        assert_eq!(row.grid + row.bodies + row.flying + row.removed, row.added, "step {}: {row:?}", world.steps());
    }
    assert!(world.bodies().all(|body| (body.position() + body.velocity()).length().is_finite()));
}

/// A world with a floor of this material from row `top` down.
fn with_floor(width: u32, height: u32, material: &str, top: u32) -> World {
    let mut world = World::new(width, height).unwrap();
    world.put(material, Area::rect(0, top, width, height));
    world
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() }
}

fn weightless(width: u32, height: u32) -> World {
    let mut settings = sandcastle_engine::Settings::new(width, height);
    settings.gravity = 0.0;
    World::with_settings(settings, Default::default()).unwrap()
}
