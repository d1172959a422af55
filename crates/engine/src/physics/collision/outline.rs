//! The surface of one chunk of ground, as open chains that meet those of the next chunk at its border.

use super::segment::{Corner, Segment};
use crate::base::chunk_map::CHUNK;

/// The way along a cell's top, right, bottom and left face that keeps the cell on the right hand.
const HEADINGS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
/// The corner of its cell at which each face starts.
const STARTS: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
const FORWARD: usize = 1;
const BACKWARD: usize = 3;

/// The solid cells of a chunk, and a border of one cell.
pub type SolidRows = [u128; CHUNK as usize + 2];

/// A side of a solid cell that is open to the air.
#[derive(Clone, Copy)]
struct CellFace {
    x: i32,
    y: i32,
    side: usize,
}

struct Tracer {
    rows: SolidRows,
    /// For each side and row, the faces that are on no chain yet.
    untraced: [[u64; CHUNK as usize]; 4],
}

/// Replaces `segments` with the outline of the chunk whose first cell is at `origin`. `corners` is scratch space.
pub fn trace_chunk(rows: SolidRows, origin: Corner, corners: &mut Vec<Corner>, segments: &mut Vec<Segment>) {
    segments.clear();
    let mut tracer = Tracer::new(rows);
    for side in 0..4 {
        for y in 0..CHUNK {
            while let row @ 1.. = tracer.untraced[side][y as usize] {
                tracer.trace_chain(CellFace { x: row.trailing_zeros() as i32, y, side }, corners);
                corners.iter_mut().for_each(|[x, y]| (*x, *y) = (*x + origin[0], *y + origin[1]));
                let first = segments.len();
                simplify(corners, segments);
                link(&mut segments[first..]);
            }
        }
    }
}

impl Tracer {
    fn new(rows: SolidRows) -> Self {
        let mut untraced = [[0; CHUNK as usize]; 4];
        for (y, near) in rows.windows(3).enumerate() {
            for (side, beyond) in [near[0] >> 1, near[1] >> 2, near[2] >> 1, near[1]].into_iter().enumerate() {
                untraced[side][y] = (near[1] >> 1 & !beyond) as u64;
            }
        }
        Self { rows, untraced }
    }

    fn is_solid(&self, x: i32, y: i32) -> bool {
        self.rows[(y + 1) as usize] >> (x + 1) & 1 == 1
    }

    /// Marks a face as traced. False if it already was, or lies in another chunk.
    fn take(&mut self, face: CellFace) -> bool {
        if !(0..CHUNK).contains(&face.x) || !(0..CHUNK).contains(&face.y) {
            return false;
        }
        let row = &mut self.untraced[face.side][face.y as usize];
        let was_untraced = *row >> face.x & 1 == 1;
        *row &= !(1 << face.x);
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

    /// The corners of the chain through `seed`. A closed one ends where it starts.
    fn trace_chain(&mut self, seed: CellFace, corners: &mut Vec<Corner>) {
        corners.clear();
        self.take(seed);
        self.walk(seed, FORWARD, corners);
        let ahead = corners.len();
        self.walk(seed, BACKWARD, corners);
        corners[ahead..].reverse();
        corners.rotate_left(ahead);
    }

    fn walk(&mut self, mut face: CellFace, way: usize, corners: &mut Vec<Corner>) {
        loop {
            let next = self.next(face, way);
            let goes_on = self.take(next);
            if !goes_on || next.side != face.side {
                let [x, y] = STARTS[(face.side + usize::from(way == FORWARD)) % 4];
                corners.push([face.x + x, face.y + y]);
            }
            if !goes_on {
                return;
            }
            face = next;
        }
    }
}

/// Ramer-Douglas-Peucker, which leaves every corner less than a pixel from a segment along both axes. By that measure
/// any even staircase becomes one slope, and a bump of a whole pixel stays.
fn simplify(corners: &[Corner], segments: &mut Vec<Segment>) {
    let (from, to) = (corners[0], corners[corners.len() - 1]);
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let pixel = (dx.abs() + dy.abs()).max(1);
    let offset = |[x, y]: Corner| {
        let beyond = |value: i32, axis: usize| (from[axis].min(to[axis]) - value).max(value - from[axis].max(to[axis]));
        ((x - from[0]) * dy - (y - from[1]) * dx).abs().max(beyond(x, 0).max(beyond(y, 1)) * pixel)
    };
    match (1..corners.len() - 1).map(|index| (offset(corners[index]), index)).max() {
        Some((offset, farthest)) if offset >= pixel => {
            simplify(&corners[..=farthest], segments);
            simplify(&corners[farthest..], segments);
        }
        _ if from != to => segments.push(Segment::between(from, to)),
        _ => {}
    }
}

fn link(chain: &mut [Segment]) {
    for next in 1..chain.len() {
        (chain[next - 1].after, chain[next].before) = (Some(chain[next].normal), Some(chain[next - 1].normal));
    }
}
