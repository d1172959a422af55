//! The slowest steps of a run, as they ran. The best time of each step over several runs would make a run that never
//! happened, and hide its tail.

use std::time::{Duration, Instant};

use sandcastle_engine::{Phase, World};

use crate::report::ms;

/// Odd, so that one run is in the middle.
const ROUNDS: usize = 5;

/// How long each phase of each step took, in one run on one thread.
pub struct Run(Vec<Vec<(Phase, Duration)>>);

impl Run {
    fn of(start: &World, steps: usize) -> Self {
        let mut world = start.clone();
        world.set_threads(1);
        let step = |_| {
            let (mut phases, mut clock) = (Vec::with_capacity(16), Instant::now());
            world.step_timed(|phase| {
                let now = Instant::now();
                phases.push((phase, now - std::mem::replace(&mut clock, now)));
            });
            phases
        };
        Self((0..steps).map(step).collect())
    }

    /// The worlds take turns, and each keeps the one whole run whose `figure` is the median.
    pub fn middle_of_rounds<const N: usize>(
        worlds: [&World; N],
        steps: usize,
        figure: fn(&Self) -> Duration,
    ) -> [Self; N] {
        let mut runs = worlds.map(|_| Vec::new());
        for _ in 0..ROUNDS {
            runs.iter_mut().zip(worlds).for_each(|(runs, world)| runs.push(Self::of(world, steps)));
        }
        runs.map(|mut runs| {
            runs.sort_by_key(figure);
            runs.swap_remove(ROUNDS / 2)
        })
    }

    pub fn phases(&self) -> impl Iterator<Item = Phase> {
        self.0[0].iter().map(|&(phase, _)| phase)
    }

    /// The same run, with only one phase counted.
    pub fn only(&self, wanted: Phase) -> Self {
        Self(self.0.iter().map(|step| step.iter().copied().filter(|&(phase, _)| phase == wanted).collect()).collect())
    }

    fn steps(&self) -> impl Iterator<Item = Duration> {
        self.0.iter().map(|phases| phases.iter().map(|&(_, took)| took).sum())
    }

    pub fn mean(&self) -> Duration {
        self.steps().sum::<Duration>() / self.0.len() as u32
    }

    /// The quickest of the slowest 1% of steps.
    pub fn slowest_hundredth(&self) -> Duration {
        let mut steps: Vec<Duration> = self.steps().collect();
        steps.sort_unstable();
        steps[steps.len() * 99 / 100]
    }

    pub fn slowest(&self) -> Duration {
        self.steps().max().unwrap_or_default()
    }

    pub fn tail_and_mean(&self) -> String {
        format!("{} (mean {}, worst {})", ms(self.slowest_hundredth()), ms(self.mean()), ms(self.slowest()))
    }
}
