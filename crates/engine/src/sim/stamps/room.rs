//! The one search for room. It goes from side to side through powder and liquid alone, so it never crosses a solid.

use super::flood::Flood;
use crate::base::cell::Cell;
use crate::base::cell_set::CellSet;
use crate::base::math::Rect;
use crate::grid::Grid;
use std::collections::VecDeque;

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
    all_starts: Vec<(i32, i32)>,
    patience: usize,
    /// The free cell that was found last.
    found: Option<u32>,
    flood: Flood,
    way: Vec<(i32, i32)>,
    /// Whether the last search ended in a flood that found nothing.
    is_flood_spent: bool,
    /// Pockets that had no room, while it remembers them.
    full: CellSet,
    remembers: bool,
}

impl RoomSearch {
    /// Once it has looked at `patience` cells for one room, the search leaves that to a flood.
    pub fn begin(&mut self, world: Rect, patience: usize) {
        self.forget_visits(world);
        self.all_starts.clear();
        self.way.clear();
        (self.patience, self.is_flood_spent) = (patience, false);
    }

    fn forget_visits(&mut self, world: Rect) {
        self.seen.reset(world);
        self.visits.clear();
        self.queue.clear();
        self.starts.clear();
        self.found = None;
    }

    /// `handicap` is how many cells it counts as having come already. Give the smallest first.
    pub fn start_from(&mut self, cell: (i32, i32), handicap: i32) {
        self.starts.push_back((cell, handicap));
        self.all_starts.push(cell);
    }

    pub fn cells_seen(&self) -> usize {
        self.visits.len()
    }

    pub fn has_seen(&self, grid: &Grid, (x, y): (i32, i32)) -> bool {
        grid.bounds().contains(x, y) && self.seen.contains(x, y)
    }

    /// Until `forget_full`, no flood starts again in a pocket that one has found full. A cell that comes free there is
    /// missed, so this is only for callers whose cells can wait for a later search.
    pub fn remember_full(&mut self, world: Rect) {
        self.full.reset(world);
        self.remembers = true;
    }

    pub fn forget_full(&mut self) {
        self.remembers = false;
    }

    /// For a search that has just failed, so that the next in the same pocket need not start, however small that is.
    pub fn note_full(&mut self) {
        self.visits.iter().for_each(|visit| _ = self.full.insert(visit.x, visit.y));
    }

    pub fn is_known_full(&self, grid: &Grid, (x, y): (i32, i32)) -> bool {
        self.remembers && grid.bounds().contains(x, y) && self.full.contains(x, y)
    }

    /// A cell of air or gas: the nearest, if that is near.
    pub fn next_room(&mut self, grid: &Grid) -> Option<(i32, i32)> {
        let mut most_visits = self.visits.len() + self.patience;
        while !self.is_flood_spent {
            let reached = self.queue.front().map(|&index| self.visits[index as usize].distance);
            if let Some(((x, y), distance)) = self.starts.pop_front_if(|start| reached.is_none_or(|far| start.1 <= far))
            {
                self.visit(grid, PathCell { x, y, parent: self.visits.len() as u32, distance });
                continue;
            }
            // After a flood, the search has only seen what lies round the end of its way.
            let Some(&index) = self.queue.front().filter(|_| self.visits.len() <= most_visits) else {
                if self.queue.is_empty() && self.way.is_empty() {
                    return None;
                }
                self.look_far(grid);
                most_visits = usize::MAX;
                continue;
            };
            let PathCell { x, y, distance, .. } = self.visits[index as usize];
            if grid.material(x, y).is_airy() {
                self.found = Some(index);
                return Some((x, y));
            }
            self.queue.pop_front();
            // Going left first every time would heap everything on one side.
            let across = if (x ^ y) & 1 == 0 { 1 } else { -1 };
            for (dx, dy) in [(across, 0), (-across, 0), (0, -1), (0, 1)] {
                self.visit(grid, PathCell { x: x + dx, y: y + dy, parent: index, distance: distance + 1 });
            }
        }
        None
    }

    /// Starts afresh at the room that a flood finds, as if the search had come there by the flood's way.
    fn look_far(&mut self, grid: &Grid) {
        if self.all_starts.iter().any(|&start| self.is_known_full(grid, start)) {
            self.is_flood_spent = true;
        } else if !self.flood.find_way(grid, &self.all_starts, &mut self.way) {
            self.is_flood_spent = true;
            if self.remembers {
                self.flood.add_reached_to(&mut self.full);
            }
        } else {
            self.forget_visits(grid.bounds());
            for (index, &(x, y)) in (0_u32..).zip(self.way.iter().rev()) {
                self.seen.insert(x, y);
                self.visits.push(PathCell { x, y, parent: index.saturating_sub(1), distance: index as i32 });
            }
            self.queue.push_back(self.visits.len() as u32 - 1);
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
            // Only shades would move in one liquid, and waking it all along the way costs far more than they show.
            let next = content(grid, before(index));
            if next.material != grid.material(x, y)
                || !next.material.is_liquid()
                || next.age() + grid.get(x, y).age() > 0
            {
                grid.set(x, y, next);
            }
        }
        last
    }

    #[inline(always)]
    fn visit(&mut self, grid: &Grid, visit: PathCell) {
        let (PathCell { x, y, .. }, material) = (visit, grid.material(visit.x, visit.y));
        if grid.bounds().contains(x, y) && (material.is_airy() || material.has_weight()) && self.seen.insert(x, y) {
            self.queue.push_back(self.visits.len() as u32);
            self.visits.push(visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::math::SIDES;
    use crate::base::random::Random;
    use crate::{Material, Materials, Settings};

    #[test]
    fn a_search_finds_all_the_room_in_its_pocket_and_none_beyond() {
        let materials = Materials::builtin();
        let [stone, water] = ["stone", "water"].map(|name| Cell { material: materials.find(name).unwrap(), extra: 0 });
        for seed in 0..60 {
            let (mut grid, mut random) = (Grid::new(&Settings::new(150, 90)), Random::at(seed, 0, 0, 0));
            let (world, start) = (grid.bounds(), (random.below(150) as i32, random.below(90) as i32));
            for (x, y) in world.cells() {
                let is_stone = random.below(100) < seed as u32 % 45 && (x, y) != start;
                grid.set(
                    x,
                    y,
                    if is_stone {
                        stone
                    } else if random.below(700) == 0 {
                        Cell::AIR
                    } else {
                        water
                    },
                );
            }
            let (mut pocket, mut stack) = (std::collections::BTreeSet::new(), vec![start]);
            while let Some((x, y)) = stack.pop() {
                if world.contains(x, y) && grid.get(x, y) != stone && pocket.insert((x, y)) {
                    stack.extend(SIDES.map(|(dx, dy)| (x + dx, y + dy)));
                }
            }
            let (before, mut search) = (grid.clone(), RoomSearch::default());
            search.begin(world, 30);
            search.start_from(start, 0);
            while let Some((x, y)) = search.next_room(&grid) {
                assert_eq!(grid.material(x, y), Material::AIR, "seed {seed}");
                for visit in &search.visits {
                    let parent = search.visits[visit.parent as usize];
                    assert!((visit.x - parent.x).abs() + (visit.y - parent.y).abs() <= 1, "seed {seed}");
                }
                let last = search.shift_in(&mut grid, water);
                grid.set(x, y, last);
            }
            let expected = |(x, y)| if pocket.contains(&(x, y)) { water } else { before.get(x, y) };
            assert!(world.cells().all(|(x, y)| grid.get(x, y) == expected((x, y))), "seed {seed}");
        }
    }
}
