//! A throat is a hole in a floor. It splits the slots that pass through it, and their halves meet by an upright link.
//! Left whole, such a slot would pass liquid as fast as all of its height allows.

use std::ops::Range;

use crate::base::cell::Material;
use crate::base::chunk_map::CHUNK;
use crate::grid::storage::Grid;

/// Columns. A wider hole is no narrower than what it joins.
const WIDEST: i32 = CHUNK;
/// Columns. An answer that holds for a whole screen serves bodies that come in any order.
const FARTHEST_LOOK: usize = 1024;
/// Cells that such a look takes at once.
const BLOCK: usize = 16;
/// A lip is the end of a floor that runs on for this many columns, with space within `LIP_THICKNESS` rows under it.
const LIP_LENGTH: i32 = 4;
const LIP_THICKNESS: i32 = 64;

/// For each row, the last answer and the columns for which it holds.
#[derive(Default)]
pub(super) struct Throats {
    rows: Vec<Answer>,
}

#[derive(Clone, Default)]
struct Answer {
    ground_revision: u64,
    columns: Range<i32>,
    is_throat: bool,
}

impl Throats {
    /// Call it before `contains`.
    pub fn fit(&mut self, grid: &Grid) {
        self.rows.resize(grid.settings.height as usize, Answer::default());
    }

    /// Whether an open cell is in the top row of a hole in a floor. Only the ground counts, not bodies.
    #[inline]
    pub fn contains(&mut self, grid: &Grid, x: i32, y: i32) -> bool {
        let answer = &mut self.rows[y as usize];
        if answer.ground_revision != grid.changes.ground_revision() || !answer.columns.contains(&x) {
            // While the ground changes, no answer lasts long enough to repay a long look.
            let is_current = answer.ground_revision == grid.changes.ground_revision();
            *answer = look_along_row(grid, x, y, if is_current { FARTHEST_LOOK } else { WIDEST as usize + 1 });
        }
        answer.is_throat
    }
}

fn look_along_row(grid: &Grid, x: i32, y: i32, reach: usize) -> Answer {
    let (before, after) = grid.row(y).split_at(x as usize);
    let (before, after) = (&before[before.len().saturating_sub(reach)..], &after[..after.len().min(reach)]);
    let is_open = |byte: &&u8| !Material::from_byte(**byte).is_solid();
    // With no early way out, a block is tested as one vector.
    let are_open = |block: &&[u8; BLOCK]| block.iter().fold(true, |all, byte| all & is_open(&byte));
    let leftward = BLOCK * before.as_rchunks().1.iter().rev().take_while(are_open).count();
    let rightward = BLOCK * after.as_chunks().0.iter().take_while(are_open).count();
    let columns = x - (leftward + before.iter().rev().skip(leftward).take_while(is_open).count()) as i32
        ..x + (rightward + after[rightward..].iter().take_while(is_open).count()) as i32;
    let (left, right) = (columns.start - 1, columns.end);
    let is_hole = columns.len() as i32 <= WIDEST && grid.contains(left, y) && grid.contains(right, y);
    let is_throat = is_hole && (is_lip(grid, left, y, -1) || is_lip(grid, right, y, 1));
    Answer { ground_revision: grid.changes.ground_revision(), columns, is_throat }
}

/// Whether a solid cell is the edge of a floor that runs on toward `side`, and has space beneath it.
fn is_lip(grid: &Grid, x: i32, y: i32, side: i32) -> bool {
    let is_open = |x: i32, y: i32| grid.contains(x, y) && !grid.material(x, y).is_solid();
    let has_gap = |along: i32| (y - 1..=y + 1).all(|y| is_open(x + side * along, y));
    is_open(x, y - 1)
        && !(0..LIP_LENGTH).any(has_gap)
        && (y + 1..y + LIP_THICKNESS).take_while(|&y| is_open(x - side, y)).any(|y| is_open(x, y))
}
