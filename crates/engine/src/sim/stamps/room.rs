//! The one search for room. It goes from side to side through powder and liquid alone, so it never crosses a solid.

use crate::base::cell::Cell;
use crate::base::cell_set::CellSet;
use crate::base::math::Rect;
use crate::grid::Grid;
use std::collections::VecDeque;

/// A search gives up after this many cells.
pub(crate) const MAX_SEARCH: usize = 100_000;
/// After this many cells, air is likelier to be at a far surface than near by.
pub(crate) const NEAR_CELLS: usize = 200;

#[derive(Clone, Copy)]
struct PathCell {
    x: i32,
    y: i32,
    /// The visit that led here. A start is its own.
    parent: u32,
    distance: i32,
}

/// Breadth first, and it can go on from each free cell that it finds to the next.
#[derive(Default)]
pub(crate) struct RoomSearch {
    seen: CellSet,
    visits: Vec<PathCell>,
    queue: VecDeque<u32>,
    /// Those that the search has yet to take up, each with its handicap.
    starts: VecDeque<((i32, i32), i32)>,
    patience: usize,
    /// The free cell that was found last.
    found: Option<u32>,
}

impl RoomSearch {
    /// Once it has looked at `patience` cells, the search heads straight up wherever it can.
    pub fn begin(&mut self, world: Rect, patience: usize) {
        self.seen.reset(world);
        self.visits.clear();
        self.queue.clear();
        self.starts.clear();
        (self.patience, self.found) = (patience, None);
    }

    /// `handicap` is how many cells it counts as having come already. Give the smallest first.
    pub fn start_from(&mut self, cell: (i32, i32), handicap: i32) {
        self.starts.push_back((cell, handicap));
    }

    pub fn cells_seen(&self) -> usize {
        self.visits.len()
    }

    pub fn has_seen(&self, grid: &Grid, (x, y): (i32, i32)) -> bool {
        grid.bounds().contains(x, y) && self.seen.contains(x, y)
    }

    /// The nearest cell of air or gas, unless it takes more than `most_cells` in all to find.
    pub fn next_room(&mut self, grid: &Grid, most_cells: usize) -> Option<(i32, i32)> {
        loop {
            let reached = self.queue.front().map(|&index| self.visits[index as usize].distance);
            if let Some(((x, y), distance)) = self.starts.pop_front_if(|start| reached.is_none_or(|far| start.1 <= far))
            {
                self.visit(grid, PathCell { x, y, parent: self.visits.len() as u32, distance }, false);
                continue;
            }
            let index = *self.queue.front()?;
            let PathCell { x, y, distance, .. } = self.visits[index as usize];
            if grid.material(x, y).is_airy() {
                self.found = Some(index);
                return Some((x, y));
            }
            if self.visits.len() > most_cells {
                return None;
            }
            self.queue.pop_front();
            // Climbing on from a cell that was just filled would build a spire.
            let climbs = self.visits.len() > self.patience && self.found != Some(index);
            // Going left first every time would heap everything on one side.
            let across = if (x ^ y) & 1 == 0 { 1 } else { -1 };
            for (dx, dy) in [(across, 0), (-across, 0), (0, -1), (0, 1)] {
                let next = PathCell { x: x + dx, y: y + dy, parent: index, distance: distance + 1 };
                self.visit(grid, next, climbs && dy < 0);
            }
        }
    }

    /// Puts a cell at the start of the path to the room that was found last, and moves each cell on that path one
    /// along. Returns the cell that is left over for the room.
    pub fn shift_in(&self, grid: &mut Grid, cell: Cell) -> Cell {
        let Some(room) = self.found else { return cell };
        let before = |index: u32| Some(self.visits[index as usize].parent).filter(|&parent| parent != index);
        let content = |grid: &Grid, index: Option<u32>| {
            index.map_or(cell, |index| grid.get(self.visits[index as usize].x, self.visits[index as usize].y))
        };
        let last = content(grid, before(room));
        for index in std::iter::successors(before(room), |&index| before(index)) {
            let PathCell { x, y, .. } = self.visits[index as usize];
            grid.set(x, y, content(grid, before(index)));
        }
        last
    }

    #[inline]
    fn visit(&mut self, grid: &Grid, visit: PathCell, is_urgent: bool) {
        let (PathCell { x, y, .. }, material) = (visit, grid.material(visit.x, visit.y));
        if grid.bounds().contains(x, y) && (material.is_airy() || material.has_weight()) && self.seen.insert(x, y) {
            let index = self.visits.len() as u32;
            self.visits.push(visit);
            if is_urgent { self.queue.push_front(index) } else { self.queue.push_back(index) }
        }
    }
}
