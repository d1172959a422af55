//! What one side has in hand during a battle.

use sandcastle_engine::Vec2;

use super::level::SideSetup;
use super::{Flight, Pieces, Role, STEP_SECONDS, Shot, Side, Tuning};

/// A trail, and the aim's preview, have a point every so many steps.
pub const STEPS_BETWEEN_DOTS: u32 = 4;
/// Room for the longest flight, so that a trail never has to grow.
const TRAIL_DOTS: usize = 300;

#[derive(Clone)]
pub struct Army {
    pub gold: f32,
    /// By shot. `None` never runs out.
    pub ammunition: [Option<u32>; 5],
    pub offers: [bool; 5],
    pub recruits: Vec<Role>,
    pub shots_fired: u32,
    pub trail: Vec<Vec2>,
    pub gate: Vec2,
}

impl Army {
    pub fn new(side: Side, side_setup: &SideSetup, pieces: &Pieces) -> Self {
        let ammunition = Shot::ALL.map(|shot| (!side_setup.shots.contains(&shot)).then(|| side_setup.stock.of(shot)));
        let home =
            pieces.catapult(side).map(|catapult| catapult.position).or(pieces.king(side).map(|king| king.position));
        Self {
            gold: side_setup.gold.into(),
            ammunition,
            offers: ammunition.map(|count| count != Some(0)),
            recruits: side_setup.recruits.clone(),
            shots_fired: 0,
            trail: Vec::with_capacity(TRAIL_DOTS),
            gate: side_setup.gate.map(Vec2::from).or(home).unwrap_or_default(),
        }
    }

    pub fn spend(&mut self, shot: Shot) {
        self.ammunition[shot as usize] = self.ammunition[shot as usize].map(|count| count - 1);
        self.shots_fired += 1;
        self.trail.clear();
    }

    pub fn earn(&mut self, tuning: &Tuning) {
        self.gold = (self.gold + tuning.gold.per_second * STEP_SECONDS).min(tuning.gold.most.max(self.gold));
    }

    pub fn mark_trail(&mut self, newest_shot: Option<&Flight>) {
        let dot = newest_shot.filter(|flight| !flight.landed && flight.steps.is_multiple_of(STEPS_BETWEEN_DOTS));
        self.trail.extend(dot.map(|flight| flight.position));
    }
}
