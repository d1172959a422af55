//! Ordinary scenes that would be slow if some part cost what is there, and not what happens.

use std::hint::black_box;
use std::ops::Range;
use std::time::Duration;

use sandcastle_engine::{Action, Area, Body, Error, Hills, Materials, Settings, Timing, World};

use crate::plain_loop::{PlainLoop, noise};
use crate::report::{Outcome, Row, Target, fastest, ms, time};
use crate::tails::Run;

const STEPS: usize = 600;

type Scene = (&'static str, fn() -> Result<World, Error>);

/// 1,000 steel boxes drop to the floor and never sleep, in a world that has these rows filled.
fn boxes(material: &str, rows: Range<u32>) -> Result<World, Error> {
    let mut settings = Settings::new(600, 600);
    settings.sleep = false;
    let mut world = World::with_settings(settings, Materials::builtin())?;
    world.fill(Area::rect(0, rows.start, 600, rows.end - rows.start), world.material(material)?)?;
    for (column, row) in (0..1000).map(|number| (number / 25, number % 25)) {
        let place = Area::rect(20 + 14 * column + 3 * (row % 2), 20 + 16 * row, 10, 10);
        world.spawn(Body::new(place, world.material("steel")?).density(2.0))?;
    }
    Ok(world)
}

fn tunnel_in_a_vast_body() -> Result<World, Error> {
    let mut world = World::new(1200, 1100)?;
    world.fill(Area::rect(0, 1090, 1200, 10), world.material("bedrock")?)?;
    world.spawn(Body::new(Area::rect(100, 90, 1000, 1000), world.material("stone")?))?;
    for step in 0..STEPS as u32 {
        world.schedule(Action::dig(Area::disc(100 + step, 590, 8)), Timing::at(step.into()))?;
    }
    Ok(world)
}

fn packed_rafts() -> Result<World, Error> {
    let mut world = World::new(640, 360)?;
    world.fill(Area::rect(0, 128, 640, 232), world.material("water")?)?;
    for (column, row) in (0..31 * 4).map(|number| (number % 31, number / 31)) {
        world.spawn(Body::new(Area::rect(10 + 20 * column, 98 - 12 * row, 16, 8), world.material("wood")?))?;
    }
    Ok(world)
}

fn screen_of_smoke() -> Result<World, Error> {
    let mut world = World::new(640, 360)?;
    world.schedule(Action::pour(Area::rect(0, 0, 640, 360), world.material("smoke")?), Timing::at(0).every(60))?;
    Ok(world)
}

fn blast_with_no_room() -> Result<World, Error> {
    let mut world = World::new(640, 360)?;
    world.raise_hills(&Hills::new(world.material("earth")?))?;
    let flood = Action::pour(Area::rect(0, 0, 640, 360), world.material("water")?);
    world.schedule(flood, Timing::at(0).every(1).until(5))?;
    world.schedule(Action::blast([320.0, 300.0], 24.0), Timing::at(1))?;
    Ok(world)
}

fn drip_in_an_ocean() -> Result<World, Error> {
    let mut world = World::new(6464, 1600)?;
    let water = world.material("water")?;
    world.fill(Area::rect(0, 400, 6464, 1200), water)?;
    world.schedule(Action::pour(Area::rect(3000, 100, 4, 1), water), Timing::at(0).every(2))?;
    Ok(world)
}

/// The mean pass over the mixture of the `grid` workload.
fn pass_of_plain_loop() -> Duration {
    const PASSES: u32 = 200;
    let start = PlainLoop::new(&noise(1024, 1024), 1024);
    let mut passes = || {
        let mut grid = start.clone();
        time(|| (0..PASSES as usize).for_each(|number| black_box(&mut grid).pass(number)))
    };
    fastest(3, [&mut passes])[0] / PASSES
}

fn boxes_in_loose_matter() -> Outcome {
    let worlds = [boxes("air", 0..1)?, boxes("gravel", 0..2)?, boxes("water", 500..600)?];
    let [dry, dusty, wet] = Run::middle_of_rounds(worlds.each_ref(), STEPS, Run::mean).map(|run| run.mean());
    let row = |work: &str, step: Duration, most: f64| Row {
        work: work.into(),
        ours: ms(step),
        beside: format!("dry: {}", ms(dry)),
        ratio: step.div_duration_f64(dry),
        target: Target::AtMost(most),
    };
    Ok(vec![row("1,000 boxes under a little gravel, a step", dusty, 2.0), row("The same in water", wet, 5.0)])
}

pub fn ordinary_scenes() -> Outcome {
    const SCENES: [Scene; 5] = [
        ("A tunnel dug through a body of 1000×1000", tunnel_in_a_vast_body),
        ("124 rafts packed on a pool", packed_rafts),
        ("A screen of smoke, 640×360", screen_of_smoke),
        ("A blast with no room for its rubble", blast_with_no_room),
        ("A tap that drips into an ocean of 6464×1200", drip_in_an_ocean),
    ];
    let mut rows = boxes_in_loose_matter()?;
    let pass = pass_of_plain_loop();
    for (name, scene) in SCENES {
        let [run] = Run::middle_of_rounds([&scene()?], STEPS, Run::slowest_hundredth);
        rows.push(Row {
            work: format!("{name}: slowest 1% of steps"),
            ours: run.tail_and_mean(),
            beside: format!("a pass of our plain loop: {}", ms(pass)),
            ratio: run.slowest_hundredth().div_duration_f64(pass),
            target: Target::AtMost(1.0),
        });
    }
    Ok(rows)
}
