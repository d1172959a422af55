//! The wait after the player's last command, while what he has set going may still win.

use std::collections::BTreeMap;

use sandcastle_engine::World;

use crate::siege::rules::{BattleEvent, Figure, Harm, Level, Pieces, Side, steps_in};

/// A tower can teeter for a moment, and a king without air takes one to show it.
const STILL_SECONDS: f32 = 2.5;
/// Soldiers who for this long have come no nearer, dug nothing and hit nobody are stuck.
const STUCK_SECONDS: f32 = 8.0;
/// Pixels by which a soldier must beat his nearest approach for it to count.
const HEADWAY: f32 = 4.0;

#[derive(Clone)]
pub struct LastChance {
    /// `None` waits for as long as anything stirs.
    longest_steps: Option<u32>,
    /// A scene's later actions or a flood may yet change a world that lies still.
    can_rest: bool,
    /// Since the player's last shot landed, or his soldiers last got anywhere. `None` while he can still act.
    waited_steps: Option<u32>,
    still_steps: u32,
    /// Until his soldiers count as stuck.
    soldiers_steps: u32,
    /// How near each of them has been to the red king, by id.
    approaches: BTreeMap<u32, f32>,
}

impl LastChance {
    pub fn new(level: &Level) -> Self {
        Self {
            longest_steps: level.settle_steps,
            can_rest: !level.has_actions && level.flood.is_none(),
            waited_steps: None,
            still_steps: 0,
            soldiers_steps: 0,
            approaches: BTreeMap::new(),
        }
    }

    /// Call it in every step. `is_spent` says that the player can give no more commands.
    pub fn watch(&mut self, Level { world, pieces, .. }: &Level, is_spent: bool) {
        let is_flying = pieces.shots.iter().any(|flight| flight.side == Side::Blue && !flight.landed);
        let is_waiting = is_spent && !self.are_soldiers_at_work(pieces) && !is_flying;
        self.waited_steps = is_waiting.then(|| self.waited_steps.map_or(0, |steps| steps.saturating_add(1)));
        let is_at_rest = is_waiting && self.can_rest && is_still(world, pieces);
        self.still_steps = if is_at_rest { self.still_steps.saturating_add(1) } else { 0 };
    }

    pub fn has_begun(&self) -> bool {
        self.waited_steps.is_some()
    }

    pub fn steps_left(&self) -> Option<u32> {
        Some(self.longest_steps?.saturating_sub(self.waited_steps?))
    }

    pub fn is_over(&self) -> bool {
        self.steps_left() == Some(0) || self.still_steps >= steps_in(STILL_SECONDS)
    }

    fn are_soldiers_at_work(&mut self, pieces: &Pieces) -> bool {
        let Some(king) = pieces.king(Side::Red).filter(|_| pieces.marchers(Side::Blue).next().is_some()) else {
            return false;
        };
        let is_near_one = |at| pieces.marchers(Side::Blue).any(|soldier| (soldier.chest() - at).length() < 8.0);
        let mut has_headway = pieces.events().iter().any(|event| match *event {
            BattleEvent::Hurt { side: Side::Red, harm: Harm::Spear | Harm::Pick, .. } => true,
            BattleEvent::Parried { side: Side::Red, .. } => true,
            BattleEvent::Dug { at, .. } => is_near_one(at),
            _ => false,
        });
        for soldier in pieces.marchers(Side::Blue) {
            let distance = (soldier.position - king.position).length();
            let nearest = self.approaches.entry(soldier.id).or_insert(f32::MAX);
            if distance + HEADWAY < *nearest {
                (*nearest, has_headway) = (distance, true);
            }
        }
        self.soldiers_steps = if has_headway { steps_in(STUCK_SECONDS) } else { self.soldiers_steps.saturating_sub(1) };
        self.soldiers_steps > 0
    }
}

fn is_still(world: &World, pieces: &Pieces) -> bool {
    /// Pixels, and degrees, a second. A body may quiver for long before it sleeps.
    const QUIVER: f32 = 0.5;
    let is_safe = |king: &Figure| !king.is_in_distress() && king.hurt_steps == 0;
    world.awake_chunks() == 0
        && pieces.shots.is_empty()
        && pieces.king(Side::Red).is_some_and(is_safe)
        && world.bodies().all(|body| body.is_asleep() || body.velocity().length().max(body.spin().abs()) < QUIVER)
}
