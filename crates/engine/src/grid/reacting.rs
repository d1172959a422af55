//! Reactions in the grid. A word's cells age and rise together, and masks find the few that must react one by one.

use crate::base::cell::{Cell, FIRST_CLINGING, FIRST_FALLING, FIRST_GAS, FIRST_SOLID, Material};
use crate::base::math::{SIDES, Vec2};
use crate::base::random::Random;
use crate::grid::motion::dice::Dice;
use crate::grid::motion::lanes::Lanes;
use crate::grid::motion::rising::drift;
use crate::grid::plane::{Patch, WORD, Word};
use crate::grid::step::GridStep;
use crate::grid::storage::Grid;
use crate::materials::{CERTAIN, Change, MaterialSet};

/// Nothing in it outlasts a step.
#[derive(Default)]
pub(super) struct Reactions {
    clinging: Vec<(i32, i32)>,
}

impl Reactions {
    /// `watched` comes from the top down, so that a plume of gas makes room for itself.
    #[inline(always)]
    pub fn react(
        &mut self,
        lanes: impl Lanes,
        grid: &mut Grid,
        watched: impl Iterator<Item = Patch>,
        step: &mut GridStep<'_>,
    ) {
        self.clinging.clear();
        let first_blast = step.events.blasts.len();
        for patch in watched {
            let cells = exposed(grid, lanes, patch, &step.materials.chemistry().restless);
            if cells == 0 {
                continue;
            }
            let patch = Patch { cells, ..patch };
            let clinging = cells & lanes.between(materials_of(grid, patch), FIRST_CLINGING, FIRST_SOLID);
            self.clinging.extend(Patch { cells: clinging, ..patch }.places());
            let seed = grid.settings.seed.wrapping_add(5);
            let mut dice = Dice(Random::at(seed, step.number, patch.column as i32, patch.y as i32));
            let eventful = age_quietly(lanes, grid, patch, &mut dice, step);
            Patch { cells: eventful, ..patch }.places().for_each(|(x, y)| react_cell(grid, x, y, first_blast, step));
            let cells = rising(lanes, grid, patch, &mut dice, step);
            if cells != 0 {
                drift(lanes, grid, Patch { cells, ..patch }, &mut dice, step);
            }
        }
    }

    /// The cells that cling and may move in this step, from the bottom up.
    pub fn clinging_cells(&self) -> impl Iterator<Item = (i32, i32)> {
        self.clinging.iter().rev().copied()
    }
}

#[inline(always)]
fn materials_of(grid: &Grid, patch: Patch) -> &Word {
    grid.materials.word(patch.column as usize, patch.y as usize)
}

/// What lies on each side of a word's cells. At the world's border it means nothing, so it may only pick cells for a
/// closer look.
#[inline(always)]
fn sides_of(grid: &Grid, patch: Patch) -> [&Word; 4] {
    let (plane, column, y) = (&grid.materials, patch.column as usize, patch.y as usize);
    let (left, right) = (plane.word_beside(column, y, -1), plane.word_beside(column, y, 1));
    [plane.word(column, y.saturating_sub(1)), left, right, plane.word(column, y + 1)]
}

/// Takes the cells of one material out of `cells`.
#[inline(always)]
fn next_material(lanes: impl Lanes, word: &Word, cells: &mut u64) -> Option<(Material, u64)> {
    let byte = *word.get(cells.trailing_zeros() as usize)?;
    let alike = *cells & lanes.equal(word, &[byte; WORD]);
    *cells &= !alike;
    Some((Material::from_byte(byte), alike))
}

/// Leaves out the cells that can do nothing amid air and their own kind, such as the inside of a dune.
#[inline(always)]
fn exposed(grid: &Grid, lanes: impl Lanes, patch: Patch, restless: &MaterialSet) -> u64 {
    let word = materials_of(grid, patch);
    let clinging = lanes.between(word, FIRST_CLINGING, FIRST_SOLID);
    let mut exposed = lanes.members(word, restless);
    for beside in sides_of(grid, patch) {
        exposed |= !lanes.equal(word, beside) & (clinging | !lanes.equal(beside, &[0; WORD]));
    }
    patch.cells & exposed
}

