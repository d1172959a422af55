//! Tracing outlines along the edges of cells, for a body's bitmap and for a chunk of ground alike.

use super::mask::Mask;

/// The way along a cell's top, right, bottom and left face that keeps the cell on the right hand.
const HEADINGS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
/// The corner of its cell at which each face starts.
const STARTS: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
const FORWARD: usize = 1;
const BACKWARD: usize = 3;

pub(crate) type Corner = [i32; 2];

/// A side of a solid cell that is open to the air.
#[derive(Clone, Copy)]
struct CellFace {
    x: i32,
    y: i32,
    side: usize,
}

/// A rectangle of cells, and the border of one cell round it.
#[derive(Default)]
pub(crate) struct Tracer {
    width: i32,
    height: i32,
    /// The words in a row of the rectangle.
    words: usize,
    /// Row by row, with a row above and below, and a word to the left and right.
    solid: Vec<u64>,
    /// For each side, row and word, the faces that are on no chain yet.
    untraced: Vec<u64>,
    corners: Vec<Corner>,
}

/// The closed loops round a mask's set cells: outer ones clockwise on screen, and holes anticlockwise.
pub(crate) fn trace(mask: &Mask) -> Vec<Vec<Corner>> {
    let (mut tracer, mut loops) = (Tracer::default(), Vec::new());
    tracer.load(mask.width(), mask.height(), |left, y| mask.word(left, y), |_, _| false);
    tracer.for_each_chain(|corners| loops.push(corners[1..].to_vec()));
    loops
}

impl Tracer {
    /// `bits` gives the 64 cells from a column on, in the rectangle's rows and those above and below. `is_solid_beside`
    /// gives the cells to the left and right of those words.
    pub fn load(
        &mut self,
        width: i32,
        height: i32,
        bits: impl Fn(i32, i32) -> u64,
        is_solid_beside: impl Fn(i32, i32) -> bool,
    ) {
        let words = (width + 63) / 64;
        (self.width, self.height, self.words) = (width, height, words as usize);
        self.solid.clear();
        self.solid.reserve((self.words + 2) * (height as usize + 2));
        for y in -1..=height {
            self.solid.push(u64::from(is_solid_beside(-1, y)) << 63);
            self.solid.extend((0..words).map(|word| bits(64 * word, y)));
            self.solid.push(is_solid_beside(64 * words, y).into());
        }
        let (solid, stride) = (&self.solid, self.words + 2);
        self.untraced.clear();
        self.untraced.reserve(4 * self.words * height as usize);
        for side in 0..4 {
            for row in 1..=height as usize {
                self.untraced.extend((row * stride + 1..(row + 1) * stride - 1).map(|at| {
                    let beyond = match side {
                        0 => solid[at - stride],
                        1 => solid[at] >> 1 | solid[at + 1] << 63,
                        2 => solid[at + stride],
                        _ => solid[at] << 1 | solid[at - 1] >> 63,
                    };
                    solid[at] & !beyond
                }));
            }
        }
    }

    /// Whether any cell is solid, in the border too.
    pub fn has_solids(&self) -> bool {
        self.solid.iter().any(|&word| word != 0)
    }

    /// Visits the corners of each chain, with the solid on its right hand. A closed one ends where it starts, and an open
    /// one at the border. Cells that only meet at a corner are traced apart.
    pub fn for_each_chain(&mut self, mut visit: impl FnMut(&mut [Corner])) {
        for at in 0..self.untraced.len() {
            while let word @ 1.. = self.untraced[at] {
                let (row, x) = (at / self.words, (at % self.words * 64) as i32 + word.trailing_zeros() as i32);
                self.trace_chain(CellFace { x, y: row as i32 % self.height, side: row / self.height as usize });
                visit(&mut self.corners);
            }
        }
    }

    fn is_solid(&self, x: i32, y: i32) -> bool {
        self.solid[(y + 1) as usize * (self.words + 2) + ((x + 64) / 64) as usize] >> (x & 63) & 1 == 1
    }

    /// Marks a face as traced. False if it already was, or lies in the border.
    fn take(&mut self, face: CellFace) -> bool {
        if !(0..self.width).contains(&face.x) || !(0..self.height).contains(&face.y) {
            return false;
        }
        let row = face.side * self.height as usize + face.y as usize;
        let (word, bit) = (&mut self.untraced[row * self.words + face.x as usize / 64], 1 << (face.x & 63));
        let was_untraced = *word & bit != 0;
        *word &= !bit;
        was_untraced
    }

    fn next(&self, face: CellFace, way: usize) -> CellFace {
        let [ahead_x, ahead_y] = HEADINGS[(face.side + way + 3) % 4];
        let [out_x, out_y] = HEADINGS[(face.side + 3) % 4];
        let (x, y) = (face.x + ahead_x, face.y + ahead_y);
        if !self.is_solid(x, y) {
            CellFace { side: (face.side + way) % 4, ..face }
        } else if !self.is_solid(x + out_x, y + out_y) {
            CellFace { x, y, side: face.side }
        } else {
            CellFace { x: x + out_x, y: y + out_y, side: (face.side + 4 - way) % 4 }
        }
    }

    fn trace_chain(&mut self, seed: CellFace) {
        self.corners.clear();
        self.take(seed);
        self.walk(seed, FORWARD);
        let ahead = self.corners.len();
        self.walk(seed, BACKWARD);
        self.corners[ahead..].reverse();
        self.corners.rotate_left(ahead);
    }

    fn walk(&mut self, mut face: CellFace, way: usize) {
        loop {
            let next = self.next(face, way);
            let goes_on = self.take(next);
            if !goes_on || next.side != face.side {
                let [x, y] = STARTS[(face.side + usize::from(way == FORWARD)) % 4];
                self.corners.push([face.x + x, face.y + y]);
            }
            if !goes_on {
                return;
            }
            face = next;
        }
    }
}
