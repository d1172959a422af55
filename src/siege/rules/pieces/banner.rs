//! A banner rides on what it is planted in, and goes down with it.

use sandcastle_engine::{Vec2, World};
use serde::{Deserialize, Serialize};

use super::motion;
use crate::siege::rules::{Point, STEP_SECONDS, Side};

/// Degrees in each step that it keels over by while it falls.
const KEELING: f32 = 3.0;
const FLAT: f32 = 85.0;
const FOOT_WIDTH: u32 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Banner {
    pub side: Side,
    /// Of the foot of its pole.
    #[serde(with = "Point")]
    pub position: Vec2,
    /// In degrees, clockwise from upright.
    pub angle: f32,
    #[serde(with = "Point")]
    velocity: Vec2,
    is_planted: bool,
}

impl Banner {
    pub(super) fn new(side: Side, position: Vec2) -> Self {
        Self { side, position, angle: 0.0, velocity: Vec2::ZERO, is_planted: false }
    }

    /// Returns whether it is still there.
    pub(super) fn step(&mut self, world: &mut World) -> bool {
        let foot = motion::character(FOOT_WIDTH, motion::STRIDE);
        let turn = match motion::advance(world, &foot, &mut self.position, &mut self.velocity).floor {
            Some(floor) => {
                self.is_planted = true;
                floor.body.and_then(|id| world.body(id)).map_or(0.0, |body| body.spin() * STEP_SECONDS)
            }
            None if self.is_planted => KEELING.copysign(self.angle),
            None => 0.0,
        };
        self.angle = (self.angle + turn).clamp(-FLAT, FLAT);
        !motion::is_lost(world, self.position)
    }
}
