//! What one side has in hand during a battle.

use sandcastle_engine::Vec2;

use super::level::SideSetup;
use super::pieces::Load;
use super::{BattleEvent, Catapult, Command, Pieces, Refusal, Role, STEP_SECONDS, Shot, Side, Tuning, steps_in};

/// A trail, and the aim's preview, have a point every so many steps.
pub const STEPS_BETWEEN_DOTS: u32 = 4;
/// Room for the longest flight, so that a trail never has to grow.
const TRAIL_DOTS: usize = 300;

#[derive(Clone)]
pub struct Army {
    side: Side,
    pub gold: f32,
    /// As a share of the usual.
    income: f32,
    /// By shot. `None` never runs out.
    pub ammunition: [Option<u32>; 5],
    pub offers: [bool; 5],
    supplies: Vec<Supply>,
    pub recruits: Vec<Role>,
    pub shots_fired: u32,
    pub trail: Vec<Vec2>,
    pub gate: Vec2,
}

/// A counted shot that comes back, one at a time.
#[derive(Clone)]
struct Supply {
    shot: Shot,
    most: u32,
    steps_for_one: u32,
    steps: u32,
}

impl Army {
    pub fn new(side: Side, side_setup: &SideSetup, pieces: &Pieces) -> Self {
        let ammunition = Shot::ALL.map(|shot| (!side_setup.shots.contains(&shot)).then(|| side_setup.stock.of(shot)));
        let home =
            pieces.catapult(side).map(|catapult| catapult.position).or(pieces.king(side).map(|king| king.position));
        let supply = |shot: Shot| {
            let (most, steps_for_one) = (ammunition[shot as usize]?, steps_in(side_setup.resupply.of(shot) as f32));
            (most > 0 && steps_for_one > 0).then_some(Supply { shot, most, steps_for_one, steps: 0 })
        };
        Self {
            side,
            gold: side_setup.gold.into(),
            income: side_setup.income,
            ammunition,
            offers: ammunition.map(|count| count != Some(0)),
            supplies: Shot::ALL.into_iter().filter_map(supply).collect(),
            recruits: side_setup.recruits.clone(),
            shots_fired: 0,
            trail: Vec::with_capacity(TRAIL_DOTS),
            gate: side_setup.gate.map(Vec2::from).or(home).unwrap_or_default(),
        }
    }

    /// Why it could not carry out a command now.
    pub fn check(&self, command: Command, pieces: &Pieces, tuning: &Tuning) -> Result<(), Refusal> {
        let unless = |holds: bool, refusal: Refusal| if holds { Ok(()) } else { Err(refusal) };
        match command {
            Command::Fire { shot, .. } => {
                let catapult = pieces.catapult(self.side).filter(|_| self.offers[shot as usize]);
                let catapult = catapult.ok_or(Refusal::NotInThisLevel)?;
                unless(self.has(shot), Refusal::NoAmmunition)?;
                unless(catapult.is_ready(), Refusal::Reloading)
            }
            Command::Range { .. } => {
                unless(self.has_shots(pieces), Refusal::NoAmmunition)?;
                unless(pieces.catapult(self.side).is_some_and(Catapult::is_ready), Refusal::Reloading)
            }
            Command::Recruit(role) => {
                let lacks = tuning.cost(role).saturating_sub(self.gold as u32);
                unless(self.recruits.contains(&role), Refusal::NotInThisLevel)?;
                unless(pieces.marchers(self.side).count() < tuning.gold.most_soldiers, Refusal::TooManySoldiers)?;
                unless(self.can_ever_afford(role, tuning), Refusal::PurseSpent)?;
                unless(lacks == 0, Refusal::NoGold { lacks })
            }
        }
    }

    pub fn has(&self, shot: Shot) -> bool {
        self.ammunition[shot as usize] != Some(0)
    }

    /// Now, or after a wait.
    pub fn will_have(&self, shot: Shot) -> bool {
        self.has(shot) || self.supplies.iter().any(|supply| supply.shot == shot)
    }

    pub fn has_shots(&self, pieces: &Pieces) -> bool {
        pieces.catapult(self.side).is_some() && Shot::ALL.into_iter().any(|shot| self.has(shot))
    }

    /// `None` if they never run out.
    pub fn shots_left(&self) -> Option<u32> {
        self.ammunition.into_iter().sum::<Option<u32>>().filter(|_| self.supplies.is_empty())
    }

    /// Whether it will never again fire a shot or buy a soldier.
    pub fn is_spent(&self, pieces: &Pieces, tuning: &Tuning) -> bool {
        (self.shots_left() == Some(0) || pieces.catapult(self.side).is_none())
            && !self.recruits.iter().any(|&role| self.can_ever_afford(role, tuning))
    }

    fn can_ever_afford(&self, role: Role, tuning: &Tuning) -> bool {
        let most = if self.income * tuning.gold.per_second > 0.0 { tuning.gold.most } else { 0.0 };
        self.gold.max(most) as u32 >= tuning.cost(role)
    }

    pub fn spend(&mut self, load: Load) {
        if let Load::Shot(shot) = load {
            self.ammunition[shot as usize] = self.ammunition[shot as usize].map(|count| count - 1);
        }
        self.shots_fired += 1;
        self.trail.clear();
    }

    pub fn earn(&mut self, tuning: &Tuning) {
        let earned = tuning.gold.per_second * self.income * STEP_SECONDS;
        self.gold = (self.gold + earned).min(tuning.gold.most.max(self.gold));
    }

    pub fn resupply(&mut self, events: &mut Vec<BattleEvent>) {
        for supply in &mut self.supplies {
            let count = self.ammunition[supply.shot as usize].as_mut();
            let Some(count) = count.filter(|count| **count < supply.most) else { continue };
            supply.steps += 1;
            if supply.steps == supply.steps_for_one {
                (*count, supply.steps) = (*count + 1, 0);
                events.push(BattleEvent::Resupplied { side: self.side, shot: supply.shot });
            }
        }
    }

    pub fn mark_trail(&mut self, pieces: &Pieces) {
        let newest = pieces.shots.iter().rfind(|flight| flight.side == self.side);
        let dot = newest.filter(|flight| !flight.landed && flight.steps.is_multiple_of(STEPS_BETWEEN_DOTS));
        self.trail.extend(dot.map(|flight| flight.position));
    }
}
