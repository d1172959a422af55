//! Powders that cling, such as wet sand. They fall straight down, hang under a ceiling, and slump only in a liquid.

use crate::base::cell::{Cell, Kind};
use crate::base::random::Random;
use crate::base::settings::Edges;
use crate::grid::step::Step;
use crate::grid::storage::Grid;

/// Rows that a ceiling holds.
const GRIP: i32 = 12;
/// Columns that a cell slumps for each row, which gives a flatter beach than dry sand's heap.
const SLUMP_REACH: i32 = 10;
/// A wave takes a wall down in seconds, not at once.
const STEPS_TO_SLUMP: u32 = 2;

impl Grid {
    pub(in crate::grid) fn move_clinging(&mut self, step: &mut Step<'_>) {
        while let Some((x, y)) = self.clinging.pop() {
            if !self.material(x, y).clings() {
                continue;
            }
            if self.has_room((x, y), (x, y + 1), step) {
                self.drop_column(x, y, step);
            } else {
                self.slump(x, y, step);
                self.wake_foot_if_let_go(x, y, step);
            }
        }
    }

    /// Whether the cell at `from` could take the place of what is at `to`.
    fn has_room(&self, from: (i32, i32), to: (i32, i32), step: &Step<'_>) -> bool {
        if !self.contains(to.0, to.1) {
            return self.settings.edges == Edges::Open && to.1 == self.settings.height as i32 && from.0 == to.0;
        }
        let (cell, target) = (self.material(from.0, from.1), self.material(to.0, to.1));
        let density = |material| step.materials.get(material).density;
        target.is_airy() || (target.kind() == Kind::Liquid && density(target) < density(cell))
    }

    /// Drops the unbroken column that ends at `foot`, but for what a ceiling holds.
    fn drop_column(&mut self, x: i32, foot: i32, step: &mut Step<'_>) {
        let mut top = foot;
        while self.material(x, top - 1).clings() {
            top -= 1;
        }
        if self.material(x, top - 1).is_solid() {
            top += GRIP;
        }
        for fallen in 0..self.settings.sand_passes as i32 {
            let (top, foot) = (top + fallen, foot + fallen);
            if top > foot || !self.contains(x, foot) || !self.has_room((x, foot), (x, foot + 1), step) {
                return;
            }
            for y in (top..=foot).rev() {
                if self.contains(x, y + 1) {
                    self.swap((x, y), (x, y + 1));
                } else {
                    step.ledger.remove(self.material(x, y), 1);
                    self.put(x, y, Cell::AIR);
                }
            }
        }
    }

    /// When a ceiling goes, only the top of what hung from it wakes, and it is the foot that starts a fall.
    fn wake_foot_if_let_go(&mut self, x: i32, y: i32, step: &Step<'_>) {
        let above = self.material(x, y - 1);
        if !above.clings()
            && !above.is_solid()
            && let Some(foot) = (y..y + GRIP).find(|&row| !self.material(x, row + 1).clings())
            && self.has_room((x, foot), (x, foot + 1), step)
        {
            self.stir(x, foot);
        }
    }

    /// Every slump ends a row lower, so a beach comes to rest. It goes as far as it can, or the fallen sand would
    /// shield the wall.
    fn slump(&mut self, x: i32, y: i32, step: &Step<'_>) {
        let mut random = Random::at(!self.settings.seed, step.number, x, y);
        let first = random.below(2) as i32 * 2 - 1;
        let landing = [first, -first].into_iter().find_map(|side| {
            let is_awash = |&x: &i32| self.material(x, y).kind() == Kind::Liquid;
            let columns = (1..=SLUMP_REACH).map(|distance| x + side * distance).take_while(is_awash);
            columns.filter(|&column| self.has_room((x, y), (column, y + 1), step)).last()
        });
        match landing {
            Some(column) if random.below(STEPS_TO_SLUMP) == 0 => self.swap((x, y), (column, y + 1)),
            Some(_) => self.stir(x, y),
            None => {}
        }
    }
}
