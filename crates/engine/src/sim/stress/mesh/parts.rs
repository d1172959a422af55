//! Cuts a field into parts, only where they are asked for.
//!
//! A part is a connected piece of a block, split once more if it has a neck. Deep in one material, squares of blocks
//! make one part.

use super::field::{EMPTY, Field};
use super::model::{BLOCK, FIXED, MeshNode, Part, TILE};
use super::strength::Strengths;
use crate::base::bits::set_bits;
use crate::base::math::Rect;
use std::collections::BTreeMap;
use std::ops::Range;

pub(super) const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
pub(super) const TOP_ROW: u64 = 0xFF;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;
/// Blocks along a tile's side.
const ACROSS: i32 = TILE / BLOCK;
/// A neck is narrower than this fraction of the widest line on either side of it: three quarters will do.
const WIDEST_NECK: (u32, u32) = (19, 25);

#[derive(Clone)]
pub(super) struct Block {
    /// Row by row.
    pub bytes: [u8; 64],
    /// The cells that belong to parts, and those that are held.
    pub own: u64,
    pub held: u64,
    /// The byte of all of its cells, if they are the same solid.
    uniform: u8,
    parts: Option<Range<usize>>,
}

pub(super) struct Parts<'a> {
    field: &'a dyn Field,
    pub strengths: &'a Strengths,
    /// For each tile that has been read, the first of its blocks, and a bit for each that is solid throughout.
    tiles: BTreeMap<(i32, i32), (usize, u64)>,
    pub blocks: Vec<Block>,
    /// Each with its first block. All are [`FIXED`] until a window takes them in.
    pub list: Vec<(Part, usize)>,
}

/// The cells of a block that have one of these cells, of the same block, beside them on one side.
pub(super) fn beside(cells: u64, side: (i32, i32)) -> u64 {
    match side {
        (1, 0) => cells >> 1 & !RIGHT_COLUMN,
        (-1, 0) => cells << 1 & !LEFT_COLUMN,
        (0, 1) => cells >> 8,
        _ => cells << 8,
    }
}

/// The same, for cells of the next block on that side.
pub(super) fn across_border(cells: u64, side: (i32, i32)) -> u64 {
    match side {
        (1, 0) => cells << 7 & RIGHT_COLUMN,
        (-1, 0) => cells >> 7 & LEFT_COLUMN,
        (0, 1) => cells << 56,
        _ => cells >> 56,
    }
}

/// The connected pieces of a set of cells.
fn pieces(mut cells: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let (mut piece, mut before) = (cells & cells.wrapping_neg(), 0);
        while piece != before {
            before = piece;
            piece |= (piece << 8 | piece >> 8 | beside(piece, (1, 0)) | beside(piece, (-1, 0))) & cells;
        }
        cells &= !piece;
        (piece != 0).then_some(piece)
    })
}

impl Block {
    fn new(bytes: [u8; 64]) -> Self {
        let rows = bytes.as_chunks::<8>().0.iter().map(|row| u64::from_le_bytes(*row));
        // The product gathers the low bit of eight bytes into the top byte.
        let gather = |shift: u32| {
            let gathered = rows.clone().map(|row| (row >> shift & LEFT_COLUMN).wrapping_mul(0x0102_0408_1020_4080));
            gathered.fold(0, |cells, row| cells >> 8 | row & TOP_ROW << 56)
        };
        let own = gather(7);
        let uniform = if own != 0 && bytes == [bytes[0]; 64] { bytes[0] } else { EMPTY };
        Self { bytes, own, held: gather(0) & !own, uniform, parts: None }
    }

    pub fn solid(&self) -> u64 {
        self.own | self.held
    }
}

impl<'a> Parts<'a> {
    pub fn new(field: &'a dyn Field, strengths: &'a Strengths) -> Self {
        Self { field, strengths, tiles: BTreeMap::new(), blocks: Vec::new(), list: Vec::new() }
    }

    pub fn tiles_read(&self) -> usize {
        self.tiles.len()
    }

