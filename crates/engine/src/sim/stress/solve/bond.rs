//! How a bond behaves. Whole, it is a bed of springs. Cracked, it is a contact at each end, with friction.

use super::cholesky::{dot, triple};
use crate::sim::stress::mesh::model::{Bond, MeshNode, Triple};

/// Of the stiffness against opening.
const SHEAR_STIFFNESS: f64 = 0.4;
/// Cracks are rough. With 0.7, half of all thick lintels slide out.
const FRICTION: f64 = 2.0;
/// The share of its stiffness that an open contact keeps, so that the system can still be solved.
pub(super) const OPEN_STIFFNESS: f64 = 1e-8;
/// A contact that is squashed this many times as far as it can bear is being crushed.
const CRUSHING: f64 = 4.0;
/// A crack gives way once it has passed its limits in this many rounds running. Sooner, it may still close.
const ROUNDS_TO_CUT: u8 = 4;

/// How far a bond has opened at its middle, slipped and turned.
#[derive(Clone, Copy, Default)]
pub(super) struct Strain {
    opening: f64,
    slip: f64,
    turning: f64,
}

/// How the move of one of its nodes strains a bond.
#[derive(Clone, Copy)]
pub(super) struct Lever {
    opening: Triple,
    slip: Triple,
    turning: Triple,
}

impl Lever {
    pub fn new(bond: &Bond, side: usize, node: &MeshNode) -> Self {
        let sign = if side == 1 { 1.0 } else { -1.0 };
        let (along_x, along_y) = (node.wrench(bond.middle, [sign, 0.0]), node.wrench(bond.middle, [0.0, sign]));
        if bond.is_level {
            Self { opening: along_y, slip: along_x, turning: [0.0, 0.0, sign] }
        } else {
            Self { opening: along_x, slip: along_y, turning: [0.0, 0.0, -sign] }
        }
    }

    pub fn add_to(&self, strain: Strain, moved: Triple) -> Strain {
        Strain {
            opening: strain.opening + dot(self.opening, moved),
            slip: strain.slip + dot(self.slip, moved),
            turning: strain.turning + dot(self.turning, moved),
        }
    }
}

/// A bond's stiffness against opening, turning, both at once and slip; and the prestress that it still bears.
pub(super) struct Springs {
    open: f64,
    turn: f64,
    coupled: f64,
    shear: f64,
    push: f64,
    push_moment: f64,
}

impl Springs {
    pub fn whole(bond: &Bond) -> Self {
        let open = bond.stiffness * bond.length;
        let (turn, shear) = (open * bond.length * bond.length / 12.0, SHEAR_STIFFNESS * open);
        Self { open, turn, coupled: 0.0, shear, push: bond.prestress, push_moment: bond.prestress_moment }
    }

    /// How hard the `j`th way for one node to move pushes on the `i`th of another, or of itself.
    #[inline]
    pub fn between(&self, a: &Lever, i: usize, b: &Lever, j: usize) -> f64 {
        a.opening[i] * (self.open * b.opening[j] + self.coupled * b.turning[j])
            + a.turning[i] * (self.coupled * b.opening[j] + self.turn * b.turning[j])
            + a.slip[i] * (self.shear * b.slip[j])
    }

    pub fn preload(&self, lever: &Lever) -> Triple {
        triple(|i| self.push * lever.opening[i] + self.push_moment * lever.turning[i])
    }
}

/// The stress across a whole bond. Tension is positive, and shear alone cracks nothing.
#[derive(Clone, Copy)]
pub(super) struct BondStress {
    mean: f64,
    /// What bending adds at its far end, and takes from its near one.
    bending: f64,
}

impl BondStress {
    pub fn new(bond: &Bond, strain: Strain) -> Self {
        let settled = 6.0 * bond.prestress_moment / (bond.length * bond.length);
        Self {
            mean: bond.stiffness * strain.opening - bond.prestress / bond.length,
            bending: bond.stiffness * strain.turning * bond.length / 2.0 - settled,
        }
    }

    /// Over 1, the bond cracks.
    pub fn over_strength(self, bond: &Bond) -> f64 {
        ((self.mean + self.bending.abs()) / bond.tension).max(-self.mean / bond.compression)
    }
}

/// A crack's contacts yield and slide by growing softer from round to round.
#[derive(Clone, Copy)]
pub(super) struct Crack {
    is_closed: [bool; 2],
    /// The shares of their whole stiffness that the contacts and the friction have.
    contact_shares: [f64; 2],
    shear_share: f64,
    rounds_over: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Settled,
    Shifting,
    Parted,
    Crushed,
}

