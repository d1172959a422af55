//! What makes a liquid look alive on its way to its level: waves, splashes, waterfalls and jets.
//!
//! All of it is left to chance and takes cells downhill, so levelling alone decides when a pool may sleep.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::levelling::{ADVANCE, Levelling, Pool, Top};
use crate::base::cell::{Cell, Material};
use crate::base::math::Vec2;
use crate::base::random::Random;
use crate::grid::step::{GridStep, Spray};

/// The most columns that a cell runs along the surface in a step. Short runs are likelier, which rounds a wave off.
const LONGEST_RUN: u32 = 56;
/// A run that ends this many rows lower is always made, and a flatter one less often, so flow follows slope.
const SURE_DROP: u32 = 18;
/// Runs that each column of water tries in a step.
const TRIES: f32 = 4.0;
/// Rows of liquid that it takes to throw a drop, in a splash or a jet.
const LEAST_HEAD: i32 = 10;
/// Rows. A taller stream splashes no higher, so that a cup keeps what is poured into it.
const MOST_SPLASH_HEAD: i32 = 60;
/// One in this many of the cells that come down a sheer face splashes.
const CELLS_FOR_A_SPLASH: u32 = 4;
/// Rows. Liquid spurts from a gap up to this high, and only pours from a higher one.
const WIDEST_NOZZLE: i32 = 12;

/// Where a run along the surface ends.
enum Landing {
    Surface(i32, i32),
    /// In the air, just past a ledge.
    Brink(i32, i32),
}

impl Levelling<'_> {
    /// Runs cells from the tops of columns down the surface, so that a heap of liquid spreads as a wave.
    pub(in crate::grid) fn surge(&mut self, pool: &Pool, tops: &mut [Top], step: &mut GridStep<'_>) {
        for Reverse((y, x)) in tops.iter_mut().filter(|Reverse((y, _))| y + 1 < pool.lowest) {
            let mut random = Random::at(self.grid.settings.seed.wrapping_add(1), step.number, *x, *y);
            for _ in 0..(TRIES * pool.flow + random.between(0.0, 1.0)) as u32 {
                if !self.grid.material(*x, *y - 1).is_airy() || !self.may_take(*x, *y, pool.liquid) {
                    break;
                }
                *y += i32::from(self.try_run((*x, *y), pool.liquid, &mut random, step));
            }
        }
    }

    /// Returns whether the cell left.
    fn try_run(&mut self, (x, y): (i32, i32), liquid: Material, random: &mut Random, step: &mut GridStep<'_>) -> bool {
        let longest = 1 + random.below(LONGEST_RUN);
        let (columns, goal) = (1 + random.below(longest) as i32, y + 1 + random.below(SURE_DROP) as i32);
        let first = random.below(2) as i32 * 2 - 1;
        // A look at where the run would end saves most runs. Shallow liquid runs less.
        let is_lower = |side: &i32| self.grid.material(x + side * columns, goal) != liquid;
        let Some(side) = [first, -first].into_iter().find(is_lower).filter(|_| self.grid.material(x, goal) == liquid)
        else {
            return false;
        };
        let throws = self.grid.settings.gravity > 0.0;
        match self.run_along_surface((x, y), side, columns, liquid) {
            Landing::Brink(to_x, to_y) if to_y > y && throws => {
                let velocity = Vec2::new(side as f32 * random.between(10.0, 45.0), random.between(40.0, 120.0));
                self.throw((x, y), (to_x, to_y), velocity, step);
            }
            Landing::Surface(to_x, to_y) if to_y >= goal => {
                let is_sheer = to_y - y > LEAST_HEAD && (to_x - x).abs() < LEAST_HEAD;
                if throws && is_sheer && random.below(CELLS_FOR_A_SPLASH) == 0 {
                    let aim = Vec2::new(side as f32 * random.between(0.1, 0.35), -random.between(0.15, 0.4));
                    self.throw((x, y), (to_x, to_y), aim * self.speed_under((to_y - y).min(MOST_SPLASH_HEAD)), step);
                } else {
                    self.transfer((x, y), (to_x, to_y));
                }
            }
            _ => return false,
        }
        true
    }

    /// Follows the surface from the top of a column, never higher than that, and a little way over dry ground.
    fn run_along_surface(&self, from: (i32, i32), side: i32, columns: i32, liquid: Material) -> Landing {
        let at = |x: i32, y: i32| self.grid.get_or_wall(x, y).material;
        let (mut x, mut y, mut dry) = (from.0, from.1 - 1, 0);
        for column in 0..2 * columns {
            let (next, mut row) = (x + side, y);
            while row >= from.1 && at(next, row) == liquid {
                row -= 1;
            }
            // It goes past its goal where it would stop on a spike.
            let is_steep = at(next, row + 1).is_airy() && at(next, row + 2).is_airy();
            if !at(next, row).is_airy() || dry > ADVANCE || (column >= columns && !is_steep) {
                break;
            }
            while at(next, row + 1).is_airy() {
                if at(x, row + 1) != liquid && at(next, row + 2).is_airy() && at(next, row + 3).is_airy() {
                    return Landing::Brink(next, row);
                }
                row += 1;
            }
            (x, y) = (next, row);
            dry += i32::from(at(x, y + 1) != liquid);
        }
        Landing::Surface(x, y)
    }

    /// Throws a cell from the pool's top out of this opening, if that is at a narrow gap in a wall.
    pub(in crate::grid) fn spurt(
        &mut self,
        pool: &Pool,
        (x, y): (i32, i32),
        tops: &mut BinaryHeap<Top>,
        step: &mut GridStep<'_>,
    ) {
        if self.grid.settings.gravity <= 0.0 || tops.peek().is_none_or(|&Reverse((top, _))| y - top <= LEAST_HEAD) {
            return;
        }
        let at = |x: i32, y: i32| self.grid.get_or_wall(x, y).material;
        // Levelling may have filled the opening.
        let Some(side) = [1, -1].into_iter().find(|&side| at(x - side, y) == pool.liquid && at(x + side, y).is_airy())
        else {
            return;
        };
        let rows_to_wall = |direction: i32| {
            let is_wall = |&rows: &i32| (0..3).any(|back| at(x - side * back, y + direction * rows).is_solid());
            (1..WIDEST_NOZZLE).find(is_wall).unwrap_or(WIDEST_NOZZLE)
        };
        let mut random = Random::at(self.grid.settings.seed.wrapping_add(2), step.number, x, y);
        if rows_to_wall(-1) + rows_to_wall(1) <= WIDEST_NOZZLE
            && random.between(0.0, 1.0) < pool.flow
            && let Some(from) = self.take_highest(tops, pool.liquid, y - LEAST_HEAD)
        {
            let aim = Vec2::new(side as f32 * random.between(0.6, 0.7), random.between(0.0, 0.06));
            self.throw(from, (x + side, y), aim * self.speed_under(y - from.1), step);
        }
    }

    /// Pixels per second, by Torricelli's law.
    fn speed_under(&self, rows: i32) -> f32 {
        (2.0 * self.grid.settings.gravity * rows as f32).sqrt()
    }

    fn throw(&mut self, from: (i32, i32), at: (i32, i32), velocity: Vec2, step: &mut GridStep<'_>) {
        step.events.sprays.push(Spray { cell: self.grid.get(from.0, from.1), from, at, velocity });
        self.grid.put(from.0, from.1, Cell::AIR);
        self.note_move(from);
    }
}
