//! A stamp that moves through liquid. What finds no room here is left to the search for it.

use super::displacement::throw_up;
use super::imprints::Imprints;
use super::site::StampSite;
use super::stamp::Stamp;
use crate::base::cell::Cell;
use crate::base::math::{Rect, SIDES, Vec2};
use crate::grid::{Eight, Grid, RowBits, WallMove, any_cell_in};
use crate::sim::bodies::Placement;
use crate::{BodyId, Kind};

/// A fast body throws up some of the liquid that rises within this many columns of it.
const SPLASH_REACH: i32 = 10;
/// A narrow body opens to liquid that is this near, which is farther than a front runs in a step.
const OPENING_REACH: i32 = 4;

/// The stamps of one move count as one wall. Taken in turn, each would find a gap where the last had left its old cells
/// and not yet marked its new ones.
#[derive(Default)]
pub(super) struct Wading {
    /// The bodies that have liquid near, and all that their stamps have swept.
    waders: Vec<BodyId>,
    swept: Rect,
    covered: Vec<(i32, i32)>,
    vacated: Vec<(i32, i32)>,
    raised: Vec<(i32, i32)>,
}

impl Wading {
    /// For a body that has a new stamp. `left` is what it has left on its way, and `None` for one that has been put there.
    pub fn add(&mut self, site: &StampSite, id: BodyId, [old, new]: [&Stamp; 2], left: Option<&[RowBits]>) {
        let swept = if left.is_some() { old.rect.union(new.rect) } else { new.rect };
        if site.bodies[id].traits.is_narrow || !any_cell_in(site.grid, swept.grown(1), Eight::liquid) {
            return;
        }
        self.swept = if self.waders.is_empty() { swept } else { self.swept.union(swept) };
        self.waders.push(id);
        new.covered().for_each(|row| self.covered.extend(row.that(site.grid, Eight::liquid).places()));
        left.into_iter().flatten().for_each(|row| self.vacated.extend(row.places()));
    }

    /// For those that were added, before the grid is marked with their stamps.
    pub fn make_way(&mut self, site: &mut StampSite, imprints: &Imprints, has_travelled: bool) {
        let Self { waders, swept, covered, vacated, raised } = self;
        let is_wet = |&(x, y): &(i32, i32)| SIDES.iter().any(|(dx, dy)| site.grid.material(x + dx, y + dy).is_liquid());
        if !covered.is_empty() || vacated.iter().any(is_wet) {
            // Stamps overlap a little.
            for cells in [&mut *covered, &mut *vacated].into_iter().filter(|_| waders.len() > 1) {
                cells.sort_unstable_by_key(|&(x, y)| (y, x));
                cells.dedup();
            }
            let covers = |x: i32, y: i32| waders.iter().any(|&id| imprints[id].stamp.covers(x, y));
            let wall = WallMove { bounds: *swept, covered, vacated, covers: &covers, pushes: has_travelled };
            raised.clear();
            raised.extend_from_slice(site.liquids.make_way(site.grid, &site.conditions.materials, site.ledger, &wall));
            let (placement, near) = (Placement::of(waders[0], site.physics), imprints[waders[0]].stamp.rect);
            for &place in
                raised.iter().rev().filter(|&&(x, y)| has_travelled && near.grown(SPLASH_REACH).contains(x, y))
            {
                splash(site, &placement, place);
            }
        }
        waders.clear();
        covered.clear();
        vacated.clear();
    }
}

/// Now and then throws up a cell of a surface, if a body beside it is fast enough.
pub(crate) fn splash(site: &mut StampSite, body: &Placement, (x, y): (i32, i32)) {
    let (cell, position) = (site.grid.get(x, y), Vec2::centre_of(x, y));
    let speed = body.velocity_at(position).length();
    if cell.material.is_liquid() && throw_up(site, body, (x, y), cell, speed) {
        site.grid.set(x, y, Cell::AIR);
    }
}

/// Whether a body is narrow and has liquid to let through.
pub(super) fn is_open_to_liquid(site: &StampSite, id: BodyId, stamp: &Stamp) -> bool {
    site.bodies[id].traits.is_narrow && any_cell_in(site.grid, stamp.rect.grown(OPENING_REACH), Eight::liquid)
}

/// A body that is open to liquid is marked only where powder lies against it.
pub(super) fn holds_back_powder(grid: &Grid, stamp: &Stamp, x: i32, y: i32) -> bool {
    Rect::new(x, y, 1, 1)
        .grown(1)
        .cells()
        .any(|(x, y)| !stamp.covers(x, y) && grid.material(x, y).kind() == Kind::Powder)
}

/// Lifts the other marks of a body that is open to liquid.
pub(super) fn open_to_liquid(site: &mut StampSite, id: BodyId, imprints: &Imprints) {
    for row in imprints[id].stamp.covered() {
        for (x, y) in row.that(site.grid, Eight::stamp).places() {
            let is_open = |other: BodyId| {
                site.bodies[other].traits.is_narrow && !holds_back_powder(site.grid, &imprints[other].stamp, x, y)
            };
            if imprints.least_at((x, y), is_open).is_none_or(is_open) {
                site.grid.set(x, y, Cell::AIR);
            }
        }
    }
}
