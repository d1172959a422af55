//! The grid's solids as bodies meet them, and its rows as bits.

use crate::base::bits::pack;
use crate::grid::Grid;
use crate::physics::{Ground, Surface};
use crate::{Material, Materials};

pub(super) struct Terrain<'a> {
    pub grid: &'a Grid,
    pub materials: &'a Materials,
}

impl Ground for Terrain<'_> {
    fn is_solid(&self, x: i32, y: i32) -> bool {
        self.grid.material(x, y).is_solid()
    }

    fn solid_bits(&self, x: i32, y: i32) -> u64 {
        row_bits(self.grid, x, y, Material::is_solid)
    }

    fn surface(&self, x: i32, y: i32) -> Surface {
        let properties = self.materials.get(self.grid.material(x, y));
        Surface { friction: properties.friction, restitution: properties.restitution }
    }
}

/// Which of the cells from column `left` on pass a test, the leftmost in the lowest bit. Those outside the world do not.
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