/// Ages the cells to which nothing else can happen in this step. Returns those to which something may.
#[inline(always)]
fn age_quietly(lanes: impl Lanes, grid: &mut Grid, patch: Patch, dice: &mut Dice, step: &GridStep<'_>) -> u64 {
    let (chemistry, column, y) = (step.materials.chemistry(), patch.column as usize, patch.y as usize);
    let (mut left, mut eventful) = (patch.cells, 0);
    while let Some((material, mut quiet)) = next_material(lanes, materials_of(grid, patch), &mut left) {
        eventful |= quiet;
        let Some(ageing) = chemistry.quiet_ageing(material) else { continue };
        if let Some(partners) = chemistry.partners(material) {
            for beside in sides_of(grid, patch) {
                quiet &= !lanes.members(beside, partners);
            }
        }
        if ageing > 0 {
            let at = y * grid.extras.stride() + column;
            let extras = &mut grid.extras.words_mut()[at];
            let first_to_end = Cell::AGES.saturating_sub(ageing.div_ceil(CERTAIN) as u8);
            quiet &= lanes.between(extras, 0, first_to_end * Cell::SHADES);
            lanes.add(((ageing / CERTAIN) as u8).wrapping_mul(Cell::SHADES), extras, quiet);
            lanes.add(Cell::SHADES, extras, dice.pick(quiet, ageing % CERTAIN));
            grid.note_loose(Patch { cells: quiet, ..patch });
        }
        eventful &= !quiet;
    }
    eventful
}

/// The cells of gas that move in this step.
#[inline(always)]
fn rising(lanes: impl Lanes, grid: &Grid, patch: Patch, dice: &mut Dice, step: &GridStep<'_>) -> u64 {
    let word = materials_of(grid, patch);
    let (mut left, mut rising) = (patch.cells & lanes.between(word, FIRST_GAS, FIRST_FALLING), 0);
    while let Some((gas, cells)) = next_material(lanes, word, &mut left) {
        rising |= dice.pick(cells, step.materials.chemistry().rise(gas));
    }
    rising
}

fn react_cell(grid: &mut Grid, x: i32, y: i32, first_blast: usize, step: &mut GridStep<'_>) {
    let (materials, cell) = (step.materials, grid.get(x, y));
    let neighbours = SIDES.map(|(dx, dy)| grid.get_or_wall(x + dx, y + dy));
    let has_partner = || neighbours.iter().any(|other| materials.starts_reaction(cell.material, other.material));
    if !materials.ages(cell.material) && !has_partner() {
        return;
    }
    // What could have happened and did not gets another chance in the next step.
    grid.wake(x, y);
    let mut random = Random::at(grid.settings.seed, step.number, x, y);
    if let Some(Change { cell, neighbour, blast_radius }) = materials.react(cell, neighbours, &mut random) {
        convert(grid, x, y, cell, step);
        if let Some((side, cell)) = neighbour {
            convert(grid, x + SIDES[side].0, y + SIDES[side].1, cell, step);
        }
        let covers =
            |&(bx, by, radius): &(i32, i32, f32)| (Vec2::centre_of(bx, by) - Vec2::centre_of(x, y)).length() < radius;
        if blast_radius > 0.0 && !step.events.blasts[first_blast..].iter().any(covers) {
            step.events.blasts.push((x, y, blast_radius));
        }
    }
}

fn convert(grid: &mut Grid, x: i32, y: i32, cell: Cell, step: &mut GridStep<'_>) {
    let old = grid.material(x, y);
    step.ledger.react(old, cell.material, (x, y));
    match (old.is_solid(), cell.material.is_solid()) {
        (true, false) => step.events.solids_lost.push((x, y)),
        (false, true) => step.events.solids_gained.push((x, y)),
        _ => {}
    }
    grid.put(x, y, cell);
}
