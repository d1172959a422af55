//! What collapse under load costs: at rest, for a crater, and in the worst step of a cave-in.

use std::time::{Duration, Instant};

use sandcastle_engine::{Action, Area, Error, Hills, Material, Materials, Phase, Settings, Timing, World};

use crate::report::{Outcome, Row, Target, ms};
use crate::tails::Run;

/// The world is deterministic, so each step's best time over a few runs is its time without the machine's noise.
const ROUNDS: usize = 5;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// Enough for a new world's jobs to be done.
const SETTLING_STEPS: usize = 300;
const CRATERS: u32 = 60;
const STEPS_FOR_A_CRATER: u32 = 60;

fn empty(width: u32, height: u32, collapse: bool) -> Result<World, Error> {
    let mut settings = Settings::new(width, height);
    settings.collapse = collapse;
    let mut world = World::with_settings(settings, Materials::builtin())?;
    world.set_threads(1);
    Ok(world)
}

fn settled(mut world: World) -> World {
    (0..SETTLING_STEPS).for_each(|_| world.step());
    world
}

fn hills(collapse: bool) -> Result<World, Error> {
    let mut world = empty(2048, 512, collapse)?;
    world.raise_hills(&Hills::new(world.material("earth")?))?;
    Ok(settled(world))
}

/// The best time of each step, and of its phase of stress. It serves for means, and never for tails.
fn time_steps(start: &World, steps: u32) -> Vec<[Duration; 2]> {
    let mut best = vec![[Duration::MAX; 2]; steps as usize];
    for _ in 0..ROUNDS {
        let mut world = start.clone();
        for [whole, stress] in &mut best {
            let began = Instant::now();
            let mut last = Duration::ZERO;
            world.step_timed(|phase| {
                let now = began.elapsed();
                if phase == Phase::Stress {
                    *stress = (now - last).min(*stress);
                }
                last = now;
            });
            *whole = last.min(*whole);
        }
    }
    best
}

fn totals(steps: &[[Duration; 2]]) -> [Duration; 2] {
    [0, 1].map(|part| steps.iter().map(|times| times[part]).sum())
}

fn at_rest() -> Result<Row, Error> {
    const STEPS: u32 = 1000;
    let ([with, _], [without, _]) =
        (totals(&time_steps(&hills(true)?, STEPS)), totals(&time_steps(&hills(false)?, STEPS)));
    Ok(Row {
        work: "Hills of 2048×512 at rest, with collapse: 1,000 steps".into(),
        ours: ms(with),
        beside: format!("without: {}", ms(without)),
        ratio: with.div_duration_f64(without),
        target: Target::None,
    })
}

/// Blasts of 12 to 31 pixels, centred on the surface or up to 21 pixels under it. The time is of whole steps, so it
/// includes the fall of any lip that breaks off.
fn craters(collapse: bool) -> Result<[Duration; 2], Error> {
    let mut world = hills(collapse)?;
    for crater in 0..CRATERS {
        let x = 40 + (crater * 613 % 1968) as i32;
        let surface = (0..512).find(|&y| world.cell(x, y) != Material::AIR).unwrap_or(0);
        let centre = [x as f32, (surface + crater as i32 % 4 * 7) as f32];
        let step = world.steps() + u64::from(crater * STEPS_FOR_A_CRATER);
        world.schedule(Action::blast(centre, (12 + crater * 7 % 20) as f32), Timing::at(step))?;
    }
    Ok(totals(&time_steps(&world, CRATERS * STEPS_FOR_A_CRATER)).map(|total| total / CRATERS))
}

fn for_a_crater() -> Result<Row, Error> {
    let ([with, of_stress], [without, _]) = (craters(true)?, craters(false)?);
    let more = with.saturating_sub(without);
    Ok(Row {
        work: "A crater in those hills, and the second after it: mean time that collapse adds".into(),
        ours: format!("{} (stress {}; without {})", ms(more), ms(of_stress), ms(without)),
        beside: format!("a millisecond: {}", ms(Duration::from_millis(1))),
        ratio: more.div_duration_f64(Duration::from_millis(1)),
        target: Target::AtMost(1.0),
    })
}

fn cave_in() -> Result<Row, Error> {
    let mut world = empty(1400, 256, true)?;
    world.fill(Area::rect(0, 16, 1400, 240), world.material("earth")?)?;
    let mut world = settled(world);
    world.dig(Area::rect(600, 180, 200, 32))?;
    let [run] = Run::middle_of_rounds([&world], 900, Run::slowest);
    let (slowest, of_stress) = (run.slowest(), run.only(Phase::Stress).slowest());
    Ok(Row {
        work: "Cave-in of a gallery 200 px wide under 164 px of earth: slowest step".into(),
        ours: format!("{} (stress at most {})", ms(slowest), ms(of_stress)),
        beside: format!("a frame: {}", ms(FRAME)),
        ratio: slowest.div_duration_f64(FRAME),
        target: Target::AtMost(0.25),
    })
}

pub fn costs() -> Outcome {
    Ok(vec![at_rest()?, for_a_crater()?, cave_in()?])
}
