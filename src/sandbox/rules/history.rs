//! Undo and redo, by whole copies of the model. A copy goes on exactly as its original would have.

use std::collections::VecDeque;

use super::Model;

const MOST_EDITS: usize = 50;
/// For all copies together, at two bytes a cell. It allows 20 edits of a world of 5,000 × 5,000.
const MOST_CELLS: u64 = 1 << 29;

pub struct History {
    past: VecDeque<Moment>,
    present: Moment,
    future: Vec<Moment>,
    revision: u64,
}

struct Moment {
    model: Model,
    standing: Standing,
}

/// The mere passing of time changes none of these, since it is no work to lose.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// As its scene or file gave it.
    Untouched,
    Unsaved,
    /// A file holds all of its edits.
    Saved,
}

/// What the user has made.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub model: &'a Model,
    pub is_saved: bool,
    /// A restart has pushed it into the past, from where undo brings it back.
    pub is_behind_restart: bool,
}

impl History {
    pub fn new(model: Model) -> Self {
        Self::starting_at(Moment { model, standing: Standing::Untouched })
    }

    /// With work from an earlier run.
    pub fn resumed(model: Model, is_saved: bool) -> Self {
        Self::starting_at(Moment { model, standing: if is_saved { Standing::Saved } else { Standing::Unsaved } })
    }

    fn starting_at(present: Moment) -> Self {
        Self { past: VecDeque::new(), present, future: Vec::new(), revision: 0 }
    }

    pub fn present(&self) -> &Model {
        &self.present.model
    }

    /// For changes that are no edit.
    pub fn present_mut(&mut self) -> &mut Model {
        &mut self.present.model
    }

    /// For going on with the last edit.
    pub fn amend(&mut self) -> &mut Model {
        self.revision += 1;
        &mut self.present.model
    }

    pub fn edit(&mut self, edit: impl FnOnce(&mut Model)) {
        self.push(Moment { model: self.present.model.clone(), standing: Standing::Unsaved });
        edit(&mut self.present.model);
    }

    /// An edit that fails leaves no trace.
    pub fn try_edit<E>(&mut self, edit: impl FnOnce(&mut Model) -> Result<(), E>) -> Result<(), E> {
        let mut model = self.present.model.clone();
        edit(&mut model)?;
        self.push(Moment { model, standing: Standing::Unsaved });
        Ok(())
    }

    /// However often this is done, the work stays one undo away.
    pub fn replace(&mut self, model: Model) {
        if self.work().is_some_and(|work| work.is_behind_restart) {
            self.undo();
        }
        self.push(Moment { model, standing: Standing::Untouched });
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.present, earlier));
            self.revision += 1;
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.present, later));
            self.revision += 1;
        }
    }

    /// An undo that cannot be redone.
    pub fn take_back(&mut self) {
        self.undo();
        self.future.clear();
    }

    pub fn depths(&self) -> (usize, usize) {
        (self.past.len(), self.future.len())
    }

    pub fn work(&self) -> Option<Work<'_>> {
        let is_behind_restart = self.present.standing == Standing::Untouched;
        let Moment { model, standing } = if is_behind_restart { self.past.back()? } else { &self.present };
        (*standing != Standing::Untouched).then_some(Work {
            model,
            is_saved: *standing == Standing::Saved,
            is_behind_restart,
        })
    }

    /// Notes that a file holds what `work` gives.
    pub fn mark_saved(&mut self) {
        let mut latest = std::iter::once(&mut self.present).chain(self.past.back_mut());
        if let Some(work) = latest.find(|moment| moment.standing != Standing::Untouched) {
            work.standing = Standing::Saved;
            self.revision += 1;
        }
    }

    /// Changes whenever the work does, other than by the passing of time.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn push(&mut self, next: Moment) {
        self.past.push_back(std::mem::replace(&mut self.present, next));
        self.revision += 1;
        self.future.clear();
        let cells = |past: &VecDeque<Moment>| past.iter().map(|moment| moment.model.cells()).sum::<u64>();
        while self.past.len() > MOST_EDITS || cells(&self.past) > MOST_CELLS {
            self.past.pop_front();
        }
    }
}
