//! What a bot shoots at when it has no tactics to follow, and how far it is out.

use std::ops::Range;

use sandcastle_engine::{Kind, QueryFilter, Vec2, World};

use super::Situation;
use crate::siege::rules::pieces::ballistics::{Lob, Solution};
use crate::siege::rules::pieces::is_litter;
use crate::siege::rules::pieces::touch::Touch;
use crate::siege::rules::rng::Rng;
use crate::siege::rules::tuning::Skill;
use crate::siege::rules::{Command, Role, Shot, Side};

/// Pixels from its catapult within which a soldier draws its fire, unless he is too near to hit.
const THREAT_RANGE: Range<f32> = 70.0..220.0;
/// A shot that stops within this many pixels of a king has found him in the open.
const IN_THE_OPEN: f32 = 16.0;
/// It holds its fire if the shot would stop within this many pixels of its own catapult.
const OWN_GROUND: f32 = 160.0;
/// A ranging shot comes down at least this many pixels from the king, so that nothing it knocks over reaches him.
const KING_S_BERTH: f32 = 110.0;
/// Beyond this many pixels its error grows with the range, as a player's does.
const LONG_RANGE: f32 = 800.0;
/// Degrees that a level shot would be out by if its error were the whole range.
const TILT: f32 = 30.0;
/// Materials that are lighter than water are the ones that burn.
const KINDLING_DENSITY: f32 = 0.6;

#[derive(Clone)]
pub struct Gunner {
    side: Side,
    rng: Rng,
    /// Pixels that its next shot may be out by.
    error: f32,
}

impl Gunner {
    pub fn new(side: Side, rng: Rng, skill: &Skill) -> Self {
        Self { side, rng, error: skill.first_error }
    }

    /// For a new target.
    pub fn begin_again(&mut self, skill: &Skill) {
        self.error = skill.first_error;
    }

    /// A shot that falls short of the foe's camp, and less so as `progress` goes from 0 to 1.
    pub fn find_range(&self, battle: &Situation<'_>, progress: f32) -> Option<Command> {
        let (pieces, foe, gaps) = (battle.pieces, self.side.other(), &battle.tuning.ranging);
        let (home, king) = (pieces.catapult(self.side)?.position, pieces.king(foe)?.position);
        let way = (king.x - home.x).signum();
        let camp = pieces.catapult(foe).map_or(f32::MAX, |catapult| (catapult.position.x - home.x).abs());
        let front = camp.min((king.x - home.x).abs() - KING_S_BERTH + gaps.last_gap);
        let range = front - (gaps.first_gap + (gaps.last_gap - gaps.first_gap) * progress);
        // On a narrow field the first shots would fall on its own side.
        let x = home.x + way * range.max(0.5 * front);
        let bottom = Vec2::new(x, battle.world.settings().height as f32);
        let ground = battle.world.cast_ray([x, 0.0], bottom, QueryFilter::default()).map_or(bottom, |hit| hit.point);
        let Solution { aim, stop } = self.clear_arc(battle, ground, Lob::High)?;
        let is_harmless = front > 0.0 && (stop.x - king.x).abs() >= 0.9 * KING_S_BERTH;
        is_harmless.then_some(Command::Range { aim })
    }

    /// A shot at the king, or at a soldier who is closing in.
    pub fn attack(&mut self, battle: &Situation<'_>, skill: &Skill) -> Option<Command> {
        let is_cunning = self.rng.chance(skill.cunning);
        let king = battle.pieces.king(self.side.other())?.chest();
        let threat = self.threat(battle).filter(|_| is_cunning && self.rng.chance(0.4));
        let lob = if threat.is_some() || self.rng.chance(0.4) { Lob::High } else { Lob::Flat };
        let target = threat.unwrap_or(king);
        let Solution { aim, stop } = self.clear_arc(battle, target, lob)?;
        let (army, obstacle) =
            (battle.army(self.side), Touch::of(battle.world, stop + (target - stop).normalized() * 2.0));
        let shot = if threat.is_none() && is_rubble(obstacle) && army.will_have(Shot::Bomb) {
            // Anything else would only add to the heap that shields the king.
            Some(Shot::Bomb).filter(|&bomb| army.has(bomb))?
        } else {
            let best = if is_cunning { best_shots(battle.world, obstacle, stop, target) } else { &[] };
            best.iter().copied().chain(Shot::ALL).find(|&shot| army.has(shot))?
        };
        Some(Command::Fire { shot, aim: self.spoil(battle, aim, target, skill) })
    }

    /// A true aim with its error, which then shrinks.
    pub fn spoil(&mut self, battle: &Situation<'_>, aim: Vec2, target: Vec2, skill: &Skill) -> Vec2 {
        // Range goes with the square of the power. The error is never so small that a poor bot hits by luck at once,
        // nor so large that the shot drops on its own side.
        let miss = self.error * self.rng.between(0.3, 1.0) * self.rng.pick([-1.0, 1.0]);
        self.error = (self.error * skill.learning.min(1.0)).max(skill.least_error);
        let range = battle.pieces.catapult(self.side).map_or(0.0, |catapult| (target - catapult.muzzle()).length());
        let share = (miss / range.clamp(1.0, LONG_RANGE)).clamp(-0.5, 0.5);
        // Power alone would hardly spoil a flat shot at a wall, so its elevation is out too.
        let flatness = (aim.x.abs() - aim.y.abs()).max(0.0) / aim.length();
        aim.rotated(-aim.x.signum() * share * flatness * TILT) * (1.0 + share).sqrt()
    }

    /// An arc that gets away from its own ground.
    fn clear_arc(&self, battle: &Situation<'_>, target: Vec2, lob: Lob) -> Option<Solution> {
        let muzzle = battle.pieces.catapult(self.side)?.muzzle();
        let is_clear = |arc: &Solution| (arc.stop - muzzle).length() >= OWN_GROUND.min((arc.stop - target).length());
        battle.solve(self.side, target, lob).filter(is_clear)
    }

    /// Where a soldier who is closing in will be when a shot comes down.
    fn threat(&self, battle: &Situation<'_>) -> Option<Vec2> {
        let (pieces, home) = (battle.pieces, battle.pieces.catapult(self.side)?.position);
        let foe = &pieces.figures[pieces.nearest_foe(self.side, home)?];
        let is_threat = foe.role != Role::King && THREAT_RANGE.contains(&(foe.position - home).length());
        is_threat.then(|| foe.position + Vec2::new(foe.facing * 30.0, 0.0))
    }
}

fn is_rubble(touch: Touch<'_>) -> bool {
    touch.is(Kind::Powder) || touch.body.is_some_and(|body| is_litter(&body))
}

/// What suits the thing that a shot would meet, best first.
fn best_shots(world: &World, obstacle: Touch<'_>, stop: Vec2, target: Vec2) -> &'static [Shot] {
    if (stop - target).length() < IN_THE_OPEN {
        let is_walled =
            |way: f32| world.cast_ray(target, target + Vec2::new(24.0 * way, -4.0), QueryFilter::default()).is_some();
        return match is_walled(-1.0) && is_walled(1.0) {
            true => &[Shot::Bomb, Shot::Sand, Shot::Water, Shot::Fire],
            false => &[Shot::Bomb, Shot::Fire],
        };
    }
    let properties = world.materials().get(obstacle.material);
    match properties.kind {
        Kind::Solid if properties.density < KINDLING_DENSITY && !properties.hot => &[Shot::Fire, Shot::Bomb],
        _ => &[Shot::Bomb],
    }
}
