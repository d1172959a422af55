//! A stamp that moves through liquid. What finds no room here is left to the search for it.

use super::displacement::throw_up;
use super::site::StampSite;
use super::stamp::{Imprint, Stamp};
use crate::base::bits::columns_of;
use crate::base::cell::Cell;
use crate::base::math::{Rect, SIDES, Vec2};
use crate::grid::{Grid, WallMove};
use crate::sim::bodies::{PerBody, Placement};
use crate::sim::terrain::row_bits;
use crate::{BodyId, Kind, Material};

/// A fast body throws up some of the liquid that rises within this many columns of it.
const SPLASH_REACH: i32 = 10;
/// A narrow body opens to liquid that is this near, which is farther than a front runs in a step.
const OPENING_REACH: i32 = 4;

#[derive(Default)]
pub(super) struct Wading {
    covered: Vec<(i32, i32)>,
    vacated: Vec<(i32, i32)>,
    raised: Vec<(i32, i32)>,
}

impl Wading {
    /// For a body whose stamp was `old`, before the grid is marked with the new one. `has_travelled` is false for a
    /// body that has been put there.
    pub fn make_way(
        &mut self,
        site: &mut StampSite,
        id: BodyId,
        imprints: &PerBody<Imprint>,
        old: &Stamp,
        has_travelled: bool,
    ) {
        if site.bodies[id].traits.is_narrow {
            return;
        }
        let (Self { covered, vacated, raised }, new) = (self, &imprints[id].stamp);
        covered.clear();
        vacated.clear();
        for (left, y, cells) in new.words() {
            covered.extend(columns_of(left, cells & row_bits(site.grid, left, y, Material::is_liquid)).map(|x| (x, y)));
        }
        if has_travelled {
            old.for_each_cell_not_in(new, |x, y| {
                vacated.extend((site.grid.material(x, y) == Material::STAMP).then_some((x, y)));
            });
        }
        let is_wet = |&(x, y): &(i32, i32)| SIDES.iter().any(|(dx, dy)| site.grid.material(x + dx, y + dy).is_liquid());
        if covered.is_empty() && !vacated.iter().any(is_wet) {
            return;
        }
        for other in site.bodies_stamped_in(old.rect).filter(|&other| other != id) {
            vacated.retain(|&(x, y)| !imprints[other].stamp.covers(x, y));
        }
        let columns = if has_travelled { old.rect.union(new.rect) } else { new.rect }.columns();
        let wall = WallMove { columns, covered, vacated, covers: &|x, y| new.covers(x, y), pushes: has_travelled };
        raised.clear();
        raised.extend_from_slice(site.liquids.make_way(site.grid, &site.conditions.materials, site.ledger, &wall));
        let (placement, near) = (Placement::of(id, site.physics), new.rect.grown(SPLASH_REACH));
        for &place in raised.iter().rev().filter(|&&(x, y)| has_travelled && near.contains(x, y)) {
            splash(site, &placement, place);
        }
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
    let near = stamp.rect.grown(OPENING_REACH).intersection(site.grid.bounds());
    let is_wet = |y: i32| {
        site.grid.row(y)[near.left as usize..near.right as usize]
            .iter()
            .any(|&byte| Material::from_byte(byte).is_liquid())
    };
    site.bodies[id].traits.is_narrow && !near.is_empty() && near.rows().any(is_wet)
}

/// A body that is open to liquid is marked only where powder lies against it.
pub(super) fn holds_back_powder(grid: &Grid, stamp: &Stamp, x: i32, y: i32) -> bool {
    Rect::new(x, y, 1, 1)
        .grown(1)
        .cells()
        .any(|(x, y)| !stamp.covers(x, y) && grid.material(x, y).kind() == Kind::Powder)
}

/// Lifts the other marks of a body that is open to liquid.
pub(super) fn open_to_liquid(site: &mut StampSite, id: BodyId, imprints: &PerBody<Imprint>) {
    let stamp = &imprints[id].stamp;
    for (left, y, cells) in stamp.words() {
        for x in columns_of(left, cells & row_bits(site.grid, left, y, |material| material == Material::STAMP)) {
            let is_marked_by = |other: BodyId| {
                let stamp = &imprints[other].stamp;
                stamp.covers(x, y)
                    && (!site.bodies[other].traits.is_narrow || holds_back_powder(site.grid, stamp, x, y))
            };
            if !is_marked_by(id) && !site.physics.unordered_bodies_in(Rect::new(x, y, 1, 1).grown(1)).any(is_marked_by)
            {
                site.grid.set(x, y, Cell::AIR);
            }
        }
    }
}
