//! The grid: its speed beside a plain loop, on two threads, and as the world grows.

use std::hint::black_box;
use std::time::Duration;

use sandcastle_engine::{Area, Error, Materials, Settings, Timing, World};
use stats_alloc::Region;

use crate::ALLOCATOR;
use crate::plain_loop::{GRAVEL, PlainLoop, WATER, noise};
use crate::report::{Outcome, Row, Target, fastest, ms, time};

fn noisy_world(width: u32, height: u32, passes: u32) -> Result<World, Error> {
    let mut settings = Settings::new(width, height);
    settings.sand_passes = passes;
    let mut world = World::with_settings(settings, Materials::builtin())?;
    let cells = noise(width, height);
    for (name, code) in [("gravel", GRAVEL), ("water", WATER)] {
        let mask = cells.iter().map(|&cell| cell == code).collect();
        world.fill(Area::mask(0, 0, width as usize, mask), world.material(name)?)?;
    }
    world.set_threads(1);
    Ok(world)
}

fn time_steps(world: &mut World, steps: u32) -> Duration {
    time(|| (0..steps).for_each(|_| world.step()))
}

/// How long each step took, in each round.
struct StepTimes(Vec<[Duration; Self::STEPS]>);

impl StepTimes {
    const STEPS: usize = 67;

    /// The worlds take turns, each from its start and on its number of threads.
    fn race<const N: usize>(rounds: u32, entries: [(&World, usize); N]) -> [Self; N] {
        let mut times = entries.map(|_| Self(Vec::new()));
        for _ in 0..rounds {
            for (Self(runs), (start, threads)) in times.iter_mut().zip(entries) {
                let mut world = start.clone();
                world.set_threads(threads);
                runs.push(std::array::from_fn(|_| time_steps(&mut world, 1)));
            }
        }
        times
    }

    /// The mean of each step's best time. A step does the same work in every round, so what is more is the machine's.
    fn undisturbed(&self) -> Duration {
        let best = |step: usize| self.0.iter().map(|run| run[step]).min();
        (0..Self::STEPS).filter_map(best).sum::<Duration>() / Self::STEPS as u32
    }

    fn mean(&self) -> Duration {
        self.0.as_flattened().iter().sum::<Duration>() / self.0.as_flattened().len() as u32
    }
}

/// Every step levels and reacts, so one pass a step is our worst case.
pub fn beside_plain_loop() -> Outcome {
    const SIDE: u32 = 1024;
    const PASSES: u32 = 200;
    let world = noisy_world(SIDE, SIDE, 1)?;
    let start = PlainLoop::new(&noise(SIDE, SIDE), SIDE as usize);
    let mut plain = || {
        let mut grid = start.clone();
        time(|| (0..PASSES as usize).for_each(|number| black_box(&mut grid).pass(number)))
    };
    let [ours, plain] = fastest(5, [&mut || time_steps(&mut world.clone(), PASSES), &mut plain]);
    Ok(vec![Row {
        work: format!("1024×1024, half gravel and water, 200 steps of 1 pass, {}", world.simd()),
        ours: ms(ours),
        beside: format!("plain loop: {}", ms(plain)),
        ratio: plain.div_duration_f64(ours),
        target: Target::AtLeast(8.0),
    }])
}

pub fn on_two_threads() -> Outcome {
    let world = noisy_world(4096, 4096, 3)?;
    let times = StepTimes::race(20, [(&world, 2), (&world, 1)]);
    let row = |work: &str, figure: fn(&StepTimes) -> Duration, target: Target| {
        let [two, one] = times.each_ref().map(figure);
        let beside = format!("1 thread: {}", ms(one));
        Row { work: work.into(), ours: ms(two), beside, ratio: one.div_duration_f64(two), target }
    };
    Ok(vec![
        row("The same at 4096×4096, a step of 3 passes on 2 threads", StepTimes::undisturbed, Target::AtLeast(1.6)),
        row("Its mean over all rounds, whatever else the machine did", StepTimes::mean, Target::None),
    ])
}

