//! The liquids of a world, and their step.

use std::ops::Range;

use super::columns::{Columns, SlotId, columns_in};
use super::gauge::Gauge;
use super::heights::flip;
use super::making_way::{MakingWay, WallMove};
use super::pool::{PASSES, Pass, Pool, advance};
use super::slot::{Node, WET};
use super::{landing, strata};
use crate::base::cell::{Cell, Material};
use crate::base::chunk_map::CHUNK;
use crate::base::math::Vec2;
use crate::base::scratch::Scratch;
use crate::grid::step::GridStep;
use crate::grid::storage::Grid;
use crate::materials::{Ledger, Materials};

#[derive(Clone, Default)]
pub(crate) struct Liquids {
    pub(super) columns: Columns,
    /// Only tells one pass from another, so a save does not hold it.
    passes: u64,
    pool: Scratch<Pool>,
    making_way: Scratch<MakingWay>,
}

impl Liquids {
    pub(in crate::grid) fn is_awake(&self) -> bool {
        self.columns.awake.iter().any(|&columns| columns != 0)
    }

    /// `wet` has a bit for each column in which the kernel has seen liquid.
    pub(in crate::grid) fn flow(&mut self, grid: &mut Grid, wet: &[u64], step: &mut GridStep<'_>) {
        self.read_changes(grid, step.materials, wet);
        if !self.is_awake() {
            return;
        }
        for _ in 0..PASSES {
            self.passes += 1;
            let mut pass = Pass::new(self.passes, &mut self.columns, grid, step);
            for_each_awake_slot(&mut pass, |pass, id| advance_pools_of(&mut self.pool, pass, id));
            for_each_awake_slot(&mut pass, |pass, id| {
                let is_left_dry =
                    |node: &Node| if node.is_awake { node.pass != pass.number } else { node.remainder <= WET };
                if pass.columns[id].nodes.iter().any(|node| node.cells == 0) {
                    pass.columns[id].nodes.retain(|node| node.cells > 0 || !is_left_dry(node));
                }
            });
        }
        self.end_step(grid);
    }

    /// Takes a drop that has flown into the pool at a cell. Returns false if there is none, nor any floor.
    pub fn catch(
        &mut self,
        grid: &mut Grid,
        materials: &Materials,
        ledger: &mut Ledger,
        place: (i32, i32),
        cell: Cell,
        velocity: Vec2,
    ) -> bool {
        landing::land(&mut self.columns, grid, materials, ledger, place, cell, velocity)
    }

    /// Moves liquid out of a body's way, and into the cells that it leaves. Returns the places where it has put cells on
    /// a surface.
    pub fn make_way(
        &mut self,
        grid: &mut Grid,
        materials: &Materials,
        ledger: &mut Ledger,
        wall: &WallMove<'_>,
    ) -> &[(i32, i32)] {
        self.making_way.make_way(&mut self.columns, grid, materials, ledger, wall);
        &self.making_way.raised
    }

    /// Has the next step press this volume into a slot's liquid, or draw it out if it is negative.
    pub fn push(&mut self, id: SlotId, liquid: Material, materials: &Materials, volume: f32) {
        self.columns[id].node_mut(liquid, materials).push += volume / PASSES as f32;
        self.columns.rouse(id, false);
    }

    /// Brings these columns up to date for `slot_at`.
    pub fn refresh(&mut self, grid: &mut Grid, materials: &Materials, columns: Range<i32>) {
        columns.for_each(|x| self.columns.refresh(grid, materials, x));
    }

    /// `None` in a wall. The slot of a cell near by is a good `guess`, which saves a search.
    #[inline]
    pub fn slot_at(&self, x: i32, y: i32, guess: SlotId) -> Option<SlotId> {
        match self.columns.of(x).get(guess.index) {
            Some(slot) if (slot.floor..slot.ceiling).contains(&flip(y)) => Some(SlotId { x, ..guess }),
            _ => self.columns.near(guess, x, flip(y)..flip(y) + 1).next(),
        }
    }

    #[inline]
    pub fn gauge(&self, id: SlotId) -> Gauge<'_> {
        Gauge(&self.columns[id])
    }

    /// The slots of a column whose liquid is in motion.
    pub fn moving_in(&self, x: i32) -> impl Iterator<Item = Gauge<'_>> {
        self.columns.of(x).iter().filter(|slot| slot.nodes.iter().any(|node| node.is_awake)).map(Gauge)
    }

    /// Reads the columns that are awake, and those in or beside liquid that have changed.
    fn read_changes(&mut self, grid: &mut Grid, materials: &Materials, wet: &[u64]) {
        let joining_rows = grid.settings.sand_passes as i32;
        for word in 0..wet.len() {
            let [left, right] = [word.wrapping_sub(1), word + 1].map(|word| wet.get(word).copied().unwrap_or(0));
            let near_liquid = wet[word] | wet[word] << 1 | wet[word] >> 1 | left >> 63 | right << 63;
            let awake = self.columns.awake.get(word).copied().unwrap_or(0);
            for x in columns_in(word, near_liquid & grid.changes.columns()[word] | awake) {
                if grid.contains(x, 0) && (grid.changes.has(x) || self.columns.of(x).iter().any(|slot| slot.is_joining))
                {
                    self.columns.read_column(grid, materials, x, joining_rows);
                }
            }
        }
    }

    /// A chunk stays awake while its liquid is, though no whole cell may move for a while.
    fn end_step(&mut self, grid: &mut Grid) {
        for word in 0..self.columns.awake.len() {
            let mut woken_row = None;
            for x in columns_in(word, std::mem::take(&mut self.columns.awake[word])) {
                let mut is_awake = false;
                for slot in self.columns.of_mut(x) {
                    slot.nodes.iter_mut().for_each(|node| node.push = 0.0);
                    if slot.is_joining || slot.nodes.iter().any(|node| node.is_awake) {
                        is_awake = true;
                        let y = flip((slot.top - 1).max(slot.floor));
                        if woken_row.replace(y) != Some(y) {
                            grid.wake(x, y);
                        }
                    }
                    if slot.nodes.len() > 1 && slot.top == slot.ceiling {
                        strata::level_under_roof(grid, x, slot);
                    }
                }
                self.columns.awake[word] |= u64::from(is_awake) << (x % CHUNK);
            }
        }
    }
}

fn for_each_awake_slot(pass: &mut Pass<'_, '_>, mut visit: impl FnMut(&mut Pass<'_, '_>, SlotId)) {
    for word in 0..pass.columns.awake.len() {
        for x in columns_in(word, pass.columns.awake[word]) {
            pass.refresh(x);
            (0..pass.columns.of(x).len()).for_each(|index| visit(pass, SlotId { x, index }));
        }
    }
}

/// Advances each pool that is awake in this slot and has not had its turn in this pass, the heaviest first.
fn advance_pools_of(pool: &mut Pool, pass: &mut Pass<'_, '_>, id: SlotId) {
    let number = pass.number;
    let is_due = |node: &&Node| node.is_awake && node.pass != number && (node.cells > 0 || node.remainder > WET);
    while let Some(liquid) = pass.columns[id].nodes.iter().find(is_due).map(|node| node.liquid) {
        advance(pool, pass, id, liquid);
    }
}
