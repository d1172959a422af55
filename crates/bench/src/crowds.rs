//! Thousands of rigid bodies, beside Box2D and Rapier on the same number of threads.

use std::error::Error;

use crate::contenders::Contender::{self, Box2d, Rapier, Sandcastle};
use crate::protocol::{self, PIXELS_PER_METRE, Trial};
use crate::report::{Outcome, Row, Target};
use crate::trials;

const PEERS: [Contender; 2] = [Box2d, Rapier];
/// How the rows that sum up Box2D's scenes begin.
pub const SUMMARY: &str = "Box2D's five scenes";

fn on(threads: usize) -> &'static str {
    if threads == 1 { "1 thread" } else { "2 threads" }
}

/// Sink and drift are the farthest that any body went up or down, and sideways, in metres.
fn figures(outcome: &protocol::Outcome, should_stand: bool) -> String {
    let most = |axis: usize| outcome.shifts.iter().map(|shift| shift[axis].abs()).fold(0.0, f32::max);
    let [drift, sink] = [0, 1].map(|axis| most(axis) / PIXELS_PER_METRE);
    let quality = if should_stand { format!(", sink {sink:.3}, drift {drift:.3}") } else { String::new() };
    format!("{:.2} ms{quality}", outcome.mean_ms())
}

/// A row for each peer.
fn beside_peers(name: &str, trial: &Trial, threads: usize) -> Result<[Row; 2], Box<dyn Error>> {
    let trial = &Trial { threads, ..trial.clone() };
    let (ours, theirs) = (Sandcastle.run(trial)?, [PEERS[0].run(trial)?, PEERS[1].run(trial)?]);
    Ok([0, 1].map(|peer| Row {
        work: format!("{name}, {}", on(threads)),
        ours: figures(&ours, trial.should_stand),
        beside: format!("{}: {}", PEERS[peer].name(), figures(&theirs[peer], trial.should_stand)),
        ratio: theirs[peer].mean_ms() / ours.mean_ms(),
        target: Target::AtLeast(1.0),
    }))
}

pub fn box2d_scenes() -> Outcome {
    let scenes = [
        ("Large pyramid", trials::large_pyramid()),
        ("Many pyramids", trials::many_pyramids(20)),
        ("Joint grid", trials::joint_grid()),
        ("Smash", trials::smash()),
        ("Tumbler", trials::tumbler()),
    ];
    let (mut summaries, mut rows) = (Vec::new(), Vec::new());
    for (threads, target) in [(1, 1.5), (2, 1.3)] {
        let results = scenes.iter().map(|(name, trial)| beside_peers(name, trial, threads));
        let results = results.collect::<Result<Vec<_>, _>>()?;
        for (peer, target) in [(0, target), (1, 1.0)] {
            let ratios = results.iter().map(|rows| rows[peer].ratio);
            let mean = ratios.clone().product::<f64>().powf(1.0 / scenes.len() as f64);
            let (worst, (name, _)) = ratios.zip(&scenes).min_by(|a, b| a.0.total_cmp(&b.0)).ok_or("no scenes")?;
            let row = |what: &str, ratio: f64, least: f64| Row {
                work: format!("{SUMMARY}, {}: {what}", on(threads)),
                ours: String::new(),
                beside: PEERS[peer].name().into(),
                ratio,
                target: Target::AtLeast(least),
            };
            summaries.push(row("geometric mean", mean, target));
            summaries.push(row(&format!("the worst ({})", name.to_lowercase()), worst, 1.0));
        }
        rows.extend(results.into_iter().flatten());
    }
    summaries.extend(rows);
    Ok(summaries)
}

/// Scenes of the same kinds that are not Box2D's.
pub fn other_scenes() -> Outcome {
    let mut rows = Vec::new();
    for (name, trial) in [("Polygons falling into a pit", trials::pit()), ("Compounds in a drum", trials::compounds())]
    {
        for threads in [1, 2] {
            rows.extend(beside_peers(name, &trial, threads)?);
        }
    }
    Ok(rows)
}