pub fn ten_times_the_cells() -> Outcome {
    let (large, small) = (noisy_world(10_240, 1024, 3)?, noisy_world(1024, 1024, 3)?);
    let [large_step, small_step] = StepTimes::race(10, [(&large, 1), (&small, 1)]).map(|times| times.undisturbed());
    let bytes = |world: &World| {
        let region = Region::new(ALLOCATOR);
        let mut world = world.clone();
        time_steps(&mut world, StepTimes::STEPS as u32);
        bytes_held(&region)
    };
    let (large_bytes, small_bytes) = (bytes(&large), bytes(&small));
    Ok(vec![
        Row {
            work: "10 times the moving cells, a step".into(),
            ours: ms(large_step),
            beside: format!("1024×1024: {}", ms(small_step)),
            ratio: large_step.div_duration_f64(small_step),
            target: Target::AtMost(13.0),
        },
        Row {
            work: "10 times the moving cells, memory".into(),
            ours: format!("{:.1} MB", large_bytes / 1e6),
            beside: format!("1024×1024: {:.1} MB", small_bytes / 1e6),
            ratio: large_bytes / small_bytes,
            target: Target::AtMost(11.0),
        },
    ])
}

pub fn bytes_held(region: &Region<'_, std::alloc::System>) -> f64 {
    let change = region.change();
    change.bytes_allocated as f64 - change.bytes_deallocated as f64
}

/// The lower half is water on gravel on earth, all asleep. Gravel pours from 400 rows above a slab that lies on top.
fn spout(side: u32) -> Result<World, Error> {
    let mut world = World::new(side, side)?;
    for (name, top) in [("water", side / 2), ("gravel", side * 5 / 8), ("earth", side * 3 / 4)] {
        world.fill(Area::rect(0, top, side, side - top), world.material(name)?)?;
    }
    world.fill(Area::rect(0, side / 2, side, 32), world.material("stone")?)?;
    time_steps(&mut world, 3);
    let spout = Area::rect(side / 2 - 100, side / 2 - 400, 8, 1);
    world.schedule(sandcastle_engine::Action::pour(spout, world.material("gravel")?), Timing::at(3).every(1))?;
    time_steps(&mut world, 600);
    Ok(world)
}

pub fn spout_in_a_still_world() -> Outcome {
    const STEPS: u32 = 200;
    let region = Region::new(ALLOCATOR);
    let mut large = spout(8192)?;
    let bytes_a_cell = bytes_held(&region) / (8192.0 * 8192.0);
    let mut small = spout(1024)?;
    let [large_step, small_step] =
        fastest(9, [&mut || time_steps(&mut large, STEPS) / STEPS, &mut || time_steps(&mut small, STEPS) / STEPS]);
    Ok(vec![
        Row {
            work: "One spout in a still 8192×8192 world, a step".into(),
            ours: ms(large_step),
            beside: format!("1024×1024: {}", ms(small_step)),
            ratio: large_step.div_duration_f64(small_step),
            target: Target::AtMost(2.0),
        },
        Row {
            ratio: bytes_a_cell,
            target: Target::AtMost(4.0),
            ..Row::alone("Its memory", format!("{bytes_a_cell:.2} bytes a cell"))
        },
    ])
}

/// Water 256 deep, asleep, with one cell about to fall into its middle.
fn ocean(width: u32) -> Result<World, Error> {
    let mut world = World::new(width, 320)?;
    let water = world.material("water")?;
    world.fill(Area::rect(0, 64, width, 256), water)?;
    time_steps(&mut world, 3);
    world.fill(Area::rect(width / 2, 32, 1, 1), water)?;
    Ok(world)
}

pub fn drip_in_an_ocean() -> Outcome {
    const STEPS: u32 = 120;
    let (wide, narrow) = (ocean(16_384)?, ocean(1024)?);
    let step = |world: &World| {
        let mut world = world.clone();
        // A copy makes its scratch in its first step.
        world.step();
        time_steps(&mut world, STEPS) / STEPS
    };
    let [wide_step, narrow_step] = fastest(9, [&mut || step(&wide), &mut || step(&narrow)]);
    Ok(vec![Row {
        work: "One drip in an ocean 16,384 wide, a step".into(),
        ours: ms(wide_step),
        beside: format!("1,024 wide: {}", ms(narrow_step)),
        ratio: wide_step.div_duration_f64(narrow_step),
        target: Target::AtMost(2.0),
    }])
}
