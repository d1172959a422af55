//! A catapult stands on the ground, reloads, and mends itself after a hit.

use sandcastle_engine::{Event, Vec2, World};
use serde::{Deserialize, Serialize};

use super::motion;
use super::touch::Touch;
use crate::siege::rules::{BattleEvent, Point, STEP_SECONDS, Side, Tuning};

/// Pixels from wheel to wheel.
const WHEELBASE: u32 = 21;
/// Pixels per second at which a heavy body wrecks it.
const WRECKING_SPEED: f32 = 120.0;
/// Its own shot is clear of it after this many steps.
const CLEARING_STEPS: u32 = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catapult {
    pub side: Side,
    /// On the ground between its wheels.
    #[serde(with = "Point")]
    pub position: Vec2,
    /// From 0 to 1, when it is ready.
    pub reload: f32,
    pub steps_since_shot: u32,
    /// It is being mended while `reload` climbs.
    pub wrecked: bool,
    /// Once mended, it cannot be wrecked before its next shot, or an enemy with the range would never let it fire.
    #[serde(default)]
    pub(super) is_spared: bool,
    #[serde(with = "Point")]
    velocity: Vec2,
}

impl Catapult {
    pub(super) fn new(side: Side, position: Vec2) -> Self {
        Self {
            side,
            position,
            reload: 1.0,
            steps_since_shot: 1 << 20,
            wrecked: false,
            is_spared: false,
            velocity: Vec2::ZERO,
        }
    }

    /// Where a shot leaves it.
    pub fn muzzle(&self) -> Vec2 {
        self.position - Vec2::new(0.0, 28.0)
    }

    pub fn is_ready(&self) -> bool {
        self.reload >= 1.0
    }

    /// Returns whether it is still there.
    pub(super) fn step(&mut self, world: &mut World, tuning: &Tuning, events: &mut Vec<BattleEvent>) -> bool {
        self.steps_since_shot = self.steps_since_shot.saturating_add(1);
        // Its crew haul it out of any rubble, or one sandbag would end the battle.
        if [1.0, 14.0, 28.0].iter().any(|&up| self.is_clogged(world, up)) {
            self.position.y -= 0.25;
        } else {
            // Its wheels are chocked, so nothing that rolls by carries it off.
            let x = self.position.x;
            motion::advance(
                world,
                &motion::character(WHEELBASE, motion::STRIDE),
                &mut self.position,
                &mut self.velocity,
            );
            self.position.x = x;
        }
        if !self.wrecked && !self.is_spared && self.is_hit(world, tuning) {
            (self.wrecked, self.reload) = (true, 0.0);
            events.push(BattleEvent::Wrecked { side: self.side, at: self.position });
        }
        if !self.is_ready() {
            let seconds = if self.wrecked { tuning.catapult.repair_seconds } else { tuning.catapult.reload_seconds };
            self.reload = (self.reload + STEP_SECONDS / seconds).min(1.0);
            if self.is_ready() {
                self.is_spared = std::mem::take(&mut self.wrecked);
                events.push(BattleEvent::Reloaded { side: self.side });
            }
        }
        !motion::is_lost(world, self.position)
    }

    fn is_clogged(&self, world: &World, up: f32) -> bool {
        let touch = Touch::of(world, self.position - Vec2::new(0.0, up));
        touch.is_firm && touch.velocity(self.position).length() < 10.0
    }

    fn is_hit(&self, world: &World, tuning: &Tuning) -> bool {
        let middle = self.position - Vec2::new(0.0, 9.0);
        let is_blasted = |event: &Event| matches!(*event, Event::Blast { centre, radius, .. } if (centre - middle).length() < radius + 6.0);
        let is_struck = |right: f32| {
            let body = Touch::of(world, middle + Vec2::new(right, 0.0)).body;
            body.is_some_and(|body| body.mass() >= tuning.harm.heavy_mass && body.velocity().length() > WRECKING_SPEED)
        };
        world.events().iter().any(is_blasted)
            || (self.steps_since_shot > CLEARING_STEPS && [-9.0, 0.0, 9.0].into_iter().any(is_struck))
    }
}
