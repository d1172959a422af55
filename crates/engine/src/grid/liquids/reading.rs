//! Reads one column's slots from its walls, and a slot's nodes from its cells.

use std::ops::Range;

use smallvec::SmallVec;

use super::heights::{column, first, flip, is_grain, material_at};
use super::slot::{Opening, Slot, slots_within};
use super::throats::Throats;
use crate::base::cell::Material;
use crate::base::settings::Edges;
use crate::grid::changes::is_wall;
use crate::grid::storage::Grid;
use crate::materials::Materials;

/// What reading a slot found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finding {
    Same,
    /// A cell came or went that had just gone or come.
    Flicker,
    News,
}

/// The slots of a column, as they are now that walls have changed between these heights. Returns which of the old
/// slots they replace.
pub(super) fn find_spans(
    grid: &Grid,
    throats: &mut Throats,
    x: i32,
    old: &[Slot],
    changed: Range<i32>,
    spans: &mut Vec<Opening>,
) -> Range<usize> {
    // The unchanged cell at each end tells whether an old slot goes on from there.
    let heights = (changed.start - 1).max(-(grid.settings.height as i32))..(changed.end + 1).min(0);
    let replaced = slots_within(old, heights.clone());
    let old = &old[replaced.clone()];
    let mut floor = old.first().map_or(heights.start, |slot| slot.floor.min(heights.start));
    let mut close = |ceiling: i32, next_floor: i32| {
        spans.extend((floor < ceiling).then_some(Opening { floor, ceiling }));
        floor = next_floor;
    };
    let material_at = column(grid, x);
    throats.fit(grid);
    for height in heights.clone() {
        if is_wall(material_at(height)) {
            close(height, height + 1);
        } else if throats.contains(grid, x, flip(height)) {
            close(height + 1, height + 1);
        }
    }
    close(old.last().map_or(heights.end, |slot| slot.ceiling.max(heights.end)), 0);
    replaced
}

/// A new slot takes the state of the old one that it overlaps most.
pub(super) fn inherit(span: Opening, old: &[Slot]) -> Slot {
    let overlapping = &old[slots_within(old, span.floor..span.ceiling)];
    let mut slot = overlapping.iter().max_by_key(|old| old.span().overlap(span)).cloned().unwrap_or_default();
    if (slot.ceiling - span.ceiling).abs() > 1 {
        slot.nodes.iter_mut().for_each(|node| node.remainder = 0.0);
    }
    // Liquid that stands where a wall was has not fallen there, so all of it joins.
    slot.top = match overlapping.last() {
        Some(highest) if highest.ceiling >= span.ceiling => highest.top,
        _ => span.ceiling,
    };
    (slot.floor, slot.ceiling) = (span.floor, span.ceiling);
    slot
}

/// The foot of a slot, where one liquid lay and no cell has changed since. In deep water that is nearly all of it.
#[derive(Clone, Copy)]
pub(super) struct Depths {
    floor: i32,
    bed: i32,
    top: i32,
    liquid: Material,
}

impl Depths {
    /// Those right under a column's lowest change.
    pub fn under(changed: i32, slots: &[Slot]) -> Option<Self> {
        let slot = slots[slots_within(slots, changed - 1..changed)].first()?;
        let node = slot.nodes.iter().find(|node| node.cells == slot.top - slot.bed)?;
        let top = slot.top.min(changed);
        (top > slot.bed).then_some(Self { floor: slot.floor, bed: slot.bed, top, liquid: node.liquid })
    }
}

/// Counts a slot's cells. Liquid that stands on its top joins `joining_rows` at a time, or a tap's whole stream would
/// collapse on contact; up to `flank`, where liquid stands beside it, it joins at once.
pub(super) fn read(
    grid: &Grid,
    materials: &Materials,
    x: i32,
    slot: &mut Slot,
    joining_rows: i32,
    flank: i32,
    known: Option<Depths>,
) -> Finding {
    let known = known.filter(|known| known.floor == slot.floor && known.top <= slot.ceiling);
    let bed = first(grid, x, known.map_or(slot.floor, |known| known.bed)..slot.ceiling, |material| !is_grain(material));
    let is_bottomless = grid.settings.edges == Edges::Open && slot.floor == -(grid.settings.height as i32);
    let limit = if is_bottomless { bed } else { (slot.top.max(bed) + joining_rows).max(flank).min(slot.ceiling) };
    let (mut counts, mut top, mut air) = (SmallVec::<[(Material, i32); 8]>::new(), bed, bed);
    if let Some(known) = known.filter(|_| limit > bed) {
        (top, air) = (known.top.min(limit), known.top.min(limit));
        counts.push((known.liquid, top - bed));
    }
    while air < limit {
        let material = material_at(grid, x, air);
        if material.is_airy() {
            break;
        }
        let end = first(grid, x, air + 1..limit, |other| other != material);
        if material.is_liquid() {
            match counts.iter_mut().find(|(liquid, _)| *liquid == material) {
                Some((_, cells)) => *cells += end - air,
                None => counts.push((material, end - air)),
            }
            top = end;
        }
        air = end;
    }
    let rest = air..first(grid, x, air..slot.ceiling, Material::is_airy);
    slot.is_joining = !is_bottomless && first(grid, x, rest.clone(), Material::is_liquid) < rest.end;
    let mut finding = if bed == slot.bed { Finding::Same } else { Finding::News };
    (slot.bed, slot.top, slot.air) = (bed, if slot.is_joining { limit } else { top }, rest.end);
    counts.iter().for_each(|&(liquid, _)| _ = slot.node_mut(liquid, materials));
    for node in &mut slot.nodes {
        let cells = counts.iter().find(|(liquid, _)| *liquid == node.liquid).map_or(0, |&(_, cells)| cells);
        if cells != node.cells {
            finding = finding.max(if node.note_move(cells - node.cells) { Finding::News } else { Finding::Flicker });
            node.cells = cells;
        }
    }
    finding
}