/// What a round found at a crack's two contacts.
#[derive(Default)]
struct Contacts {
    force: f64,
    gap: f64,
    is_closing: bool,
    is_squashed: bool,
    is_shifting: bool,
}

impl Crack {
    /// The ends that are pressed start closed.
    pub fn new(BondStress { mean, bending }: BondStress) -> Self {
        let is_closed = [mean - bending < 0.0, mean + bending < 0.0];
        Self { is_closed, contact_shares: [1.0; 2], shear_share: 1.0, rounds_over: 0 }
    }

    pub fn springs(&self, bond: &Bond) -> Springs {
        let (whole, half) = (bond.stiffness * bond.length, bond.length / 2.0);
        let shares = [0, 1].map(|end| if self.is_closed[end] { self.contact_shares[end] } else { OPEN_STIFFNESS });
        let [near, far] = shares.map(|share| share * whole / 2.0);
        let [near_push, far_push] = [0, 1].map(|end| preload_at(bond, end) * shares[end]);
        Springs {
            open: near + far,
            turn: (near + far) * half * half,
            coupled: (far - near) * half,
            shear: SHEAR_STIFFNESS * whole * self.shear_share,
            push: near_push + far_push,
            push_moment: (far_push - near_push) * half,
        }
    }

    /// Follows a round's strain, and ignores forces below `tolerance`. Also returns its gap over the bond's limit.
    pub fn follow(&mut self, bond: &Bond, strain: Strain, tolerance: f64) -> (Fate, f64) {
        let contacts = self.follow_contacts(bond, strain, tolerance);
        let is_sliding = self.follow_friction(bond, strain, &contacts, tolerance);
        let width = contacts.gap.max(strain.slip.abs()) / bond.gap_limit;
        self.rounds_over = if width > 1.0 || contacts.is_squashed { self.rounds_over + 1 } else { 0 };
        let fate = match self.rounds_over {
            ROUNDS_TO_CUT.. if width > 1.0 => Fate::Parted,
            ROUNDS_TO_CUT.. => Fate::Crushed,
            0 if !contacts.is_shifting && !is_sliding => Fate::Settled,
            _ => Fate::Shifting,
        };
        (fate, width)
    }

    fn follow_contacts(&mut self, bond: &Bond, strain: Strain, tolerance: f64) -> Contacts {
        let half = bond.length / 2.0;
        let (stiffness, cap) = (bond.stiffness * half, bond.compression * half);
        let mut contacts = Contacts::default();
        for (end, arm) in [-half, half].into_iter().enumerate() {
            let (is_closed, share) = (&mut self.is_closed[end], &mut self.contact_shares[end]);
            // What it would bear at its whole stiffness.
            let elastic = preload_at(bond, end) - stiffness * (strain.opening + strain.turning * arm);
            let force = elastic * *share;
            contacts.gap = contacts.gap.max(-elastic / stiffness);
            if !*is_closed {
                *is_closed = elastic > 0.0;
                contacts.is_closing |= *is_closed;
                contacts.is_shifting |= elastic > tolerance;
            } else if elastic < 0.0 {
                (*is_closed, *share) = (false, 1.0);
                contacts.is_shifting |= -force > tolerance;
            } else {
                contacts.force += force;
                contacts.is_squashed |= elastic > CRUSHING * cap && force > cap;
                contacts.is_shifting |= force > 1.02 * cap;
                // Over its cap it softens by the square, at most fourfold. Under it, it stiffens again.
                let spare = cap / force.abs();
                *share = (*share * (spare * spare.min(1.0)).max(0.25)).min(1.0);
            }
        }
        contacts
    }

    /// Returns whether it slides. A crack that closes gets some grip back, and loses none in that round.
    fn follow_friction(&mut self, bond: &Bond, strain: Strain, contacts: &Contacts, tolerance: f64) -> bool {
        let shear = (SHEAR_STIFFNESS * bond.stiffness * bond.length * self.shear_share * strain.slip).abs();
        let grip = FRICTION * contacts.force;
        let is_sliding = shear - grip > tolerance.max(0.05 * shear) && self.shear_share > OPEN_STIFFNESS;
        let (least_factor, least_share) = if contacts.is_closing { (1.0, 0.01) } else { (1.0 / 16.0, OPEN_STIFFNESS) };
        let factor = (grip / (shear + 1e-30)).clamp(least_factor, 16.0);
        self.shear_share = (self.shear_share * factor).clamp(least_share, 1.0);
        is_sliding
    }
}

fn preload_at(bond: &Bond, end: usize) -> f64 {
    bond.prestress / 2.0 + [-1.0, 1.0][end] * bond.prestress_moment / bond.length
}
