//! Undo and redo, by checkpoints of the model. One that is gone back to goes on exactly as it would have.

use std::borrow::Cow;
use std::collections::VecDeque;

use sandcastle_engine::{Checkpoint, JointId, World};

use super::Model;

const MOST_EDITS: usize = 50;

pub struct History {
    past: VecDeque<Moment<Checkpoint>>,
    present: Moment<World>,
    future: Vec<Moment<Checkpoint>>,
    /// What the last edit pushed out, which comes back if that edit is taken back.
    displaced: Displaced,
    revision: u64,
    /// What the last edit adjusted, and the revision that it left.
    adjusted: Option<(Setting, u64)>,
}

/// What can be changed many times over in one edit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Motor(JointId),
    Rules,
}

#[derive(Default)]
struct Displaced {
    oldest: Option<Moment<Checkpoint>>,
    future: Vec<Moment<Checkpoint>>,
}

struct Moment<W> {
    model: Model<W>,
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
    history: &'a History,
    pub is_saved: bool,
    /// A restart has pushed it into the past, from where undo brings it back.
    pub is_behind_restart: bool,
}

impl<'a> Work<'a> {
    /// Work that is behind a restart has to be unpacked.
    pub fn model(&self) -> Cow<'a, Model> {
        match self.behind_restart() {
            Some(model) => Cow::Owned(model.with_world(World::from(&model.world))),
            None => Cow::Borrowed(self.history.present()),
        }
    }

    pub fn steps(&self) -> u64 {
        self.behind_restart().map_or(self.history.present().world.steps(), |model| model.world.steps())
    }

    fn behind_restart(&self) -> Option<&'a Model<Checkpoint>> {
        self.history.past.back().filter(|_| self.is_behind_restart).map(|moment| &moment.model)
    }
}

impl Moment<World> {
    fn checkpoint(&mut self) -> Moment<Checkpoint> {
        let checkpoint = self.model.world.checkpoint();
        Moment { model: self.model.with_world(checkpoint), standing: self.standing }
    }

    fn rewind(&mut self, Moment { model, standing }: Moment<Checkpoint>) {
        let Model { world, pieces, fires_at_will, rules } = model;
        self.model.world.rewind(&world);
        (self.model.pieces, self.model.fires_at_will, self.model.rules) = (pieces, fires_at_will, rules);
        self.standing = standing;
    }
}

impl History {
    pub fn new(model: Model) -> Self {
        Self::starting_at(Moment { model, standing: Standing::Untouched })
    }

    /// With work from an earlier run.
    pub fn resumed(model: Model, is_saved: bool) -> Self {
        Self::starting_at(Moment { model, standing: if is_saved { Standing::Saved } else { Standing::Unsaved } })
    }

    fn starting_at(present: Moment<World>) -> Self {
        Self {
            past: VecDeque::new(),
            present,
            future: Vec::new(),
            displaced: Displaced::default(),
            revision: 0,
            adjusted: None,
        }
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
        let before = self.present.checkpoint();
        self.push(before, Standing::Unsaved);
        edit(&mut self.present.model);
    }

    /// An edit that fails leaves no trace.
    pub fn try_edit<E>(&mut self, edit: impl FnOnce(&mut Model) -> Result<(), E>) -> Result<(), E> {
        let before = self.present.checkpoint();
        let outcome = edit(&mut self.present.model);
        match outcome {
            Ok(()) => self.push(before, Standing::Unsaved),
            Err(_) => self.present.rewind(before),
        }
        outcome
    }

    /// Changes of one setting in a row, such as each step of a slider's drag, are one edit.
    pub fn adjust<T>(&mut self, setting: Setting, change: impl FnOnce(&mut Model) -> T) -> T {
        if self.adjusted != Some((setting, self.revision)) {
            self.edit(|_| {});
        }
        let outcome = change(self.amend());
        self.adjusted = Some((setting, self.revision));
        outcome
    }

    /// However often this is done, the work stays one undo away.
    pub fn replace(&mut self, model: Model) {
        if self.work().is_some_and(|work| work.is_behind_restart) {
            self.undo();
        }
        let before = self.present.checkpoint();
        self.push(before, Standing::Untouched);
        self.present.model = model;
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(self.present.checkpoint());
            self.present.rewind(earlier);
            self.revision += 1;
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push_back(self.present.checkpoint());
            self.present.rewind(later);
            self.revision += 1;
        }
    }

    /// As if the edit that has just been made had never been: what could be undone and redone before it still can.
    pub fn take_back(&mut self) {
        self.undo();
        let Displaced { oldest, future } = std::mem::take(&mut self.displaced);
        self.future = future;
        oldest.into_iter().for_each(|oldest| self.past.push_front(oldest));
    }

    pub fn depths(&self) -> (usize, usize) {
        (self.past.len(), self.future.len())
    }

    pub fn work(&self) -> Option<Work<'_>> {
        let is_behind_restart = self.present.standing == Standing::Untouched;
        let standing = if is_behind_restart { self.past.back()?.standing } else { self.present.standing };
        (standing != Standing::Untouched).then_some(Work {
            history: self,
            is_saved: standing == Standing::Saved,
            is_behind_restart,
        })
    }

    /// Notes that a file holds what `work` gives.
    pub fn mark_saved(&mut self) {
        let mut latest =
            std::iter::once(&mut self.present.standing).chain(self.past.back_mut().map(|last| &mut last.standing));
        if let Some(standing) = latest.find(|standing| **standing != Standing::Untouched) {
            *standing = Standing::Saved;
            self.revision += 1;
        }
    }

    /// Changes whenever the work does, other than by the passing of time.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn push(&mut self, before: Moment<Checkpoint>, standing: Standing) {
        self.past.push_back(before);
        self.present.standing = standing;
        self.revision += 1;
        let oldest = if self.past.len() > MOST_EDITS { self.past.pop_front() } else { None };
        self.displaced = Displaced { oldest, future: std::mem::take(&mut self.future) };
    }
}
