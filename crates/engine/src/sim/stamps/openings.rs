//! The quick way out for liquid that a body has run into: straight to an opening of its own pool. Liquid is all alike,
//! so no path needs to be found or shifted. What finds no opening here is left to the search in `displacement`.

use super::push::Push;
use super::site::StampSite;
use super::stamp::Stamp;
use crate::Material;
use crate::base::cell::Cell;
use crate::grid::Grid;
use crate::sim::pools::{Pools, free_columns, top_of_liquid};

/// An opening one row lower is as good as one this many columns nearer. That gives a hull a low bow wave.
const COLUMNS_PER_ROW: i32 = 8;
/// Where a pool rises out of the window, every so many columns are followed up to its surface.
const SOUNDING_SPACING: usize = 8;

/// A free cell beside a pool. They sort by pool and liquid, and then the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Opening {
    pool: usize,
    liquid: Material,
    cost: i32,
    x: i32,
    y: i32,
}

#[derive(Default)]
pub(super) struct Openings {
    pools: Pools,
    found: Vec<Opening>,
    /// Each covered cell of liquid, after its pool and material.
    covered: Vec<(usize, Material, i32, i32)>,
}

impl Openings {
    pub fn drain(&mut self, site: &mut StampSite, in_the_way: &[(i32, i32)], push: &mut Push) {
        if !in_the_way.iter().any(|&(x, y)| site.grid.material(x, y).is_liquid()) {
            return;
        }
        self.find(site.grid, push.new, in_the_way);
        for covered in self.covered.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (key, found) = ((covered[0].0, covered[0].1), &mut self.found);
            let first = found.partition_point(|opening| (opening.pool, opening.liquid) < key);
            let end = found.partition_point(|opening| (opening.pool, opening.liquid) <= key);
            spill(site, covered.iter().map(|&(.., x, y)| (x, y)), &mut found[first..end], push);
        }
    }

    fn find(&mut self, grid: &Grid, stamp: &Stamp, in_the_way: &[(i32, i32)]) {
        let Self { pools, found, covered } = self;
        let top = pools.find_runs(grid, stamp.rect).top;
        covered.clear();
        covered
            .extend(in_the_way.iter().filter_map(|&(x, y)| Some((pools.number_at(x, y)?, grid.material(x, y), x, y))));
        covered.sort_unstable();
        found.clear();
        let is_wanted = |pool: usize| covered.binary_search_by_key(&pool, |&(pool, ..)| pool).is_ok();
        for (pool, row, columns) in pools.runs().filter(|&(pool, ..)| is_wanted(pool)) {
            // A covered cell leads nowhere: the free cell beside it may lie on the other side of a thin wall.
            let mut offer = |from: (i32, i32), x: i32, y: i32| {
                if grid.bounds().contains(x, y) && grid.material(x, y).is_airy() && !stamp.covers(from.0, from.1) {
                    let cost = (stamp.rect.left - x).max(x + 1 - stamp.rect.right).max(0) - COLUMNS_PER_ROW * y;
                    found.push(Opening { pool, liquid: grid.material(from.0, from.1), cost, x, y });
                }
            };
            offer((columns.start, row), columns.start - 1, row);
            offer((columns.end - 1, row), columns.end, row);
            for y in [row - 1, row + 1] {
                free_columns(grid, y, columns.clone()).for_each(|x| offer((x, row), x, y));
            }
            if row == top {
                let surface = columns.step_by(SOUNDING_SPACING).map(|x| (x, top_of_liquid(grid, x, row)));
                surface.filter(|&(_, y)| y < row).for_each(|(x, y)| offer((x, y), x, y - 1));
            }
        }
        found.sort_unstable();
    }
}

/// Fills the openings in order, and then the cells above them, for as long as that gets anywhere.
fn spill(site: &mut StampSite, covered: impl Iterator<Item = (i32, i32)>, openings: &mut [Opening], push: &mut Push) {
    let mut places = (0..openings.len()).cycle();
    for (x, y) in covered {
        let is_free = |&place: &usize| {
            let Opening { x, y, .. } = openings[place];
            y >= 0 && site.grid.material(x, y).is_airy()
        };
        let Some(place) = places.by_ref().take(openings.len()).find(is_free) else { return };
        let (opening, speed) = (&mut openings[place], push.charge_for(site, (x, y)));
        if !push.put_or_throw(site, (opening.x, opening.y), site.grid.get(x, y), speed) {
            opening.y -= 1;
        }
        site.grid.set(x, y, Cell::STAMP);
    }
}
