//! The cells of the grid that a body covers, and the faces through which loose matter acts on it.

use crate::base::bits::columns_of;
use crate::base::math::{Pose, Rect, SIDES, Vec2};
use crate::shape::Shape;
use crate::sim::bodies::PerBody;
use crate::{BodyId, Material};

/// An index into [`SIDES`].
pub(crate) type Side = usize;
pub(crate) const TOP: Side = 0;
pub(crate) const BOTTOM: Side = 3;

/// A side of a covered cell whose neighbour there is not covered.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    pub x: i32,
    pub y: i32,
    pub side: Side,
}

impl Face {
    pub fn outside(self) -> (i32, i32) {
        (self.x + SIDES[self.side].0, self.y + SIDES[self.side].1)
    }

    pub fn outward(self) -> Vec2 {
        Vec2::new(SIDES[self.side].0 as f32, SIDES[self.side].1 as f32)
    }

    pub fn middle(self) -> Vec2 {
        Vec2::centre_of(self.x, self.y) + self.outward() * 0.5
    }
}

/// How one body is marked in the grid. Only bodies near loose matter are.
#[derive(Clone, Default)]
pub(crate) struct Imprint {
    pub pose: Option<Pose>,
    /// Follows from the body's shape and `pose`.
    pub stamp: Stamp,
    /// The forces on the body have not been found since the stamp, or what lies round it, changed.
    pub is_unsurveyed: bool,
    /// Where the body itself was when its stamp last followed it. A loaded body's stamp is up to a pixel from there.
    pub followed_to: Option<Pose>,
    /// The step after the last in which it moved or was put in place.
    pub moving_until: u64,
}

/// The first of these bodies whose stamp covers a cell.
pub(crate) fn body_at(
    near: impl Iterator<Item = BodyId>,
    imprints: &PerBody<Imprint>,
    (x, y): (i32, i32),
) -> Option<BodyId> {
    near.filter(|&id| imprints[id].stamp.covers(x, y)).min()
}

#[derive(Clone, Default)]
pub(crate) struct Stamp {
    pub rect: Rect,
    /// A bit for each cell of `rect`. Each row starts a new word.
    covered: Vec<u64>,
    /// Row by row, and those of one side from the left.
    pub faces: Vec<Face>,
}

impl Stamp {
    /// The faces are left to find.
    pub fn sample(&mut self, shape: &Shape, pose: Pose, world: Rect) {
        self.clear();
        self.rect = shape.bounds(pose).intersection(world);
        let sampler = shape.sampler(pose);
        for y in self.rect.rows() {
            let mut row = sampler.row(y, self.rect.columns()).map(|cell| u64::from(cell.material != Material::AIR));
            for _ in 0..self.words_across() {
                self.covered.push((0..64).zip(&mut row).fold(0, |word, (bit, is_set)| word | is_set << bit));
            }
        }
    }

    pub fn clear(&mut self) {
        self.rect = Rect::EMPTY;
        self.covered.clear();
        self.faces.clear();
    }

    pub fn find_faces(&mut self) {
        let mut faces = std::mem::take(&mut self.faces);
        for (left, y, word) in self.words() {
            for (side, (dx, dy)) in SIDES.into_iter().enumerate() {
                let open = word & !self.bits_from(left + dx, y + dy);
                faces.extend(columns_of(left, open).map(|x| Face { x, y, side }));
            }
        }
        self.faces = faces;
    }

    pub fn covers_the_same(&self, other: &Self) -> bool {
        self.rect == other.rect && self.covered == other.covered
    }

    #[inline]
    pub fn covers(&self, x: i32, y: i32) -> bool {
        let column = x.wrapping_sub(self.rect.left);
        self.rect.contains(x, y) && self.word(column >> 6, y) >> (column & 63) & 1 == 1
    }

    /// The first column, the row and the bits of each word.
    #[inline]
    pub fn words(&self) -> impl Iterator<Item = (i32, i32, u64)> {
        let rows = self.rect.rows().zip(self.covered.chunks(self.words_across().max(1) as usize));
        rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(index, &word)| (index as i32 * 64, y, word)))
            .map(|(offset, y, word)| (self.rect.left + offset, y, word))
    }

    #[inline]
    pub fn for_each_cell_not_in(&self, other: &Self, mut visit: impl FnMut(i32, i32)) {
        for (left, y, word) in self.words() {
            columns_of(left, word & !other.bits_from(left, y)).for_each(|x| visit(x, y));
        }
    }

    /// Which of the 64 cells from column `left` on are covered.
    #[inline]
    fn bits_from(&self, left: i32, y: i32) -> u64 {
        if self.rect.is_empty() || !self.rect.rows().contains(&y) {
            return 0;
        }
        let column = left - self.rect.left;
        let pair = u128::from(self.word((column >> 6) + 1, y)) << 64 | u128::from(self.word(column >> 6, y));
        (pair >> (column & 63)) as u64
    }

    /// The row must be one of the stamp's.
    #[inline]
    fn word(&self, index: i32, y: i32) -> u64 {
        let across = self.words_across();
        if (0..across).contains(&index) { self.covered[((y - self.rect.top) * across + index) as usize] } else { 0 }
    }

    #[inline]
    fn words_across(&self) -> i32 {
        (self.rect.width() + 63) >> 6
    }
}
