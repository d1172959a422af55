//! The motion of liquids as a save holds it.
//!
//! Every later release must read [`LiquidsRecord`], so its fields, order and meaning never change.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::columns::Columns;
use super::slot::{Link, Node, Opening, Slot, Toward};
use super::state::Liquids;
use crate::base::error::Error;
use crate::base::hash::append_record;
use crate::grid::changes::{ChangedColumns, Changes};
use crate::grid::storage::Grid;
use crate::materials::{Materials, Palette};

/// No height, speed or volume of a real pool comes near this.
const LARGEST_NUMBER: f32 = 1e7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LiquidsRecord {
    /// Each column's slots, from the bottom up. Empty if the world has never had liquid.
    columns: Vec<Vec<SlotRecord>>,
    awake: Vec<u64>,
    /// For each chunk, the columns that have changed since their slots were read.
    changes: Vec<ChangedColumns>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SlotRecord {
    /// Floor, bed, top, air and ceiling.
    heights: [i32; 5],
    is_joining: bool,
    nodes: SmallVec<[NodeRecord; 1]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct NodeRecord {
    liquid: u8,
    cells: u16,
    /// Remainder, solved head, level, flux, inflow from the left and the right, push and foam.
    numbers: [f32; 8],
    is_full: bool,
    is_awake: bool,
    idle: u16,
    last_move: i8,
    reach: u8,
    links: SmallVec<[LinkRecord; 4]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LinkRecord {
    /// Left, right or up.
    toward: u8,
    opening: [i16; 2],
    speed: f32,
    owed: f32,
}

const TOWARD: [Toward; 3] = [Toward::Left, Toward::Right, Toward::Up];

fn heights_of(slot: &Slot) -> [i32; 5] {
    [slot.floor, slot.bed, slot.top, slot.air, slot.ceiling]
}

/// The sign of a zero means nothing here, and `max` may choose it differently on another processor.
fn with_plain_zero(number: f32) -> f32 {
    number + 0.0
}

fn numbers_of(node: &Node) -> [f32; 8] {
    [node.remainder, node.solved_head, node.level, node.flux, node.inflow[0], node.inflow[1], node.push, node.foam]
        .map(with_plain_zero)
}

/// Appends what a save would hold of a column.
pub(super) fn pack_column(slots: &[Slot], palette: &Palette, bytes: &mut Vec<u8>) {
    append_record(bytes, &slots.len());
    slots.iter().for_each(|slot| append_record(bytes, &SlotRecord::of(slot, palette)));
}

/// Takes what `pack_column` made, and returns the bytes after it.
pub(super) fn unpack_column<'a>(
    bytes: &'a [u8],
    materials: &Materials,
    palette: &Palette,
    slots: &mut Vec<Slot>,
) -> &'a [u8] {
    let (records, rest): (Vec<SlotRecord>, _) = postcard::take_from_bytes(bytes).expect("it was packed here");
    slots.extend(records.iter().map(|record| record.restore(materials, palette)));
    rest
}

impl Liquids {
    pub fn to_record(&self, grid: &Grid, palette: &Palette) -> LiquidsRecord {
        let column = |slots: &Vec<Slot>| slots.iter().map(|slot| SlotRecord::of(slot, palette)).collect();
        LiquidsRecord {
            columns: self.columns.slots.iter().map(column).collect(),
            awake: self.columns.awake.clone(),
            changes: grid.changes.to_record(),
        }
    }

    /// `grid` has the cells that the record was made with.
    pub fn from_record(
        record: &LiquidsRecord,
        grid: &mut Grid,
        materials: &Materials,
        palette: &Palette,
    ) -> Result<Self, Error> {
        Self::restore(record, grid, materials, palette)
            .ok_or_else(|| Error::invalid("the motion of the liquids", "does not fit the grid"))
    }

    fn restore(record: &LiquidsRecord, grid: &mut Grid, materials: &Materials, palette: &Palette) -> Option<Self> {
        let (mut liquids, width) = (Self::default(), grid.settings.width as usize);
        if record.columns.is_empty() {
            return Some(liquids);
        }
        let last_awake = record.awake.last().map(|word| record.awake.len() * 64 - word.leading_zeros() as usize);
        require(
            record.columns.len() == width && record.awake.len() == grid.words_across() && last_awake <= Some(width),
        )?;
        liquids.columns = Columns::new(width);
        for (x, slots) in (0..).zip(&record.columns) {
            let ends = slots.iter().flat_map(|slot| slot.heights);
            require([-(grid.settings.height as i32)].into_iter().chain(ends).chain([0]).is_sorted())?;
            require(slots.iter().all(|slot| slot.is_sound(palette)))?;
            *liquids.columns.of_mut(x) = slots.iter().map(|slot| slot.restore(materials, palette)).collect();
        }
        liquids.columns.awake.clone_from(&record.awake);
        grid.changes = Changes::from_record(&record.changes, grid.bounds())?;
        Some(liquids)
    }
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

impl SlotRecord {
    fn of(slot: &Slot, palette: &Palette) -> Self {
        let link = |link: &Link| LinkRecord {
            toward: link.toward as u8,
            opening: [link.opening.floor as i16, link.opening.ceiling as i16],
            speed: with_plain_zero(link.speed),
            owed: with_plain_zero(link.owed),
        };
        let node = |node: &Node| NodeRecord {
            liquid: palette.index(node.liquid),
            cells: node.cells as u16,
            numbers: numbers_of(node),
            is_full: node.is_full,
            is_awake: node.is_awake,
            idle: node.idle,
            last_move: node.last_move,
            reach: node.reach,
            links: node.links.iter().map(link).collect(),
        };
        Self { heights: heights_of(slot), is_joining: slot.is_joining, nodes: slot.nodes.iter().map(node).collect() }
    }

    fn is_sound(&self, palette: &Palette) -> bool {
        let [floor, bed, top, _, ceiling] = self.heights;
        let liquids = self.nodes.iter().map(|node| palette.material(node.liquid).ok().filter(|own| own.is_liquid()));
        floor < ceiling
            && self.nodes.iter().map(|node| i64::from(node.cells)).sum::<i64>() <= (top - bed).into()
            && liquids.clone().all(|liquid| liquid.is_some())
            && liquids.is_sorted_by(|heavy, light| heavy > light)
            && self.nodes.iter().all(NodeRecord::is_sound)
    }

    /// It must be sound.
    fn restore(&self, materials: &Materials, palette: &Palette) -> Slot {
        let [floor, bed, top, air, ceiling] = self.heights;
        let nodes = self.nodes.iter().map(|node| node.restore(materials, palette)).collect();
        Slot { floor, bed, top, air, ceiling, is_joining: self.is_joining, nodes, mark: 0 }
    }
}

impl NodeRecord {
    fn is_sound(&self) -> bool {
        let mut numbers = self.links.iter().flat_map(|link| [link.speed, link.owed]).chain(self.numbers);
        numbers.all(|number| number.abs() < LARGEST_NUMBER)
            && self.links.iter().all(|link| usize::from(link.toward) < TOWARD.len())
    }

    fn restore(&self, materials: &Materials, palette: &Palette) -> Node {
        let liquid = palette.materials()[usize::from(self.liquid)];
        let link = |&LinkRecord { toward, opening: [floor, ceiling], speed, owed }: &LinkRecord| {
            let opening = Opening { floor: floor.into(), ceiling: ceiling.into() };
            Link { toward: TOWARD[usize::from(toward)], opening, speed, owed }
        };
        let [remainder, solved_head, level, flux, from_left, from_right, push, foam] = self.numbers;
        Node {
            liquid,
            density: materials.get(liquid).density,
            cells: self.cells.into(),
            remainder,
            is_full: self.is_full,
            solved_head,
            level,
            flux,
            inflow: [from_left, from_right],
            push,
            foam,
            links: self.links.iter().map(link).collect(),
            is_awake: self.is_awake,
            idle: self.idle,
            last_move: self.last_move,
            reach: self.reach,
            ..Node::default()
        }
    }
}
