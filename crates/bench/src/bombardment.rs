//! Everything at once: castles, water and fire under a rain of stones and bombs.

use std::time::Duration;

use sandcastle_engine::{Action, Area, Body, Edges, Error, Materials, Settings, Timing, World};
use stats_alloc::Region;

use crate::ALLOCATOR;
use crate::report::{Outcome, Row, Target, ms};
use crate::tails::Run;

const STEPS: usize = 1800;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const GROUND: i32 = 400;
const CASTLES: [i32; 5] = [160, 560, 960, 1360, 1760];

/// Five castles of 100 blocks, each with wooden floors and a moat.
fn castles() -> Result<World, Error> {
    let mut settings = Settings::new(2048, 512);
    settings.edges = Edges::Sky;
    let mut world = World::with_settings(settings, Materials::builtin())?;
    world.set_threads(1);
    world.fill(Area::rect(0, GROUND, 2048, 100), world.material("earth")?)?;
    world.fill(Area::rect(0, 500, 2048, 12), world.material("bedrock")?)?;
    for left in CASTLES {
        world.fill(Area::rect(left - 140, GROUND, 120, 8), world.material("air")?)?;
        world.fill(Area::rect(left - 140, GROUND + 8, 120, 40), world.material("water")?)?;
        for (column, course) in (0..100).map(|block| (block % 10, block / 10)) {
            let material = world.material(if course % 3 == 2 { "wood" } else { "stone" })?;
            let block = Area::rect(left + 16 * column + 8 * (course % 2), GROUND - 10 * (course + 1), 16, 10);
            world.spawn(Body::new(block, material))?;
        }
    }
    Ok(world)
}

/// Three stones and one bomb a second, and a fire at each castle.
fn bombardment() -> Result<World, Error> {
    let mut world = castles()?;
    for (index, left) in (0..).zip(CASTLES) {
        let fire = Action::pour(Area::rect(left - 4, GROUND - 64, 12, 44), world.material("fire")?);
        world.schedule(fire, Timing::at(120 * index).every(5).until(120 * index + 60))?;
    }
    for shot in 0..STEPS as i32 / 20 {
        let (left, step) = (CASTLES[shot as usize % CASTLES.len()], 20 * shot as u64);
        let stone = Body::new(Area::disc(left - 130, 200 + shot * 37 % 120, 7), world.material("stone")?);
        world.schedule(Action::spawn(stone.velocity((60 + shot * 113 % 400) as f32, 60.0)), Timing::at(step))?;
        if shot % 3 == 0 {
            let centre = [(left - 40 + shot * 53 % 200) as f32, (GROUND - shot * 29 % 40) as f32];
            world.schedule(Action::blast(centre, 20.0), Timing::at(step + 10))?;
        }
    }
    Ok(world)
}

pub fn within_a_frame() -> Outcome {
    let [run] = Run::middle_of_rounds([&bombardment()?], STEPS, Run::slowest_hundredth);
    for phase in run.phases() {
        eprintln!("  {:9} slowest 1% {}", format!("{phase:?}"), run.only(phase).tail_and_mean());
    }
    Ok(vec![Row {
        work: "Bombardment of 500 bodies in 2048×512, with water and fire: slowest 1% of steps".into(),
        ours: run.tail_and_mean(),
        beside: format!("a frame: {}", ms(FRAME)),
        ratio: run.slowest_hundredth().div_duration_f64(FRAME),
        target: Target::AtMost(0.125),
    }])
}

/// The castles kept awake, with rafts in the moats, and gravel that pours over one of them and is dug away below.
pub fn allocations_once_steady() -> Outcome {
    const COUNTED: usize = 300;
    let mut world = castles()?;
    for left in CASTLES {
        world.spawn(Body::new(Area::rect(left - 100, GROUND, 40, 8), world.material("wood")?))?;
    }
    let gravel = Action::pour(Area::rect(CASTLES[0] + 166, 200, 2, 1), world.material("gravel")?);
    world.schedule(gravel, Timing::at(0).every(1))?;
    world.schedule(Action::dig(Area::rect(CASTLES[0] + 170, GROUND - 20, 40, 20)), Timing::at(0).every(1))?;
    let mut bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
    let mut run = |steps: usize| {
        let region = Region::new(ALLOCATOR);
        for _ in 0..steps {
            bodies.retain(|&id| world.apply_force(id, [0.0, 0.0], [0.0, 0.0]).is_ok());
            world.step();
        }
        region.change().allocations + region.change().reallocations
    };
    run(STEPS);
    let allocations = run(COUNTED);
    Ok(vec![Row {
        work: "The same castles kept awake, with rafts and a spout of gravel: allocations".into(),
        ours: allocations.to_string(),
        beside: format!("{COUNTED} steps"),
        ratio: allocations as f64 / COUNTED as f64,
        target: Target::AtMost(0.0),
    }])
}
