//! What the screens and the reports read of a battle.

use sandcastle_engine::{Kind, Vec2, World};

use super::flood::{Flood, Tide};
use super::hot_seat::HotSeat;
use super::{Battle, ShotRecord};
use crate::siege::rules::army::STEPS_BETWEEN_DOTS;
use crate::siege::rules::bot::{self, Bot, Hindrance};
use crate::siege::rules::pieces::ballistics;
use crate::siege::rules::{
    BattleEvent, Flight, Level, Outcome, Pieces, Role, STEP_SECONDS, Setup, Shot, Side, steps_in,
};

/// In pixels, to each side.
const NEAR_A_MARK: i32 = 24;

impl Battle {
    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn world(&self) -> &World {
        &self.level.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.level.world
    }

    pub fn pieces(&self) -> &Pieces {
        &self.level.pieces
    }

    /// The strips of back wall that still have a roof over them.
    pub fn backdrops(&self) -> &[[i32; 4]] {
        &self.level.backdrops
    }

    pub fn events(&self) -> &[BattleEvent] {
        self.pieces().events()
    }

    pub fn gold(&self, side: Side) -> u32 {
        self.armies[side.index()].gold as u32
    }

    /// `None` if it never runs out.
    pub fn ammunition(&self, side: Side, shot: Shot) -> Option<u32> {
        self.armies[side.index()].ammunition[shot as usize]
    }

    /// Whether the side began with any of this shot.
    pub fn offers(&self, side: Side, shot: Shot) -> bool {
        self.armies[side.index()].offers[shot as usize]
    }

    pub fn recruits(&self, side: Side, role: Role) -> bool {
        self.armies[side.index()].recruits.contains(&role)
    }

    pub fn shots_fired(&self, side: Side) -> u32 {
        self.armies[side.index()].shots_fired
    }

    /// Of every kind together. `None` if they never run out.
    pub fn shots_left(&self, side: Side) -> Option<u32> {
        self.armies[side.index()].shots_left()
    }

    /// Both sides' shots, in the order in which they were fired.
    pub fn shot_records(&self) -> &[ShotRecord] {
        self.log.records()
    }

    /// What a win in so many shots earns.
    pub fn stars_for(&self, shots: u32) -> u32 {
        1 + self.level.stars.iter().filter(|&&most| shots <= most).count() as u32
    }

    /// Places in the side's `tactics` that its bot could not play.
    pub fn skipped_tactics(&self, side: Side) -> &[(usize, Hindrance)] {
        self.bots[side.index()].as_ref().map_or(&[], Bot::skipped_tactics)
    }

    /// Whether the player has nothing left, and only what is still moving can win the battle.
    pub fn is_settling(&self) -> bool {
        self.outcome.is_none() && self.last_chance.has_begun()
    }

    /// While the world settles: the most steps that it has left to win in, if the level limits them.
    pub fn last_chance(&self) -> Option<u32> {
        self.last_chance.steps_left().filter(|_| self.is_settling())
    }

    /// From 0 to 1 while the enemy's shots walk in. After that it aims at the king.
    pub fn ranging(&self) -> Option<f32> {
        self.pieces().catapult(Side::Red).and(self.bots[Side::Red.index()].as_ref()).and_then(Bot::ranging)
    }

    pub fn flood(&self) -> Option<Tide> {
        self.flood.as_ref().map(Flood::tide)
    }

    /// Until the flood is over the mouth of the side's king, if he stays where he is. Turns in a hot seat hasten it.
    pub fn steps_until_flooded(&self, side: Side) -> Option<u64> {
        Some(self.flood.as_ref()?.steps_until(self.pieces().king(side)?.mouth().cell().1))
    }

    /// The way along x in which the side throws: 1 or -1.
    pub fn facing(&self, side: Side) -> f32 {
        self.pieces().facing(side)
    }

    /// From -1 to 1. Above 0 it blows to the right.
    pub fn wind(&self) -> f32 {
        (self.world().wind() / self.tuning.wind.strongest).clamp(-1.0, 1.0)
    }

    /// Of the side's last shot.
    pub fn trail(&self, side: Side) -> &[Vec2] {
        &self.armies[side.index()].trail
    }

    /// The side's newest shot, until a moment after it lands.
    pub fn shot_in_flight(&self, side: Side) -> Option<&Flight> {
        self.pieces().shots.iter().rfind(|flight| flight.side == side)
    }

    /// The start of the arc that a shot with this aim would take.
    pub fn arc(&self, side: Side, aim: Vec2) -> impl Iterator<Item = Vec2> + use<> {
        let muzzle = self.pieces().catapult(side).map(|catapult| catapult.muzzle());
        let (velocity, pull) =
            (ballistics::velocity_of(aim, self.world(), &self.tuning), ballistics::pull(self.world()));
        (1..=steps_in(self.tuning.catapult.preview_seconds) / STEPS_BETWEEN_DOTS).filter_map(move |dot| {
            Some(ballistics::point_after((dot * STEPS_BETWEEN_DOTS) as f32 * STEP_SECONDS, muzzle?, velocity, pull))
        })
    }

    /// Where a bot that made no error would aim next.
    pub fn suggested_aim(&self, side: Side) -> Option<Vec2> {
        bot::aim_of_next_shot(&self.situation(), side, &self.level.sides[side.index()].tactics)
    }

    /// Whether a cell, and most of the solids round it, are what they were in `start`. The cell may be air over a pan.
    pub fn is_as_built(&self, start: &Level, (x, y): (i32, i32)) -> bool {
        if self.level.material_at(x, y) != start.material_at(x, y) {
            return false;
        }
        let offsets = (-NEAR_A_MARK..=NEAR_A_MARK).step_by(3);
        let near = offsets.clone().flat_map(|dy| offsets.clone().map(move |dx| (x + dx, y + dy)));
        let (mut solids, mut unchanged) = (0, 0);
        for (x, y) in near {
            let built = start.material_at(x, y);
            if built.kind() == Kind::Solid {
                solids += 1;
                unchanged += u32::from(self.level.material_at(x, y) == built);
            }
        }
        2 * unchanged >= solids
    }

    /// Whose turn it is in a hot seat.
    pub fn turn(&self) -> Option<Side> {
        self.hot_seat.as_ref().map(HotSeat::turn)
    }

    pub fn steps(&self) -> u64 {
        self.world().steps()
    }

    /// Two friends may take as long as they like, so for them it stands still.
    pub fn steps_left(&self) -> u64 {
        self.level.time_limit.saturating_sub(if self.hot_seat.is_some() { 0 } else { self.steps() })
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}
