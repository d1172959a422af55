//! The actions still to come, as a save holds them. Every later release must read these, so variants are only ever
//! added at the end.

use crate::base::area::Figure;
use crate::materials::Palette;
use crate::sim::TraitsRecord;
use crate::world::Scheduled;
use crate::{Action, Area, Body, Error, Layers, Motion, Timing, World};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct ScheduledRecord {
    action: ActionRecord,
    step: u64,
    every: u64,
    until: u64,
}

/// Materials are indices into the save's names.
#[derive(Serialize, Deserialize)]
enum ActionRecord {
    Pour(AreaRecord, u8),
    Dig(AreaRecord),
    Blast([f32; 2], f32),
    Spawn(SpawnRecord),
    Attach(String, AreaRecord, u8),
    Drive(String, f32),
    /// With its surface speed.
    SpawnBelt(SpawnRecord, f32),
}

#[derive(Serialize, Deserialize)]
enum AreaRecord {
    Rect([f64; 4]),
    Line([f64; 2], [f64; 2], f64),
    Polygon(Vec<[f64; 2]>),
    Mask([i32; 2], u32, Vec<bool>),
}

#[derive(Serialize, Deserialize)]
struct SpawnRecord {
    parts: Vec<(AreaRecord, u8)>,
    traits: TraitsRecord,
    degrees: f32,
    velocity: [f32; 2],
    degrees_per_second: f32,
    motion: MotionRecord,
    member_of: u32,
    collides_with: u32,
}

#[derive(Serialize, Deserialize)]
enum MotionRecord {
    Dynamic,
    Fixed,
    Kinematic,
}

impl ScheduledRecord {
    pub fn of(&Scheduled { ref action, step, every, until }: &Scheduled, palette: &Palette) -> Self {
        let action = match action {
            Action::Pour { area, material } => ActionRecord::Pour(area.into(), palette.index(*material)),
            Action::Drive { joint, speed } => ActionRecord::Drive(joint.clone(), *speed),
            Action::Dig { area } => ActionRecord::Dig(area.into()),
            Action::Blast { centre, radius } => ActionRecord::Blast((*centre).into(), *radius),
            Action::Spawn { body } if body.surface_speed != 0.0 => {
                ActionRecord::SpawnBelt(SpawnRecord::of(body, palette), body.surface_speed)
            }
            Action::Spawn { body } => ActionRecord::Spawn(SpawnRecord::of(body, palette)),
            Action::Attach { body, area, material } => {
                ActionRecord::Attach(body.clone(), area.into(), palette.index(*material))
            }
        };
        Self { action, step, every, until }
    }

    pub fn schedule_in(self, world: &mut World, palette: &Palette) -> Result<(), Error> {
        let action = match self.action {
            ActionRecord::Pour(area, index) => Action::Pour { area: area.into(), material: palette.material(index)? },
            ActionRecord::Drive(joint, speed) => Action::Drive { joint, speed },
            ActionRecord::Dig(area) => Action::Dig { area: area.into() },
            ActionRecord::Blast(centre, radius) => Action::Blast { centre: centre.into(), radius },
            ActionRecord::Spawn(spawn) => Action::spawn(spawn.restore(palette)?),
            ActionRecord::SpawnBelt(spawn, speed) => Action::spawn(spawn.restore(palette)?.surface_speed(speed)),
            ActionRecord::Attach(body, area, index) => {
                Action::Attach { body, area: area.into(), material: palette.material(index)? }
            }
        };
        world.schedule(action, Timing::at(self.step).every(self.every).until(self.until))
    }
}

impl SpawnRecord {
    fn of(body: &Body, palette: &Palette) -> Self {
        Self {
            parts: body.parts.iter().map(|(area, material)| (area.into(), palette.index(*material))).collect(),
            traits: (&body.traits).into(),
            degrees: body.angle,
            velocity: body.velocity.into(),
            degrees_per_second: body.spin,
            motion: match body.motion {
                Motion::Dynamic => MotionRecord::Dynamic,
                Motion::Fixed => MotionRecord::Fixed,
                Motion::Kinematic => MotionRecord::Kinematic,
            },
            member_of: body.layers.member,
            collides_with: body.layers.mask,
        }
    }

    fn restore(self, palette: &Palette) -> Result<Body, Error> {
        let parts = self.parts.into_iter().map(|(area, index)| Ok((area.into(), palette.material(index)?)));
        Ok(Body {
            art: None,
            parts: parts.collect::<Result<_, Error>>()?,
            traits: self.traits.into(),
            angle: self.degrees,
            velocity: self.velocity.into(),
            spin: self.degrees_per_second,
            motion: match self.motion {
                MotionRecord::Dynamic => Motion::Dynamic,
                MotionRecord::Fixed => Motion::Fixed,
                MotionRecord::Kinematic => Motion::Kinematic,
            },
            layers: Layers { member: self.member_of, mask: self.collides_with },
            surface_speed: 0.0,
        })
    }
}

impl From<&Area> for AreaRecord {
    fn from(area: &Area) -> Self {
        match area.0.clone() {
            Figure::Rect { x, y, width, height } => Self::Rect([x, y, width, height]),
            Figure::Line { from, to, radius } => Self::Line(from, to, radius),
            Figure::Polygon(corners) => Self::Polygon(corners),
            Figure::Mask { x, y, width, cells } => Self::Mask([x, y], width as u32, cells),
        }
    }
}

impl From<AreaRecord> for Area {
    fn from(record: AreaRecord) -> Self {
        Self(match record {
            AreaRecord::Rect([x, y, width, height]) => Figure::Rect { x, y, width, height },
            AreaRecord::Line(from, to, radius) => Figure::Line { from, to, radius },
            AreaRecord::Polygon(corners) => Figure::Polygon(corners),
            AreaRecord::Mask([x, y], width, cells) => Figure::Mask { x, y, width: width as usize, cells },
        })
    }
}
