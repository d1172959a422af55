//! How much of each material a bitmap has, and where. The sums are whole numbers, so they do not depend on the order in
//! which pixels came and went.

use crate::Material;
use smallvec::SmallVec;
use std::ops::Range;

/// Sums over the pixels of one material.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moments {
    pub material: Material,
    pub pixels: i64,
    /// Of their columns, their rows, and the squares of both.
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) squares: i64,
}

/// Sorted by material.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tally(pub SmallVec<[Moments; 1]>);

impl Tally {
    /// Adds the pixels of a run (1), or takes them away (-1). Air is not counted.
    #[inline]
    pub fn count(&mut self, sign: i64, material: Material, y: i32, columns: Range<i32>) {
        if material == Material::AIR {
            return;
        }
        let place = self.0.iter().take_while(|other| other.material < material).count();
        if self.0.get(place).is_none_or(|other| other.material != material) {
            self.0.insert(place, Moments { material, ..Moments::default() });
        }
        let (first, y, pixels) = (i64::from(columns.start), i64::from(y), columns.len() as i64);
        let (sum, squares) = (pixels * (pixels - 1) / 2, pixels * (pixels - 1) * (2 * pixels - 1) / 6);
        let moments = &mut self.0[place];
        moments.pixels += sign * pixels;
        moments.x += sign * (pixels * first + sum);
        moments.y += sign * pixels * y;
        moments.squares += sign * (pixels * (first * first + y * y) + 2 * first * sum + squares);
        if moments.pixels == 0 {
            self.0.remove(place);
        }
    }
}
