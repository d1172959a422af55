//! Where soldiers are fighting.

use sandcastle_engine::Vec2;

use crate::siege::rules::{Figure, Pieces};

/// A fight is followed for this long after its last blow, to see who falls.
const LINGERING_STEPS: u32 = 100;
/// The share of the way to the fighters that its place moves in a step.
const EASING: f32 = 0.06;
/// Fighters further than this many pixels from it are in another fight.
const REACH: f32 = 120.0;

/// One fight at a time, with the steps that it has left.
#[derive(Default)]
pub struct Fight(Option<(Vec2, u32)>);

impl Fight {
    pub fn place(&self) -> Option<Vec2> {
        self.0.map(|(place, _)| place)
    }

    pub fn follow(&mut self, pieces: &Pieces) {
        let is_in_this_one = |at: Vec2| self.place().is_none_or(|place| (at - place).length() < REACH);
        let fighter = pieces.figures.iter().find(|figure| figure.is_fighting && is_in_this_one(figure.position));
        self.0 = match fighter.and_then(|fighter| between_foes(fighter, pieces)) {
            Some(middle) => {
                Some((self.place().map_or(middle, |place| place + (middle - place) * EASING), LINGERING_STEPS))
            }
            None => self.0.and_then(|(place, steps)| Some((place, steps.checked_sub(1)?))),
        };
    }
}

fn between_foes(fighter: &Figure, pieces: &Pieces) -> Option<Vec2> {
    let distance = |foe: &&Figure| (foe.position - fighter.position).length();
    let foes = pieces.figures.iter().filter(|figure| figure.side != fighter.side);
    foes.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|foe| (foe.chest() + fighter.chest()) / 2.0)
}
