//! The damage that is under way, and the ways in which a step does more.

use super::burning::ReactionScratch;
use super::cuts::Cuts;
use super::fuses::Fuse;
use super::{blast, impacts};
use crate::base::math::Vec2;
use crate::base::scratch::Scratch;
use crate::grid::GridEvents;
use crate::sim::matter::Matter;

#[derive(Clone, Default)]
pub(crate) struct Damage {
    pub cuts: Cuts,
    /// Explosives that go off in the next step.
    pub fuses: Vec<Fuse>,
    reactions: Scratch<ReactionScratch>,
}

impl Damage {
    pub fn set_off_fuses(&mut self, matter: &mut Matter) {
        for Fuse { x, y, radius } in std::mem::take(&mut self.fuses) {
            self.blast(matter, Vec2::centre_of(x, y), radius);
        }
    }

    pub fn blast(&mut self, matter: &mut Matter, centre: Vec2, radius: f32) {
        blast::blast(matter, &mut self.cuts, &mut self.fuses, centre, radius);
    }

    pub fn break_on_impacts(&mut self, matter: &mut Matter) {
        impacts::break_on_impacts(matter, &mut self.cuts);
        super::crushing::crush_pinned_bodies(matter, &mut self.cuts);
    }

    /// Takes what the grid's reactions did to its solids, and the explosives that they lit.
    pub fn note_reactions(&mut self, changes: &mut GridEvents) {
        changes.solids_lost.drain(..).for_each(|(x, y)| self.cuts.lose_ground(x, y));
        changes.solids_gained.drain(..).for_each(|(x, y)| self.cuts.gain_ground(x, y));
        changes.blasts.drain(..).for_each(|(x, y, radius)| Fuse::light(&mut self.fuses, x, y, radius));
    }

    pub fn react_in_bodies(&mut self, matter: &mut Matter) {
        self.reactions.react_in_bodies(matter, &mut self.cuts, &mut self.fuses);
    }
}
