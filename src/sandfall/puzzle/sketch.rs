//! What the player has drawn and rubbed out, with its history.

use std::collections::BTreeSet;

use super::level::{Level, Tile};
use crate::sandfall::stroke::Cell;

/// Cells of air that are inked, and of chalk that are rubbed out. Each costs one unit of ink.
pub type Marks = BTreeSet<Cell>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    RubOut,
    /// Removes the player's own marks, and returns their ink.
    TakeBack,
}

#[derive(Default)]
pub struct Sketch {
    marks: Marks,
    /// Each change is the cells that it marked or unmarked.
    done: Vec<Vec<Cell>>,
    undone: Vec<Vec<Cell>>,
}

impl Sketch {
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// The marks, from the oldest to the newest.
    pub fn in_order(&self) -> Vec<Cell> {
        let mut unseen = self.marks.clone();
        let mut cells: Vec<Cell> =
            self.done.iter().flatten().rev().copied().filter(|cell| unseen.remove(cell)).collect();
        cells.reverse();
        cells
    }

    /// Replaces the marks, so that each of the new ones is undone by itself. The level may have changed since they were
    /// made, so it skips those that no longer fit.
    pub fn retrace(&mut self, level: &Level, cells: &[Cell]) {
        let fits = |&&cell: &&Cell| matches!(level.tile(cell), Some(Tile::Air | Tile::Chalk));
        let mut cells = cells.iter().filter(fits).copied().take(level.ink);
        self.set(cells.next().into_iter().collect());
        for cell in cells {
            self.done.extend(self.marks.insert(cell).then(|| vec![cell]));
        }
    }

    /// What a stroke does depends on where it starts, so there is no tool to choose.
    pub fn tool_at(&self, level: &Level, start: Cell) -> Tool {
        match level.tile(start) {
            _ if self.marks.contains(&start) => Tool::TakeBack,
            Some(Tile::Chalk) => Tool::RubOut,
            _ => Tool::Draw,
        }
    }

    /// The marks after a stroke, and whether the ink ran out on the way. Cells that the tool cannot work are skipped.
    pub fn with_stroke(&self, level: &Level, tool: Tool, cells: impl Iterator<Item = Cell>) -> (Marks, bool) {
        let mut marks = self.marks.clone();
        for cell in cells {
            match (tool, level.tile(cell)) {
                (Tool::TakeBack, _) => _ = marks.remove(&cell),
                (Tool::Draw, Some(Tile::Air)) | (Tool::RubOut, Some(Tile::Chalk)) if !marks.contains(&cell) => {
                    if marks.len() >= level.ink {
                        return (marks, true);
                    }
                    marks.insert(cell);
                }
                _ => {}
            }
        }
        (marks, false)
    }

    /// Returns whether anything changed. If so, it can be undone.
    pub fn set(&mut self, marks: Marks) -> bool {
        let change: Vec<Cell> = marks.symmetric_difference(&self.marks).copied().collect();
        let has_changed = !change.is_empty();
        if has_changed {
            self.marks = marks;
            self.done.push(change);
            self.undone.clear();
        }
        has_changed
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        self.undone.extend(self.done.pop().inspect(|change| toggle(&mut self.marks, change)));
    }

    pub fn redo(&mut self) {
        self.done.extend(self.undone.pop().inspect(|change| toggle(&mut self.marks, change)));
    }
}

fn toggle(marks: &mut Marks, cells: &[Cell]) {
    for &cell in cells {
        if !marks.remove(&cell) {
            marks.insert(cell);
        }
    }
}
