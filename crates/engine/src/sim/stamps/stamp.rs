//! The cells of the grid that a body covers, and the faces through which loose matter acts on it.

use crate::base::bits::span_bits;
use crate::base::math::{Pose, Rect, SIDES, Vec2};
use crate::grid::{Eight, Grid, RowBits};
use crate::shape::Shape;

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

#[derive(Clone, Default)]
pub(crate) struct Stamp {
    pub rect: Rect,
    /// How many words a row has.
    across: usize,
    /// A bit for each cell of `rect` and of a border of one cell round it. Each row starts a new word.
    words: Vec<StampWord>,
}

#[derive(Clone, Copy, Default)]
struct StampWord {
    covered: u64,
    /// The cells of the world that are not covered, but lie beside one that is.
    halo: u64,
}

impl Stamp {
    /// The halo is left to find.
    pub(super) fn sample(&mut self, shape: &Shape, pose: Pose, world: Rect) {
        self.clear();
        let rect = shape.bounds(pose).intersection(world);
        if rect.is_empty() {
            return;
        }
        (self.rect, self.across) = (rect, (rect.width() as usize + 2).div_ceil(64));
        self.words.resize(self.across * (rect.height() as usize + 2), StampWord::default());
        let (sampler, mut at) = (shape.sampler(pose), self.across);
        for y in rect.rows() {
            let columns = sampler.clip(y, rect.columns());
            for word in 0..self.across as i32 {
                self.words[at].covered = sampler.bits(y, rect.left - 1 + 64 * word, &columns);
                at += 1;
            }
        }
    }

    pub(super) fn clear(&mut self) {
        (self.rect, self.across) = (Rect::EMPTY, 0);
        self.words.clear();
    }

    pub(super) fn find_halo(&mut self, world: Rect) {
        let across = self.across;
        for word in 0..across {
            let inland = span_bits(self.rect.left - 1 + 64 * word as i32, world.columns());
            let mut at = word;
            for y in self.rect.top - 1..self.rect.bottom + 1 {
                let covered = |at: usize| self.words.get(at).map_or(0, |word| word.covered);
                // The border keeps the end of one row apart from the start of the next.
                let own = covered(at);
                let beside = own << 1 | own >> 1 | covered(at.wrapping_sub(1)) >> 63 | covered(at + 1) << 63;
                let halo = (beside | covered(at.wrapping_sub(across)) | covered(at + across)) & !own;
                self.words[at].halo = if world.rows().contains(&y) { halo & inland } else { 0 };
                at += across;
            }
        }
    }

    pub(super) fn covers_the_same(&self, other: &Self) -> bool {
        self.rect == other.rect && self.words.iter().zip(&other.words).all(|(a, b)| a.covered == b.covered)
    }

    #[inline]
    pub fn covers(&self, x: i32, y: i32) -> bool {
        self.rect.contains(x, y) && {
            let column = (x - self.rect.left + 1) as usize;
            self.row(y)[column / 64].covered >> (column % 64) & 1 == 1
        }
    }

    /// The cells that it covers, row by row.
    #[inline]
    pub(super) fn covered(&self) -> impl Iterator<Item = RowBits> {
        self.walk(|word| word.covered)
    }

    #[inline]
    fn walk(&self, cells_of: impl Fn(&StampWord) -> u64) -> impl Iterator<Item = RowBits> {
        let (mut left, mut y) = (self.rect.left - 1, self.rect.top - 1);
        self.words.iter().map(move |word| {
            let row = RowBits { left, y, cells: cells_of(word) };
            (left, y) = if left + 64 > self.rect.right { (self.rect.left - 1, y + 1) } else { (left + 64, y) };
            row
        })
    }

    /// Those of some cells that it does not cover.
    #[inline]
    pub(super) fn leaves_bare(&self, row: RowBits) -> RowBits {
        if row.cells == 0 || !self.rect.rows().contains(&row.y) {
            return row;
        }
        let (column, words) = (row.left - self.rect.left + 1, self.row(row.y));
        let word = |index: i32| u128::from(words.get(index as usize).map_or(0, |word| word.covered));
        row.among(!((word((column >> 6) + 1) << 64 | word(column >> 6)) >> (column & 63)) as u64)
    }

    /// Whether any cell that lies against it passes a test.
    #[inline(always)]
    pub fn touches(&self, grid: &Grid, test: impl Fn(Eight) -> u64) -> bool {
        for halo in self.walk(|word| word.halo) {
            if halo.that(grid, &test).cells != 0 {
                return true;
            }
        }
        false
    }