    fn tile(&mut self, column: i32, row: i32) -> (usize, u64) {
        *self.tiles.entry((column, row)).or_insert_with(|| {
            let first = self.blocks.len();
            for top in (row * TILE..(row + 1) * TILE).step_by(BLOCK as usize) {
                let mut band = [[EMPTY; 64]; ACROSS as usize];
                for line in 0..BLOCK as usize {
                    let cells = self.field.row(column * TILE, top + line as i32);
                    for (block, cells) in band.iter_mut().zip(cells.as_chunks::<8>().0) {
                        block.as_chunks_mut::<8>().0[line] = *cells;
                    }
                }
                self.blocks.extend(band.map(Block::new));
            }
            let is_full = self.blocks[first..].iter().map(|block| u64::from(block.solid() == u64::MAX));
            (first, is_full.rfold(0, |full, is_full| full << 1 | is_full))
        })
    }

    /// The place in `blocks` of the block that holds a cell.
    pub fn block_at(&mut self, x: i32, y: i32) -> usize {
        self.tile(x.div_euclid(TILE), y.div_euclid(TILE)).0 + place_in_tile(x, y)
    }

    /// The places in `list` of the parts of a block, whose top left cell is given.
    pub fn parts_of(&mut self, block: usize, x: i32, y: i32) -> Range<usize> {
        if let Some(parts) = &self.blocks[block].parts {
            return parts.clone();
        }
        let (first, tile) = (self.list.len(), block - place_in_tile(x, y));
        let squares = [2, 4, 8].map(|blocks| blocks * BLOCK).map(|size| Rect::new(x & -size, y & -size, size, size));
        let merged = squares.into_iter().take_while(|&square| self.is_one_part(tile, square)).last();
        let square = merged.unwrap_or(Rect::new(x, y, BLOCK, BLOCK));
        let add = |list: &mut Vec<(Part, usize)>, mask: u64| {
            list.push((Part { x: square.left, y: square.top, size: square.width(), mask, node: FIXED }, block));
        };
        if self.blocks[block].own == u64::MAX {
            add(&mut self.list, u64::MAX);
        } else {
            for piece in pieces(self.blocks[block].own) {
                let side = self.before_neck(block, x, y, piece);
                pieces(piece & !side).chain(pieces(piece & side)).for_each(|mask| add(&mut self.list, mask));
            }
        }
        let parts = first..self.list.len();
        blocks_of(square).for_each(|(x, y)| self.blocks[tile + place_in_tile(x, y)].parts = Some(parts.clone()));
        parts
    }

    pub fn part_at(&mut self, x: i32, y: i32) -> Option<usize> {
        let (block, bit) = (self.block_at(x, y), (y & 7) * BLOCK + (x & 7));
        self.parts_of(block, x & !7, y & !7).find(|&part| self.list[part].0.mask >> bit & 1 == 1)
    }

    /// Whether a square is of one material, and is ringed by its own width of solids.
    fn is_one_part(&mut self, tile: usize, square: Rect) -> bool {
        let uniform = |(x, y): (i32, i32)| self.blocks[tile + place_in_tile(x, y)].uniform;
        let byte = uniform((square.left, square.top));
        if byte == EMPTY || blocks_of(square).any(|block| uniform(block) != byte) {
            return false;
        }
        let ring = square.grown(square.width());
        let [left, top, right, bottom] =
            [ring.left, ring.top, ring.right + TILE - 1, ring.bottom + TILE - 1].map(|edge| edge.div_euclid(TILE));
        Rect { left, top, right, bottom }.cells().all(|(column, row)| {
            let inside = ring.intersection(Rect::new(column * TILE, row * TILE, TILE, TILE));
            let columns = (TOP_ROW >> (ACROSS - inside.width() / BLOCK)) * LEFT_COLUMN;
            let wanted = (columns & u64::MAX >> (TILE - inside.height())) << place_in_tile(inside.left, inside.top);
            self.tile(column, row).1 & wanted == wanted
        })
    }

