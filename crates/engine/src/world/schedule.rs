//! Edits that happen at set steps, as a scene's actions do.

use super::edits::check_blast;
use super::{MAX_SPEED, World, check_material, check_solid};
use crate::{Area, Body, Error, Event, Material, Materials, Vec2};

/// An edit to [`schedule`](World::schedule). Each is made by the function of its name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Fills an area's empty cells.
    #[non_exhaustive]
    Pour {
        /// Where.
        area: Area,
        /// With what.
        material: Material,
    },
    /// Removes everything in an area but bedrock.
    #[non_exhaustive]
    Dig {
        /// Where.
        area: Area,
    },
    /// Turns what is breakable into flying rubble.
    #[non_exhaustive]
    Blast {
        /// Its middle.
        centre: Vec2,
        /// How far it breaks things.
        radius: f32,
    },
    /// Adds a body.
    #[non_exhaustive]
    Spawn {
        /// The body.
        body: Body,
    },
    /// Adds pixels to a body, if there still is one of that name.
    #[non_exhaustive]
    Attach {
        /// The body's name.
        body: String,
        /// Where.
        area: Area,
        /// Of what.
        material: Material,
    },
    /// Changes the speed of the motor of every joint with this name.
    #[non_exhaustive]
    Drive {
        /// The joint's name.
        joint: String,
        /// As [`World::set_motor`] takes it.
        speed: f32,
    },
}

/// When a scheduled action happens.
///
/// ```
/// use sandcastle_engine::{Action, Area, Timing, World};
///
/// let mut world = World::new(64, 64)?;
/// let spout = Action::pour(Area::rect(30, 0, 4, 1), world.material("sand")?);
/// world.schedule(spout, Timing::at(0).every(2).until(59))?;
/// (0..100).for_each(|_| world.step());
/// assert_eq!(world.ledger()[0].added, 4 * 30);
/// # Ok::<(), sandcastle_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Timing {
    pub(crate) step: u64,
    /// 0 for only once.
    pub(crate) every: u64,
    pub(crate) until: u64,
}

impl Timing {
    /// Once, before the step of this number. The first step is number 0, and one that is past means the next.
    pub fn at(step: u64) -> Self {
        Self { step, every: 0, until: u64::MAX }
    }

    /// Again and again, this many steps apart. With 0 it happens only once.
    pub fn every(self, steps: u64) -> Self {
        Self { every: steps, ..self }
    }

    /// It repeats up to and including this step, instead of for ever.
    pub fn until(self, step: u64) -> Self {
        Self { until: step, ..self }
    }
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
    /// Fills an area's empty cells.
    pub fn pour(area: Area, material: Material) -> Self {
        Self::Pour { area, material }
    }

    /// Removes everything in an area but bedrock.
    pub fn dig(area: Area) -> Self {
        Self::Dig { area }
    }

    /// Turns what is breakable into flying rubble.
    pub fn blast(centre: impl Into<Vec2>, radius: f32) -> Self {
        Self::Blast { centre: centre.into(), radius }
    }

    /// Adds a body.
    pub fn spawn(body: Body) -> Self {
        Self::Spawn { body }
    }

    /// Adds pixels to a body, if there still is one of that name.
    pub fn attach(body: &str, area: Area, material: Material) -> Self {
        Self::Attach { body: body.to_owned(), area, material }
    }

    /// Changes the speed of the motor of every joint with this name. Its force stays.
    pub fn drive(joint: &str, speed: f32) -> Self {
        Self::Drive { joint: joint.to_owned(), speed }
    }

    pub(crate) fn check(&self, materials: &Materials) -> Result<(), Error> {
        match self {
            Self::Pour { area, material } => area.check().and(check_material(*material, materials)),
            Self::Dig { area } => area.check(),
            Self::Drive { speed, .. } => Error::unless_within("speed", *speed, -MAX_SPEED..=MAX_SPEED),
            Self::Blast { centre, radius } => check_blast(*centre, *radius),
            Self::Spawn { body } => body.check(materials).and_then(|()| body.build(materials).map(drop)),
            Self::Attach { area, material, .. } => area.check().and(check_solid(*material, materials)),
        }
    }

    pub(super) fn materials_mut(&mut self) -> Vec<&mut Material> {
        match self {
            Self::Pour { material, .. } | Self::Attach { material, .. } => vec![material],
            Self::Spawn { body } => body.parts.iter_mut().map(|(_, material)| material).collect(),
            Self::Dig { .. } | Self::Blast { .. } | Self::Drive { .. } => Vec::new(),
        }
    }
}

impl World {
    /// Makes an edit happen later, or again and again. Actions of one step happen in the order given. One that a limit
    /// stops when it is due gives an [`Event::ActionSkipped`].
    pub fn schedule(&mut self, action: Action, Timing { step, every, until }: Timing) -> Result<(), Error> {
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
            if let Err(error) = self.run(&entry.action) {
                self.sim.matter.events.push(Event::ActionSkipped { error });
            }
            entry.step = entry.step.saturating_add(entry.every);
            entry.every > 0 && entry.step <= entry.until
        });
        self.schedule = schedule;
    }

    /// An action was checked when it was scheduled. All that can stop it now is a limit.
    fn run(&mut self, action: &Action) -> Result<(), Error> {
        match action {
            Action::Pour { area, material } => _ = self.sim.pour(area, *material),
            Action::Dig { area } => _ = self.sim.dig(area),
            Action::Blast { centre, radius } => self.sim.damage.blast(&mut self.sim.matter, *centre, *radius),
            Action::Spawn { body } => _ = self.spawn(body.clone())?,
            Action::Drive { joint, speed } => {
                for id in self.joints().collect::<Vec<_>>() {
                    let named = self.joint(id).filter(|state| state.name.as_ref() == Some(joint) && !state.broken);
                    named
                        .and_then(|state| state.motor)
                        .map_or(Ok(()), |motor| self.set_motor(id, *speed, motor.max_force))?;
                }
            }
            Action::Attach { body, area, material } => {
                self.find_body(body).map_or(Ok(()), |id| self.sim.attach(id, area, *material))?;
            }
        }
        Ok(())
    }
}