    /// Visits each face that lies against a cell which passes a test. Those of one side come row by row.
    #[inline(always)]
    pub fn for_each_face_on(&self, grid: &Grid, test: impl Fn(Eight) -> u64, mut visit: impl FnMut(Face)) {
        for halo in self.walk(|word| word.halo) {
            for (x, y) in halo.that(grid, &test).places() {
                for (side, &(dx, dy)) in SIDES.iter().enumerate() {
                    if self.covers(x - dx, y - dy) {
                        visit(Face { x: x - dx, y: y - dy, side });
                    }
                }
            }
        }
    }

    /// The covered cells that have powder on them, row by row.
    pub(super) fn feet(&self, grid: &Grid) -> impl Iterator<Item = (i32, i32)> {
        let mut tops = self.walk(|word| word.halo).zip(&self.words[self.across..]);
        let mut riders = RowBits { left: 0, y: 0, cells: 0 };
        std::iter::from_fn(move || {
            while riders.cells == 0 {
                let (halo, below) = tops.next()?;
                riders = halo.among(below.covered).that(grid, Eight::powder);
            }
            let x = riders.left + riders.cells.trailing_zeros() as i32;
            riders.cells &= riders.cells - 1;
            Some((x, riders.y + 1))
        })
    }

    /// It must be a row of `rect`.
    #[inline]
    fn row(&self, y: i32) -> &[StampWord] {
        &self.words[(y - self.rect.top + 1) as usize * self.across..][..self.across]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::cell::Cell;
    use crate::base::math::Rot;
    use crate::base::random::Random;
    use crate::shape::Bitmap;
    use crate::{Materials, Settings};

    #[test]
    fn a_stamp_has_the_cells_and_faces_that_asking_each_cell_finds() {
        let materials = Materials::builtin();
        let [stone, sand] = ["stone", "sand"].map(|name| Cell { material: materials.find(name).unwrap(), extra: 0 });
        let mut grid = Grid::new(&Settings::new(200, 150));
        let world = grid.bounds();
        world.cells().filter(|(x, y)| (x * 7 + y * 3) % 5 < 3).for_each(|(x, y)| grid.set(x, y, sand));
        for seed in 0..300 {
            let mut random = Random::at(seed, 0, 0, 0);
            let mut bitmap = Bitmap::new(1 + random.below(170) as i32, 1 + random.below(110) as i32);
            let holes = [0, 1, 2]
                .map(|_| [0; 4].map(|_| random.below(90) as i32))
                .map(|[x, y, w, h]| Rect::new(x + 1, y, w, h));
            let is_set = |&(x, y): &(i32, i32)| !holes[..seed as usize % 4].iter().any(|hole| hole.contains(x, y));
            bitmap.bounds().cells().filter(is_set).for_each(|(x, y)| bitmap.set(x, y, stone));
            let shape = Shape::new(bitmap, |_| 1.0);
            let degrees = if seed % 3 == 0 { 90.0 * random.below(4) as f32 } else { random.between(0.0, 360.0) };
            let position = Vec2::new(random.below(440) as f32 / 2.0 - 10.0, random.below(340) as f32 / 2.0 - 10.0);
            let pose = Pose { position, rotation: Rot::from_degrees(degrees) };
            let mut stamp = Stamp::default();
            stamp.sample(&shape, pose, world);
            stamp.find_halo(world);

            let has_pixel = |&(x, y): &(i32, i32)| shape.sampler(pose).row(y, x..x + 1).all(|cell| cell == stone);
            let covered: Vec<(i32, i32)> = shape.bounds(pose).intersection(world).cells().filter(has_pixel).collect();
            assert_eq!(stamp.covered().flat_map(RowBits::places).collect::<Vec<_>>(), covered, "seed {seed}");
            let faces = covered.iter().flat_map(|&(x, y)| (0..4).map(move |side| Face { x, y, side }));
            let is_on_sand = |(x, y): (i32, i32)| !stamp.covers(x, y) && grid.get(x, y) == sand;
            let expected: Vec<_> =
                faces.filter(|face| is_on_sand(face.outside())).map(|f| (f.y, f.x, f.side)).collect();
            let mut found = Vec::new();
            stamp.for_each_face_on(&grid, Eight::powder, |face| found.push((face.y, face.x, face.side)));
            found.sort_unstable();
            assert_eq!(found, expected, "seed {seed}");
            let tops = expected.iter().filter(|face| face.2 == TOP).map(|&(y, x, _)| (x, y));
            assert!(stamp.feet(&grid).eq(tops), "seed {seed}");
        }
    }
}