    /// The cells to the left of, or above, a piece's narrowest neck. None, if it has no neck.
    fn before_neck(&mut self, block: usize, x: i32, y: i32, piece: u64) -> u64 {
        let (mut side, mut narrowest) = (0, WIDEST_NECK);
        for ((dx, dy), first_line, stride) in [((1, 0), LEFT_COLUMN, 1), ((0, 1), TOP_ROW, 8)] {
            let [before, after] = [-BLOCK, BLOCK].map(|shift| self.block_at(x + dx * shift, y + dy * shift));
            let onward =
                beside(self.blocks[block].solid(), (dx, dy)) | across_border(self.blocks[after].solid(), (dx, dy));
            // How often solid meets solid across each line, the block's two borders included.
            let joined: [u32; 9] = std::array::from_fn(|line| match line {
                0 => (piece & across_border(self.blocks[before].solid(), (-dx, -dy))).count_ones(),
                _ => (piece & onward & first_line << ((line - 1) * stride)).count_ones(),
            });
            let mut passed = 0;
            for line in 1..BLOCK as usize {
                passed |= first_line << ((line - 1) * stride);
                let widest = |lines: &[u32]| lines.iter().copied().max().unwrap_or(0);
                let both = widest(&joined[..line]).min(widest(&joined[line + 1..]));
                if joined[line] > 0 && joined[line] * narrowest.1 < narrowest.0 * both {
                    (side, narrowest) = (passed, (joined[line], both));
                }
            }
        }
        side
    }

    /// A node of one part.
    pub fn weigh(&self, part: usize) -> MeshNode {
        let (part, block) = (self.list[part].0, &self.blocks[self.list[part].1]);
        let (corner, size) = ([part.x, part.y].map(f64::from), f64::from(part.size));
        if block.uniform != EMPTY {
            let weight = self.strengths.of(block.uniform).density * size * size;
            let (centre, pixels) = (corner.map(|edge| edge + size / 2.0), (part.size * part.size) as u32);
            return MeshNode { centre, weight, inertia: weight * size * size / 6.0, pixels, ..MeshNode::default() };
        }
        let (mut weight, mut moment, mut squares) = (0.0, [0.0; 2], 0.0);
        for bit in set_bits(part.mask) {
            let density = self.strengths.of(block.bytes[bit]).density;
            let (x, y) = ((bit % 8) as f64 + 0.5, (bit / 8) as f64 + 0.5);
            weight += density;
            moment = [moment[0] + density * x, moment[1] + density * y];
            // A unit square has an inertia of a sixth about its own centre.
            squares += density * (x * x + y * y + 1.0 / 6.0);
        }
        let [x, y] = moment.map(|moment| moment / weight);
        let (centre, inertia) = ([corner[0] + x, corner[1] + y], squares - weight * (x * x + y * y));
        MeshNode { centre, weight, inertia, pixels: part.mask.count_ones(), ..MeshNode::default() }
    }

    /// The weight and the top row of the run of a part's cells that ends just above a cell.
    pub fn column_above(&self, part: usize, x: i32, y: i32) -> (f64, i32) {
        let (part, block) = (self.list[part].0, &self.blocks[self.list[part].1]);
        if block.uniform != EMPTY {
            return (self.strengths.of(block.uniform).density * f64::from(part.size), part.y);
        }
        let bits = (0..y - part.y).rev().map(|row| (row * BLOCK + x - part.x) as usize);
        let run = bits.take_while(|&bit| part.mask >> bit & 1 == 1);
        run.fold((0.0, y), |(weight, top), bit| (weight + self.strengths.of(block.bytes[bit]).density, top - 1))
    }
}

fn place_in_tile(x: i32, y: i32) -> usize {
    (y.rem_euclid(TILE) / BLOCK * ACROSS + x.rem_euclid(TILE) / BLOCK) as usize
}

/// The top left cell of each block that holds any of these cells.
pub(super) fn blocks_of(cells: Rect) -> impl Iterator<Item = (i32, i32)> {
    let starts = |range: Range<i32>| (range.start & -BLOCK..range.end).step_by(BLOCK as usize);
    starts(cells.rows()).flat_map(move |y| starts(cells.columns()).map(move |x| (x, y)))
}
