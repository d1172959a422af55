//! One step of the grid.

use fearless_simd::Level;

use crate::base::cell::Cell;
use crate::base::settings::{Edges, Simd};
use crate::grid::motion::kernel::level_of;
use crate::grid::motion::lanes::with_lanes;
use crate::grid::motion::reference::may_enter;
use crate::grid::motion::strip::{Passes, Planes, STRIP_WORDS};
use crate::grid::storage::{Grid, GridEvents};
use crate::materials::Ledger;
use crate::materials::Materials;

/// What every part of a step works with.
pub(super) struct Step<'a> {
    pub number: u64,
    pub materials: &'a Materials,
    pub ledger: &'a mut Ledger,
    pub events: &'a mut GridEvents,
}

impl Grid {
    /// Moves every awake cell, lets it react, and levels the pools that were disturbed.
    pub fn step(
        &mut self,
        materials: &Materials,
        ledger: &mut Ledger,
        number: u64,
        simd: Simd,
        threads: usize,
        events: &mut GridEvents,
    ) {
        self.step_on(level_of(simd), threads, &mut Step { number, materials, ledger, events });
    }

    pub(super) fn step_on(&mut self, level: Option<Level>, threads: usize, step: &mut Step<'_>) {
        if self.awake_chunks().is_empty() {
            return;
        }
        self.wake_across_seams();
        self.run_passes(level, threads, step);
        self.slide_across_seams(step.ledger);
        self.cave_in_shafts(step.number);
        with_lanes!(level, lanes => self.react(lanes, step));
        self.move_clinging(step);
        with_lanes!(level, lanes => self.level_pools(lanes, step));
        self.spill_over_sides(step.ledger);
        self.list_awake_chunks();
    }

    fn wake_across_seams(&mut self) {
        for index in 1..self.strips.len() {
            let Some([left, right]) = self.strips[index - 1..].first_chunk_mut() else { continue };
            for y in left.stirred.rows.clone() {
                if left.stirred.words[y] >> (STRIP_WORDS + 1) & 1 != 0 {
                    right.stirred.mark(y, 1 << 1);
                }
            }
            for y in right.stirred.rows.clone() {
                if right.stirred.words[y] & 1 != 0 {
                    left.stirred.mark(y, 1 << STRIP_WORDS);
                }
            }
        }
    }

    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    fn run_passes(&mut self, level: Option<Level>, threads: usize, step: &Step<'_>) {
        let passes = Passes {
            count: self.settings.sand_passes as usize,
            height: self.settings.height as usize,
            is_open: self.settings.edges == Edges::Open,
            seed: self.settings.seed,
            step: step.number,
            watched: &step.materials.chemistry().watched,
        };
        #[cfg(feature = "threads")]
        if self.run_passes_on_threads(level, threads, &passes) {
            return;
        }
        let stride = self.materials.stride();
        let mut planes = Planes { materials: self.materials.words_mut(), extras: self.extras.words_mut(), stride };
        for strip in &mut self.strips {
            with_lanes!(level, lanes => strip.run(lanes, &mut planes, &passes));
        }
    }

    fn slide_across_seams(&mut self, ledger: &mut Ledger) {
        for strip in 0..self.strips.len() {
            for index in 0..self.strips[strip].at_seam.len() {
                let (x, y, direction) = self.strips[strip].at_seam[index];
                let byte = |x: i32, y: i32| self.get_or_wall(x, y).material.byte();
                if may_enter(byte(x, y), Some(byte(x + direction, y)), byte(x + direction, y + 1), false) {
                    self.swap((x, y), (x + direction, y + 1));
                }
            }
            for &material in &self.strips[strip].lost {
                ledger.remove(material, 1);
            }
        }
    }

    /// In an open world, what comes to rest in the first or last column slides out.
    fn spill_over_sides(&mut self, ledger: &mut Ledger) {
        if self.settings.edges != Edges::Open {
            return;
        }
        for (strip, x) in [(0, 0), (self.strips.len() - 1, self.settings.width as i32 - 1)] {
            let rows = self.strips[strip].stirred.rows.clone();
            for y in rows.start as i32..rows.end as i32 {
                let material = self.material(x, y);
                if material.falls() && !material.sinks_in(self.material(x, y + 1)) {
                    self.put(x, y, Cell::AIR);
                    ledger.remove(material, 1);
                }
            }
        }
    }
}
