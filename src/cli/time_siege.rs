//! `sandcastle time-siege`, which is hidden: the siege's benchmark. The game is no library, so `crates/bench` runs this.

use std::hint::black_box;
use std::time::Instant;

use sandcastle_engine::World;

use super::{Outcome, output};
use crate::shell::app::{App, Event, Key};
use crate::shell::assets::Assets;
use crate::siege::{self, Battle, CAMPAIGN_LEVELS, Level, Origin, Player, Setup, Tuning};

/// Each battle is the same every time, so a frame's best time leaves out what else the machine was doing.
const ROUNDS: usize = 3;
/// The collapse after a king's fall is often the busiest part.
const AFTERMATH_STEPS: usize = 300;

/// Prints a table in milliseconds, with a row for each level.
pub fn main(assets: &Assets) -> Outcome {
    output::print("level     mean      p99      max  restart step_p99 snapshot  restore")?;
    for number in 1..=CAMPAIGN_LEVELS {
        let times = time_level(number, assets)?.into_iter().chain(time_rules(number, assets)?);
        output::print(&format!("{number:5}{}", times.map(|time| format!("{time:9.3}")).collect::<String>()))?;
    }
    Ok(())
}

fn time_level(number: u32, assets: &Assets) -> Outcome<[f64; 4]> {
    let (mut frames, mut restart) = (Vec::new(), f64::INFINITY);
    for _ in 0..ROUNDS {
        let mut app = siege::played_by_bots(Origin::Campaign(number), assets.clone())?;
        let mut times = Vec::new();
        while app.status()["over"] == false {
            times.push(time_frame(&mut app));
        }
        times.extend((0..AFTERMATH_STEPS).map(|_| time_frame(&mut app)));
        frames.resize(times.len(), f64::INFINITY);
        frames.iter_mut().zip(times).for_each(|(best, time)| *best = time.min(*best));
        app.event(Event::KeyDown(Key::Char('r')));
        restart = restart.min(time_frame(&mut app));
    }
    frames.sort_by(f64::total_cmp);
    let mean = frames.iter().sum::<f64>() / frames.len() as f64;
    Ok([mean, frames[frames.len() * 99 / 100], frames[frames.len() - 1], restart])
}

/// With no drawing: the slowest 1% of steps, and the slowest snapshot and restore of those taken once a second.
fn time_rules(number: u32, assets: &Assets) -> Outcome<[f64; 3]> {
    let setup = Setup { players: [Player::Bot; 2], ..Setup::default() };
    let start = Battle::new(&Level::campaign(number, assets)?, setup, Tuning::load(assets));
    let mut battles: [Battle; ROUNDS] = std::array::from_fn(|_| start.clone());
    let (mut steps, mut snapshot, mut restore) = (Vec::new(), 0.0_f64, 0.0_f64);
    let best =
        |work: &mut dyn FnMut(usize)| (0..ROUNDS).map(|round| time(|| work(round))).fold(f64::INFINITY, f64::min);
    while battles[0].outcome().is_none_or(|outcome| battles[0].steps() < outcome.steps + AFTERMATH_STEPS as u64) {
        steps.push(best(&mut |round| battles[round].step()));
        if steps.len() % 60 == 0 {
            let (world, mut bytes) = (battles[0].world(), Vec::new());
            snapshot = snapshot.max(best(&mut |_| bytes = world.snapshot()));
            World::restore(&bytes)?;
            restore = restore.max(best(&mut |_| drop(black_box(World::restore(&bytes)))));
        }
    }
    steps.sort_by(f64::total_cmp);
    Ok([steps[steps.len() * 99 / 100], snapshot, restore])
}

/// One step and one picture.
fn time_frame(app: &mut App) -> f64 {
    time(|| {
        app.step();
        black_box(app.draw());
    })
}

/// In milliseconds.
fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}
