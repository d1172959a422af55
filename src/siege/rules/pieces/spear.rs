//! A spear flies point first, and sticks in what it meets.

use sandcastle_engine::{Kind, Vec2, World};
use serde::{Deserialize, Serialize};

use super::motion;
use super::touch::Touch;
use crate::siege::rules::{BattleEvent, Figure, Harm, Point, STEP_SECONDS, Side, Tuning, steps_in};

/// Pixels per second. A spear that has dropped out of a wall, or slowed in water, hurts nobody.
const HARMLESS_SPEED: f32 = 50.0;
/// The share of its speed that it keeps in each step under water.
const WATER_DRAG: f32 = 0.88;
const MOST_HOPS: f32 = 16.0;
/// Even one that never lands goes after this long.
const LONGEST_FLIGHT_STEPS: u32 = 600;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spear {
    pub side: Side,
    /// Of its point.
    #[serde(with = "Point")]
    pub position: Vec2,
    /// Of length 1.
    #[serde(with = "Point")]
    pub direction: Vec2,
    pub stuck: bool,
    #[serde(with = "Point")]
    velocity: Vec2,
    steps_left: u32,
}

impl Spear {
    pub fn new(side: Side, position: Vec2, velocity: Vec2) -> Self {
        let direction = velocity.normalized();
        Self { side, position, direction, stuck: false, velocity, steps_left: LONGEST_FLIGHT_STEPS }
    }

    /// Returns whether it is still there.
    pub(super) fn step(
        &mut self,
        world: &World,
        tuning: &Tuning,
        figures: &mut [Figure],
        out: &mut Vec<BattleEvent>,
    ) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        let touch = Touch::of(world, self.position);
        if self.stuck && touch.is_firm {
            self.position += touch.velocity(self.position) * STEP_SECONDS;
            self.direction = self.direction.rotated(touch.body.map_or(0.0, |body| body.spin()) * STEP_SECONDS);
            return self.steps_left > 0;
        }
        self.stuck = false;
        self.velocity = self.velocity * if touch.is(Kind::Liquid) { WATER_DRAG } else { 1.0 };
        self.velocity.y += world.settings().gravity * STEP_SECONDS;
        let speed = self.velocity.length();
        if speed > HARMLESS_SPEED {
            self.direction = self.velocity / speed;
        }
        let hops = (speed * STEP_SECONDS).ceil().clamp(1.0, MOST_HOPS);
        for _ in 0..hops as u32 {
            self.position += self.velocity * (STEP_SECONDS / hops);
            let is_hit = |figure: &&mut Figure| figure.side != self.side && figure.is_at(self.position);
            if let Some(foe) = figures.iter_mut().find(is_hit).filter(|_| speed > HARMLESS_SPEED) {
                foe.suffer_attack((Harm::Spear, self.velocity.x), world, tuning, out);
                return false;
            }
            if Touch::of(world, self.position).is_firm {
                (self.stuck, self.velocity) = (true, Vec2::ZERO);
                self.steps_left = self.steps_left.min(steps_in(tuning.spear.stuck_seconds));
                out.extend((speed > HARMLESS_SPEED).then_some(BattleEvent::SpearStuck { at: self.position }));
                break;
            }
        }
        self.steps_left > 0 && !motion::is_lost(world, self.position)
    }
}
