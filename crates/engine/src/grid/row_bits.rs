//! Some cells of a row as bits, for what reads and marks the grid a body at a time.
//!
//! A small body's row is too short to repay the choice of a vector path, so these tests take eight cells in an integer.

use super::plane::WORD;
use super::storage::Grid;
use crate::base::bits::{columns_of, span_bits};
use crate::base::cell::{FIRST_FALLING, FIRST_GAS, FIRST_SOLID, Material};
use crate::base::math::Rect;

/// Eight materials. A test answers in the top bit of each byte, and the other bits mean nothing.
#[derive(Clone, Copy)]
pub(crate) struct Eight(u64);

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

impl Eight {
    #[inline(always)]
    fn at_least(self, byte: u8) -> u64 {
        let carries = (self.0 & (0x7F * EACH_BYTE)).wrapping_add(u64::from(0x80 - byte % 0x80) * EACH_BYTE);
        if byte < 0x80 { carries | self.0 } else { carries & self.0 }
    }

    #[inline(always)]
    pub fn airy(self) -> u64 {
        !self.at_least(FIRST_FALLING)
    }

    #[inline(always)]
    pub fn loose(self) -> u64 {
        self.at_least(FIRST_GAS) & self.open()
    }

    /// Air, or loose.
    #[inline(always)]
    pub fn open(self) -> u64 {
        !self.at_least(FIRST_SOLID)
    }

    /// A powder or a liquid.
    #[inline(always)]
    pub fn heavy(self) -> u64 {
        self.at_least(FIRST_FALLING) & self.open()
    }

    #[inline(always)]
    pub fn liquid(self) -> u64 {
        self.at_least(FIRST_FALLING) & !(self.0 | self.0 << 7)
    }

    #[inline(always)]
    pub fn powder(self) -> u64 {
        self.heavy() & (self.0 | self.0 << 7)
    }

    #[inline(always)]
    pub fn stamp(self) -> u64 {
        self.at_least(Material::STAMP.byte())
    }

    /// Neither air nor a stamp.
    #[inline(always)]
    pub fn matter(self) -> u64 {
        self.at_least(FIRST_GAS) & !self.stamp()
    }
}

/// Some of the 64 cells of a row from column `left` on, the leftmost in the lowest bit. They are all in the world.
#[derive(Clone, Copy)]
pub(crate) struct RowBits {
    pub left: i32,
    pub y: i32,
    pub cells: u64,
}

impl RowBits {
    /// Those that pass a test.
    #[inline(always)]
    pub fn that(self, grid: &Grid, test: impl Fn(Eight) -> u64) -> Self {
        let (bytes, stride) = (grid.materials.words().as_flattened(), grid.materials.stride() * WORD);
        let first = (self.y as usize).wrapping_mul(stride).wrapping_add(self.left as usize);
        // The product gathers the top bit of eight bytes into the top byte.
        let test = |cells: u64| (test(Eight(cells)) & (0x80 * EACH_BYTE)).wrapping_mul(0x0002_0408_1020_4081) >> 56;
        let (mut untested, mut passed) = (self.cells, 0);
        while untested != 0 {
            let lane = untested.trailing_zeros();
            let cells =
                bytes[first.wrapping_add(lane as usize)..].first_chunk().map_or(0, |&cells| u128::from_le_bytes(cells));
            passed |= (test(cells as u64) | test((cells >> 64) as u64) << 8) << lane;
            untested &= !(0xFFFF << lane);
        }
        self.among(passed)
    }

    #[inline]
    pub fn among(self, cells: u64) -> Self {
        Self { cells: self.cells & cells, ..self }
    }

    /// From the left.
    #[inline]
    pub fn places(self) -> impl Iterator<Item = (i32, i32)> {
        columns_of(self.left, self.cells).map(move |x| (x, self.y))
    }

    /// Turns them all from air to a stamp, or back.
    #[inline]
    pub fn restamp(self, grid: &mut Grid, material: Material) {
        let (both_words, y) = (u128::from(self.cells) << (self.left & 63), self.y as usize);
        for (left, cells) in [(self.left & !63, both_words as u64), ((self.left | 63) + 1, (both_words >> 64) as u64)] {
            if cells != 0 {
                let row = grid.materials.row_mut(y);
                columns_of(left, cells).for_each(|x| row[x as usize] = material.byte());
                grid.changes.note_columns(left, self.y, cells, cells);
                grid.wake_word(left as usize / WORD, y, cells);
                grid.list_chunk(left, self.y);
            }
        }
    }
}

/// Whether any cell of a rectangle passes a test.
#[inline(always)]
pub(crate) fn any_cell_in(grid: &Grid, cells: Rect, test: impl Fn(Eight) -> u64) -> bool {
    let cells = cells.intersection(grid.bounds());
    let mut left = cells.left;
    while left < cells.right {
        let wanted = span_bits(left, cells.columns());
        for y in cells.rows() {
            if (RowBits { left, y, cells: wanted }).that(grid, &test).cells != 0 {
                return true;
            }
        }
        left += 64;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::cell::{Cell, Kind};
    use crate::base::settings::Settings;

    #[test]
    fn each_test_agrees_with_the_material_of_every_byte() {
        let mut grid = Grid::new(&Settings::new(256, 1));
        (0..=255).for_each(|byte: u8| {
            grid.set(byte.wrapping_mul(77).into(), 0, Cell { material: Material::from_byte(byte), extra: 0 })
        });
        let agrees = |test: fn(Eight) -> u64, expected: fn(Material) -> bool| {
            for left in 0..=192 {
                let row = RowBits { left, y: 0, cells: !(1 << (left % 64)) };
                assert!(
                    row.that(&grid, test).places().eq(row.places().filter(|&(x, y)| expected(grid.material(x, y))))
                );
            }
        };
        agrees(Eight::airy, Material::is_airy);
        agrees(Eight::loose, Material::is_loose);
        agrees(Eight::open, |material| material.kind() != Kind::Solid);
        agrees(Eight::heavy, Material::has_weight);
        agrees(Eight::liquid, Material::is_liquid);
        agrees(Eight::powder, |material| material.kind() == Kind::Powder);
        agrees(Eight::stamp, |material| material == Material::STAMP);
        agrees(Eight::matter, |material| material.is_loose() || material.is_solid());
    }
}
