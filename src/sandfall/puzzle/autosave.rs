//! A level's marks as a draft, so that they are back on the next visit.

use serde::{Deserialize, Serialize};

use super::campaign::Puzzle;
use super::progress::Progress;
use super::sketch::{Marks, Sketch};
use crate::sandfall::stroke::Cell;
use crate::shell::storage::{Draft, DraftContent, Storage};

#[derive(Serialize, Deserialize)]
struct KeptMarks {
    level: String,
    /// A player's own level may have the name of a built-in one.
    is_in_campaign: bool,
    /// In the order in which they were made.
    marks: Vec<Cell>,
}

impl DraftContent for KeptMarks {
    const KIND: &str = "puzzle";
    const VERSION: u32 = 1;

    fn is_precious(&self) -> bool {
        !self.marks.is_empty()
    }
}

#[derive(Default)]
pub struct Autosave {
    draft: Draft,
    /// What the draft holds.
    kept: Marks,
}

impl Autosave {
    /// The marks that the player last left. Undo leads to any that were left in other windows.
    pub fn resume(puzzle: &Puzzle, storage: &mut Storage) -> (Self, Sketch) {
        let (level, is_in_campaign) = (&puzzle.level, puzzle.number.is_some());
        let mut drafts = storage.drafts::<KeptMarks>();
        drafts.retain(|found| found.work.level == level.name && found.work.is_in_campaign == is_in_campaign);
        let oldest =
            storage.load::<Progress>().marks.remove(&level.name).filter(|_| is_in_campaign && drafts.is_empty());
        let mut sketch = Sketch::default();
        for marks in oldest.map(Vec::from_iter).iter().chain(drafts.iter().rev().map(|found| &found.work.marks)) {
            sketch.retrace(level, marks);
        }
        let draft = drafts.into_iter().next().map(|found| found.draft).inspect(|draft| storage.resume(draft));
        (Self { draft: draft.unwrap_or_default(), kept: sketch.marks().clone() }, sketch)
    }

    pub fn run(&mut self, puzzle: &Puzzle, sketch: &Sketch, storage: &mut Storage) {
        if *sketch.marks() == self.kept {
            return storage.renew(&mut self.draft);
        }
        self.kept = sketch.marks().clone();
        let (level, is_in_campaign) = (puzzle.level.name.clone(), puzzle.number.is_some());
        storage.keep(&mut self.draft, &KeptMarks { level, is_in_campaign, marks: sketch.in_order() });
    }
}
