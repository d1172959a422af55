//! What giving way does to matter: first a trickle of dust, and then pieces and rubble. No pixel is lost.

use super::ragged::{Break, CRUMBLES, Stuff};
use super::solve::job::Fall;
use crate::BodyId;
use crate::base::cell::Cell;
use crate::base::math::{Rect, Vec2};
use crate::sim::damage::{Cuts, split_body};
use crate::sim::matter::Matter;
use crate::sim::particles::{Grain, crumbled};

/// Dust comes from the few faces that are nearest to a creak. Further off, it would notch a thin beam in a new place.
const DUSTY_COLUMNS: usize = 5;
/// They are looked for this far to each side and above, and this far below. In pixels.
const DUST_SPREAD: i32 = 16;
const DUST_DROP: i32 = 48;
/// A cell with fewer solids among its eight neighbours may be all that joins them, and sheds no dust.
const DUST_BACKING: usize = 5;

/// What is in a cell of a body's bitmap or, with no body, of the grid.
pub(super) fn stuff_at(matter: &Matter, body: Option<BodyId>, x: i32, y: i32) -> Stuff {
    let material = match body {
        Some(id) => matter.bodies[id].shape.bitmap.get(x, y).material,
        None if matter.grid.bounds().contains(x, y) => matter.grid.material(x, y),
        None => return Stuff::Held,
    };
    if !material.is_solid() {
        Stuff::Open
    } else if body.is_none() && matter.anchors.contains(x, y) || matter.conditions.materials.get(material).permanent {
        Stuff::Held
    } else {
        Stuff::Breakable(material)
    }
}

pub(super) fn break_ground(matter: &mut Matter, cuts: &mut Cuts, fall: &Fall) {
    let ragged = Break::new(fall, matter.conditions.settings.seed, |x, y| stuff_at(matter, None, x, y));
    let mut pieces = vec![Vec::new(); 256];
    ragged.cells.iter().for_each(|&(x, y)| pieces[usize::from(ragged.lot(x, y))].push((x, y)));
    let dust = std::mem::take(&mut pieces[usize::from(CRUMBLES)]);
    // Rubble stays in the grid, where there is sure to be room for it, and runs out of the crack by itself.
    for &(x, y) in &dust {
        let rubble = crumbled(matter.grid.get(x, y), &matter.conditions.materials, &mut matter.ledger);
        matter.grid.set(x, y, rubble);
    }
    cuts.lose_cells(&dust);
    pieces.iter().for_each(|piece| cuts.break_off(matter, piece));
    cuts.settle(matter);
}

pub(super) fn break_body(matter: &mut Matter, id: BodyId, fall: &Fall) {
    // Nothing holds a body, so even its permanent pixels go with their piece.
    let stuff = |x: i32, y: i32| match matter.bodies[id].shape.bitmap.get(x, y).material {
        material if material.is_solid() => Stuff::Breakable(material),
        _ => Stuff::Open,
    };
    let ragged = Break::new(fall, matter.conditions.settings.seed, stuff);
    for &(x, y) in ragged.cells.iter().filter(|&&(x, y)| ragged.lot(x, y) == CRUMBLES) {
        if stuff_at(matter, Some(id), x, y) != Stuff::Held {
            drop_grain(matter, Some(id), x, y);
        }
    }
    split_body(matter, id, Some(&|x, y| ragged.lot(x, y)), 0.0);
}

/// Lets one cell fall from a face near a creak, if there is a face.
pub(super) fn shed_dust(matter: &mut Matter, cuts: &mut Cuts, body: Option<BodyId>, (x, y): (i32, i32)) {
    let is_open = |(x, y): (i32, i32)| stuff_at(matter, body, x, y) == Stuff::Open;
    let can_fall = |&(x, y): &(i32, i32)| {
        matches!(stuff_at(matter, body, x, y), Stuff::Breakable(_))
            && [(x, y + 1), (x - 1, y), (x + 1, y)].into_iter().any(is_open)
            && Rect::new(x - 1, y - 1, 3, 3).cells().filter(|&cell| !is_open(cell)).count() > DUST_BACKING
    };
    let columns = (0..DUST_SPREAD).flat_map(|gap| [x + gap, x - 1 - gap]);
    let faces = columns.filter_map(|x| (y - DUST_SPREAD..y + DUST_DROP).map(|y| (x, y)).find(can_fall));
    let faces: Vec<(i32, i32)> = faces.take(DUSTY_COLUMNS).collect();
    if let Some(&(x, y)) = faces.get(matter.conditions.random_at((x, y)).below(faces.len() as u32) as usize) {
        drop_grain(matter, body, x, y);
        match body {
            Some(id) => cuts.change_body(id),
            None => cuts.lose_ground(x, y),
        }
        cuts.settle(matter);
    }
}

fn drop_grain(matter: &mut Matter, body: Option<BodyId>, x: i32, y: i32) {
    let (cell, position, velocity) = match body {
        Some(id) => {
            let placement = matter.placement(id);
            let shape = &mut matter.bodies[id].shape;
            let (cell, position) = (shape.bitmap.get(x, y), shape.place_of(placement.pose, x, y));
            shape.bitmap.set(x, y, Cell::AIR);
            (cell, position, placement.velocity_at(position))
        }
        None => {
            let cell = matter.grid.get(x, y);
            matter.grid.set(x, y, Cell::AIR);
            (cell, Vec2::centre_of(x, y), Vec2::ZERO)
        }
    };
    let cell = crumbled(cell, &matter.conditions.materials, &mut matter.ledger);
    matter.flying.push(Grain { position, velocity, cell });
}
