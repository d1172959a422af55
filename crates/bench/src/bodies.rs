//! Craters beside Rapier, and what rigid bodies cost as their number grows.

use std::error::Error;

use stats_alloc::Region;

use crate::contenders::Contender::{self, Rapier, Sandcastle};
use crate::contenders::{Ours, race};
use crate::protocol::{Engine, Trial};
use crate::report::{Outcome, Row, Target};
use crate::{ALLOCATOR, trials};

pub const CRATER: &str = "A crater of radius 24 in 2048×1024 under 200 boxes";

/// How much longer a crater and the step after it take than the step before, on average. That is a small difference,
/// so the entries take many turns, and each step keeps its best time.
fn crater_microseconds<const N: usize>(entries: [(Contender, &Trial); N]) -> Result<[f64; N], Box<dyn Error>> {
    const ROUNDS: u32 = 15;
    let mut bests = entries.map(|(_, trial)| vec![f64::MAX; trial.steps]);
    for _ in 0..ROUNDS {
        for (best, (contender, trial)) in bests.iter_mut().zip(entries) {
            best.iter_mut().zip(contender.run(trial)?.step_seconds).for_each(|(best, new)| *best = best.min(new));
        }
    }
    Ok(std::array::from_fn(|entry| {
        let (seconds, craters) = (&bests[entry], &entries[entry].1.craters);
        let extra: f64 = craters.iter().map(|crater| seconds[crater.step] - seconds[crater.step - 1]).sum();
        1e6 * extra / craters.len() as f64
    }))
}

pub fn crater() -> Outcome {
    let (usual, large) = (trials::craters(2048, 1024), trials::craters(6464, 3264));
    let [ours, rapier, in_large] = crater_microseconds([(Sandcastle, &usual), (Rapier, &usual), (Sandcastle, &large)])?;
    Ok(vec![
        Row {
            work: CRATER.into(),
            ours: format!("{ours:.1} µs, with islands"),
            beside: format!("Rapier: {rapier:.1} µs, without"),
            ratio: rapier / ours,
            target: Target::AtLeast(2.0),
        },
        Row {
            work: "The same crater in a world 10 times the size".into(),
            ours: format!("{in_large:.1} µs"),
            beside: format!("Rapier in 2048×1024: {rapier:.1} µs"),
            ratio: rapier / in_large,
            target: Target::AtLeast(1.0),
        },
        Row {
            work: "Its cost against the usual world's".into(),
            ours: format!("{in_large:.1} µs"),
            beside: format!("2048×1024: {ours:.1} µs"),
            ratio: in_large / ours,
            target: Target::None,
        },
    ])
}

fn megabytes_held(trial: &Trial) -> Result<f64, sandcastle_engine::Error> {
    let region = Region::new(ALLOCATOR);
    let mut ours = Ours::new(trial)?;
    (0..60).for_each(|_| ours.step());
    Ok(crate::grid::bytes_held(&region) / 1e6)
}

fn allocations_once_steady(trial: &Trial) -> Result<Row, sandcastle_engine::Error> {
    let mut ours = Ours::new(trial)?;
    trial.run(&mut ours);
    let region = Region::new(ALLOCATOR);
    (0..200).for_each(|_| ours.step());
    let count = region.change().allocations + region.change().reallocations;
    let row = Row::alone("2,200 boxes in pyramids, allocations in 200 more steps", count.to_string());
    Ok(Row { ratio: count as f64, target: Target::AtMost(0.0), ..row })
}

pub fn ten_times_the_bodies() -> Outcome {
    let (many, few) = (trials::many_pyramids(20), trials::many_pyramids(2));
    let outcomes = race(3, [(Sandcastle, &many), (Sandcastle, &few)])?;
    let row = |what: &str, [many, few]: [f64; 2], unit: &str, most: f64| Row {
        work: format!("22,000 boxes in pyramids, {what}"),
        ours: format!("{many:.3} {unit}"),
        beside: format!("2,200: {few:.3} {unit}"),
        ratio: many / few,
        target: Target::AtMost(most),
    };
    Ok(vec![
        row("a step", outcomes.map(|outcome| outcome.mean_ms()), "ms", 13.0),
        row("memory", [megabytes_held(&many)?, megabytes_held(&few)?], "MB", 11.0),
        allocations_once_steady(&few)?,
    ])
}
