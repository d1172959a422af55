//! Reactions in the grid, and the rise of gases. Masks find the few cells that need it; the rest is cell by cell.

use crate::base::cell::{Cell, FIRST_CLINGING, FIRST_SOLID, Kind, Material};
use crate::base::math::{SIDES, Vec2};
use crate::base::random::Random;
use crate::base::settings::Edges;
use crate::grid::motion::lanes::Lanes;
use crate::grid::plane::{Patch, WORD};
use crate::grid::step::GridStep;
use crate::grid::storage::Grid;
use crate::materials::{Change, MaterialSet};

/// The side of a square in which gas sways together, and how long it keeps to one direction.
const EDDY_CELLS: i32 = 8;
const GUST_STEPS: u64 = 8;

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
            for (x, y) in (Patch { cells, ..patch }).places() {
                if grid.material(x, y).clings() {
                    self.clinging.push((x, y));
                }
                react_cell(grid, x, y, first_blast, step);
            }
        }
    }

    /// The cells that cling and may move in this step, from the bottom up.
    pub fn clinging_cells(&self) -> impl Iterator<Item = (i32, i32)> {
        self.clinging.iter().rev().copied()
    }
}

/// Leaves out the cells that can do nothing amid air and their own kind, such as the inside of a dune.
#[inline(always)]
fn exposed(grid: &Grid, lanes: impl Lanes, patch: Patch, restless: &MaterialSet) -> u64 {
    let (plane, column, y) = (&grid.materials, patch.column as usize, patch.y as usize);
    let word = plane.word(column, y);
    let clinging = lanes.between(word, FIRST_CLINGING, FIRST_SOLID);
    let mut exposed = lanes.members(word, restless);
    let (left, right) = (plane.word_beside(column, y, -1), plane.word_beside(column, y, 1));
    for beside in [plane.word(column, y.saturating_sub(1)), left, right, plane.word(column, y + 1)] {
        exposed |= !lanes.equal(word, beside) & (clinging | !lanes.equal(beside, &[0; WORD]));
    }
    patch.cells & exposed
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
    let material = grid.material(x, y);
    if material.kind() == Kind::Gas && materials.rises(material, &mut random) {
        drift(grid, x, y, &mut random, step);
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

/// Moves a gas up, or else sideways. Neighbours mostly sway the same way, which gathers flames into tongues.
fn drift(grid: &mut Grid, x: i32, y: i32, random: &mut Random, step: &mut GridStep<'_>) {
    let gust = step.number / GUST_STEPS;
    let eddy = |place: i32| place.wrapping_add((gust as i32).wrapping_mul(3)).div_euclid(EDDY_CELLS);
    let mut shared = Random::at(grid.settings.seed.wrapping_add(3), gust, eddy(x), eddy(y));
    let side = if random.below(4) == 0 { random.below(2) } else { shared.below(2) } as i32 * 2 - 1;
    let sways = random.below(3) == 0 && grid.get_or_wall(x + side, y).material.is_airy();
    let above = (if sways { x + side } else { x }, y - 1);
    // Gas that stepped aside for all other gas would scatter into specks.
    if grid.material(above.0, above.1).kind() == Kind::Gas && random.below(3) != 0 {
        return;
    }
    for (to_x, to_y) in [above, (x + side, y)] {
        if grid.contains(to_x, to_y) {
            if grid.material(to_x, to_y) == Material::AIR {
                return grid.swap((x, y), (to_x, to_y));
            }
        } else if grid.settings.edges == Edges::Open || (grid.settings.edges == Edges::Sky && to_y < 0) {
            return convert(grid, x, y, Cell::AIR, step);
        }
    }
}
