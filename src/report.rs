//! The JSON report of a world, for the command line and the web page alike.

use std::collections::BTreeMap;

use sandcastle_engine::World;
use serde::Serialize;
use web_time::Instant;

const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Report<'a> {
    version: u32,
    pub steps: u64,
    pub hash: String,
    pub simd: &'static str,
    pub threads: usize,
    pub awake_chunks: usize,
    pub ledger: BTreeMap<&'a str, Account>,
    pub bodies: Vec<BodyRow>,
    pub joints: Vec<JointRow>,
    pub step_ms: StepSummary,
}

/// Where one material is, and how much of it has come and gone.
#[derive(Serialize)]
pub struct Account {
    pub symbol: char,
    pub kind: &'static str,
    pub grid: u64,
    pub bodies: u64,
    pub flying: u64,
    pub added: u64,
    pub removed: u64,
}

#[derive(Serialize)]
pub struct BodyRow {
    name: Option<String>,
    pixels: u32,
    position: [f32; 2],
    angle: f32,
    velocity: [f32; 2],
    spin: f32,
    pub asleep: bool,
}

#[derive(Serialize)]
pub struct JointRow {
    name: Option<String>,
    kind: &'static str,
    pub broken: bool,
    angle: f32,
    travel: f32,
    force: f32,
}

/// In milliseconds.
#[derive(Debug, PartialEq, Serialize)]
pub struct StepSummary {
    pub mean: f32,
    pub p99: f32,
    pub max: f32,
}

impl<'a> Report<'a> {
    pub fn new(world: &'a World, times: &StepTimes) -> Self {
        let bodies = world.bodies().map(|body| BodyRow {
            name: body.name().map(str::to_owned),
            pixels: body.pixels(),
            position: body.position().into(),
            angle: body.angle(),
            velocity: body.velocity().into(),
            spin: body.spin(),
            asleep: body.is_asleep(),
        });
        let joints = world.joints().filter_map(|id| world.joint(id));
        Self {
            version: VERSION,
            steps: world.steps(),
            hash: format!("{:016x}", world.hash()),
            simd: world.simd(),
            threads: world.threads(),
            awake_chunks: world.awake_chunks(),
            ledger: ledger(world),
            bodies: bodies.collect(),
            joints: joints
                .map(|joint| JointRow {
                    name: joint.name,
                    kind: joint.kind.name(),
                    broken: joint.broken,
                    angle: joint.angle,
                    travel: joint.travel,
                    force: joint.force,
                })
                .collect(),
            step_ms: times.summary(),
        }
    }

    /// On one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key of a report is text")
    }
}

/// Every material that has been in the world, by name.
pub fn ledger(world: &World) -> BTreeMap<&str, Account> {
    let accounts = world.ledger().into_iter().map(|row| {
        let material = world.materials().get(row.material);
        let (symbol, kind) = (material.symbol, material.kind.name());
        let (grid, bodies, flying, added, removed) = (row.grid, row.bodies, row.flying, row.added, row.removed);
        (material.name.as_str(), Account { symbol, kind, grid, bodies, flying, added, removed })
    });
    accounts.collect()
}

/// Steps a scene that has no folder, and so no pictures, and gives its report as JSON.
#[cfg(any(test, target_arch = "wasm32"))]
pub fn run_text(
    text: &str,
    steps: u64,
    materials: &sandcastle_engine::Materials,
) -> Result<String, sandcastle_engine::Error> {
    let no_pictures = |_: &str| Err(std::io::ErrorKind::Unsupported.into());
    let scene = sandcastle_engine::Scene::parse("scene", text.as_bytes(), materials, no_pictures)?;
    let (mut world, ..) = crate::siege::SavedSiege::build(&scene)?;
    let mut times = StepTimes::default();
    (0..steps).for_each(|_| times.time(|| world.step()));
    Ok(Report::new(&world, &times).to_json())
}

/// How long steps took. Its size does not grow with their number, so the 99th percentile is rounded up by up to 1%.
#[derive(Default)]
pub struct StepTimes {
    /// How many times there are of each size, by the leading bits of the float.
    counts: BTreeMap<u32, u64>,
    steps: u64,
    total_ms: f64,
    max_ms: f32,
}

impl StepTimes {
    /// Leaves 7 bits of the fraction.
    const DROPPED_BITS: u32 = 16;

    pub fn time<T>(&mut self, step: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = step();
        self.record(started.elapsed().as_secs_f32() * 1000.0);
        result
    }

    fn record(&mut self, ms: f32) {
        *self.counts.entry(ms.to_bits() >> Self::DROPPED_BITS).or_default() += 1;
        self.steps += 1;
        self.total_ms += f64::from(ms);
        self.max_ms = self.max_ms.max(ms);
    }

    /// All zero before the first step.
    pub fn summary(&self) -> StepSummary {
        let mut slower = 0;
        let size = self.counts.iter().rev().find(|&(_, &count)| {
            slower += count;
            slower > self.steps / 100
        });
        let p99 = size.map_or(0.0, |(&bits, _)| f32::from_bits((bits + 1) << Self::DROPPED_BITS).min(self.max_ms));
        let mean = (self.total_ms / self.steps.max(1) as f64) as f32;
        let [mean, p99, max] = [mean, p99, self.max_ms].map(|ms| (ms * 10_000.0).round() / 10_000.0);
        StepSummary { mean, p99, max }
    }
}

#[cfg(test)]
mod tests {
    use sandcastle_engine::Materials;

    use super::*;

    #[test]
    fn the_99th_percentile_leaves_out_the_slowest_hundredth() {
        let mut times = StepTimes::default();
        assert_eq!(times.summary(), StepSummary { mean: 0.0, p99: 0.0, max: 0.0 });
        (1..=200u8).for_each(|ms| times.record(f32::from(ms)));
        let StepSummary { mean, p99, max } = times.summary();
        assert_eq!((mean, max), (100.5, 200.0));
        assert!((198.0..=199.0).contains(&p99), "{p99}");
    }

    #[test]
    fn scene_text_gives_a_report() {
        let text = "version = 1\nsize = [16, 16]\nfill = [{ material = 'gravel', rect = [2, 2, 3, 4] }]";
        let report: serde_json::Value =
            serde_json::from_str(&run_text(text, 9, &Materials::builtin()).unwrap()).unwrap();
        assert_eq!((&report["steps"], &report["ledger"]["gravel"]["grid"]), (&9.into(), &12.into()));
    }
}
