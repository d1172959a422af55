//! Edits that happen at set steps, as a scene's actions do.

use super::edits::check_blast;
use super::{World, check_material, check_solid};
use crate::{Area, Body, Error, Material, Materials, Vec2};

/// An edit to [`schedule`](World::schedule). Each does what the [`World`] method of its name does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Fills an area's empty cells.
    Pour {
        /// Where.
        area: Area,
        /// With what.
        material: Material,
    },
    /// Removes everything in an area but bedrock.
    Dig {
        /// Where.
        area: Area,
    },
    /// Turns what is breakable into flying rubble.
    Blast {
        /// Its middle.
        centre: Vec2,
        /// How far it breaks things.
        radius: f32,
    },
    /// Adds a body.
    Spawn(Body),
    /// Adds pixels to a body, if there still is one of that name.
    Attach {
        /// The body's name.
        body: String,
        /// Where.
        area: Area,
        /// Of what.
        material: Material,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Scheduled {
    pub action: Action,
    /// The next step before which it happens.
    pub step: u64,
    /// 0 for only once.
    pub every: u64,
    pub until: u64,
}

impl Action {
    pub(crate) fn check(&self, materials: &Materials) -> Result<(), Error> {
        match self {
            Self::Pour { area, material } => area.check().and(check_material(*material, materials)),
            Self::Dig { area } => area.check(),
            Self::Blast { centre, radius } => check_blast(*centre, *radius),
            Self::Spawn(body) => body.check(materials).and_then(|()| body.build(materials).map(drop)),
            Self::Attach { area, material, .. } => area.check().and(check_solid(*material, materials)),
        }
    }

    pub(super) fn materials_mut(&mut self) -> Vec<&mut Material> {
        match self {
            Self::Pour { material, .. } | Self::Attach { material, .. } => vec![material],
            Self::Spawn(body) => body.parts.iter_mut().map(|(_, material)| material).collect(),
            Self::Dig { .. } | Self::Blast { .. } => Vec::new(),
        }
    }
}

impl World {
    /// Makes an edit happen before the step of this number; the first step is number 0. Unless `every` is 0, it
    /// repeats that often up to and including the step `until`. Actions of one step happen in the order given.
    pub fn schedule(&mut self, action: Action, step: u64, every: u64, until: u64) -> Result<(), Error> {
        action.check(self.materials())?;
        self.schedule.push(Scheduled { action, step: step.max(self.steps()), every, until });
        Ok(())
    }

    pub(super) fn run_due_actions(&mut self) {
        let mut schedule = std::mem::take(&mut self.schedule);
        schedule.retain_mut(|entry| {
            if entry.step > self.steps() {
                return true;
            }
            self.run(&entry.action);
            entry.step = entry.step.saturating_add(entry.every);
            entry.every > 0 && entry.step <= entry.until
        });
        self.schedule = schedule;
    }

    /// An action was checked when it was scheduled. All that can stop it now is a limit on bodies, and then it is skipped.
    fn run(&mut self, action: &Action) {
        match action {
            Action::Pour { area, material } => _ = self.sim.pour(area, *material),
            Action::Dig { area } => _ = self.sim.dig(area),
            Action::Blast { centre, radius } => self.sim.damage.blast(&mut self.sim.matter, *centre, *radius),
            Action::Spawn(body) => _ = self.spawn(body.clone()),
            Action::Attach { body, area, material } => {
                _ = self.find_body(body).map(|id| self.sim.attach(id, area, *material))
            }
        }
    }
}
