//! What the pieces did in a step.

use sandcastle_engine::{Material, Vec2};

use crate::siege::rules::{Harm, Role, Shot, Side};

/// What the view should make a sound or a puff for. The world's own events tell of impacts and blasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BattleEvent {
    Fired {
        side: Side,
        shot: Shot,
        at: Vec2,
    },
    Landed {
        side: Side,
        shot: Shot,
        at: Vec2,
    },
    Reloaded {
        side: Side,
    },
    Wrecked {
        side: Side,
        at: Vec2,
    },
    Recruited {
        side: Side,
        role: Role,
        at: Vec2,
    },
    SpearThrown {
        at: Vec2,
    },
    SpearStuck {
        at: Vec2,
    },
    /// A sapper's pick came down on a foe. `side` is the sapper's.
    Struck {
        side: Side,
        at: Vec2,
    },
    /// A spearman's shield turned a spear or a pick. `side` is his.
    Parried {
        side: Side,
        at: Vec2,
    },
    Dug {
        at: Vec2,
        material: Material,
    },
    Hurt {
        side: Side,
        role: Role,
        at: Vec2,
        harm: Harm,
    },
    Died {
        side: Side,
        role: Role,
        at: Vec2,
        harm: Harm,
    },
    /// One of a counted shot has come back.
    Resupplied {
        side: Side,
        shot: Shot,
    },
    /// The enemy's ranging shots are over, and it now aims at the king.
    FoundRange {
        side: Side,
    },
    FloodRose,
}
