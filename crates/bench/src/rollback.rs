//! What a game that rolls back pays beside its steps, with the same battle in a small world and in a large one.

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::Duration;

use sandcastle_engine::{Action, Area, Body, Checkpoint, Edges, Error, Materials, Settings, Timing, World};
use stats_alloc::Region;

use crate::ALLOCATOR;
use crate::report::{Outcome, Row, Target, ms, time};

const STEPS: usize = 720;
/// How far it rolls back, and how many checkpoints it keeps.
const DEPTH: usize = 8;
const KEPT: usize = 60;

/// Two castles of 60 blocks on earth that fills half of the world, and a lake between them. Each side throws a stone
/// every second, and a bomb goes off every two. Ground and walls collapse under load.
fn battle(width: u32, height: u32) -> Result<World, Error> {
    let mut settings = Settings::new(width, height);
    (settings.edges, settings.collapse) = (Edges::Sky, true);
    let mut world = World::with_settings(settings, Materials::builtin())?;
    world.set_threads(1);
    let (middle, ground) = (width as i32 / 2, height as i32 / 2);
    world.fill(Area::rect(0, ground, width, height), world.material("earth")?)?;
    world.fill(Area::rect(middle - 120, ground, 240, 8), world.material("air")?)?;
    world.fill(Area::rect(middle - 120, ground + 8, 240, 50), world.material("water")?)?;
    world.spawn(Body::new(Area::rect(middle - 20, ground, 40, 8), world.material("wood")?))?;
    for side in [-1, 1] {
        let keep = middle + side * 260;
        for (column, course) in (0..60).map(|block| (block % 6, block / 6)) {
            let material = world.material(if course % 3 == 2 { "wood" } else { "stone" })?;
            let block = Area::rect(keep - 52 + 16 * column + 8 * (course % 2), ground - 10 * (course + 1), 16, 10);
            world.spawn(Body::new(block, material))?;
        }
        for shot in 0..STEPS as i32 / 60 {
            let step = (60 * shot + 15 * (1 + side)) as u64;
            let stone = Body::new(Area::disc(keep, ground - 140, 7), world.material("stone")?);
            let speed = (-side * (180 + shot * 113 % 220)) as f32;
            world.schedule(Action::spawn(stone.velocity(speed, -40.0)), Timing::at(step))?;
            if shot % 4 == 1 + side {
                let centre = [(keep - 80 + shot * 53 % 160) as f32, (ground - shot * 29 % 40) as f32];
                world.schedule(Action::blast(centre, 20.0), Timing::at(step + 10))?;
            }
        }
    }
    Ok(world)
}

fn bytes_held(region: &Region<'_, std::alloc::System>) -> f64 {
    region.change().bytes_allocated as f64 - region.change().bytes_deallocated as f64
}

/// The mean times of 8 bare steps and of the same steps rolled back. The two take turns through the whole battle.
fn time_rollbacks(start: &World) -> [Duration; 2] {
    let (mut bare, mut world, mut times) = (start.clone(), start.clone(), [Duration::ZERO; 2]);
    let mut kept = VecDeque::from([world.checkpoint()]);
    let play = |world: &mut World, kept: &mut VecDeque<Checkpoint>| {
        for _ in 0..DEPTH {
            world.step();
            black_box(world.hash());
            kept.push_back(world.checkpoint());
        }
    };
    for _ in 0..STEPS / DEPTH {
        play(&mut world, &mut kept);
        times[0] += time(|| (0..DEPTH).for_each(|_| bare.step()));
        times[1] += time(|| {
            kept.truncate(1);
            world.rewind(&kept[0]);
            play(&mut world, &mut kept);
        });
        kept.drain(..DEPTH);
    }
    assert_eq!(bare.hash(), world.hash(), "rolling back changed the battle");
    times.map(|total| total / (STEPS / DEPTH) as u32)
}

pub fn costs() -> Outcome {
    let mut rows = Vec::new();
    for (width, height) in [(1024, 512), (8192, 2048)] {
        let [bare, rolled] = time_rollbacks(&battle(width, height)?);
        rows.push(Row {
            work: format!(
                "A battle in {width}×{height}: rewinding 8 steps and playing them with checkpoints and hashes"
            ),
            ours: ms(rolled),
            beside: format!("the bare steps: {}", ms(bare)),
            ratio: rolled.div_duration_f64(bare),
            target: Target::AtMost(2.0),
        });
    }
    let region = Region::new(ALLOCATOR);
    let mut world = battle(8192, 2048)?;
    let (alone, mut kept, mut most) = (bytes_held(&region), VecDeque::new(), 0.0_f64);
    for _ in 0..STEPS {
        world.step();
        kept.truncate(KEPT - 1);
        kept.push_front(world.checkpoint());
        most = most.max(bytes_held(&region) - alone);
    }
    rows.push(Row {
        work: format!("The most memory that its last {KEPT} checkpoints add in 8192×2048"),
        ours: format!("{:.1} MB", most / 1e6),
        beside: format!("the world: {:.1} MB", alone / 1e6),
        ratio: most / alone,
        target: Target::AtMost(2.0),
    });
    Ok(rows)
}
