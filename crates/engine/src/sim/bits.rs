//! Sixty-four cells of a row as the bits of a word, the leftmost lowest.

use crate::Material;
use crate::base::bits::set_bits;
use crate::grid::Grid;

/// Which of the cells from column `left` on pass a test. Those outside the world do not.
#[inline(always)]
pub(super) fn row_bits(grid: &Grid, left: i32, y: i32, test: impl Fn(Material) -> bool) -> u64 {
    let (world, first) = (grid.bounds(), left.max(0));
    if !world.contains(first, y) || first - left >= 64 {
        return 0;
    }
    let cells = &grid.row(y)[first as usize..];
    let mut flags = [0_u8; 64];
    let test_all = |flags: &mut [u8; 64], cells: &[u8]| {
        flags.iter_mut().zip(cells).for_each(|(flag, &byte)| *flag = u8::from(test(Material::from_byte(byte))));
    };
    // With a length that is known, it takes a few vector instructions and no loop.
    match cells.first_chunk::<64>() {
        Some(whole) => test_all(&mut flags, whole),
        None => test_all(&mut flags, cells),
    }
    pack(&flags) << (first - left)
}

/// Each flag must be 0 or 1.
#[inline(always)]
fn pack(flags: &[u8; 64]) -> u64 {
    // The product gathers the low bit of eight bytes into the top byte.
    let pack_eight = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks::<8>().0.iter().rev().fold(0, |bits, flags| bits << 8 | pack_eight(flags))
}

/// The columns whose bits are set, from the left.
#[inline]
pub(super) fn columns_of(left: i32, bits: u64) -> impl Iterator<Item = i32> {
    set_bits(bits).map(move |place| left + place as i32)
}
