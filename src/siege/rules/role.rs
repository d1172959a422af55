//! What a figure is, what he is doing, and what can hurt him.

use super::named::named;

named! {
    Role { Spearman = "spearman", Sapper = "sapper", King = "king" }
}

impl Role {
    pub const SOLDIERS: [Self; 2] = [Self::Spearman, Self::Sapper];
}

named! {
    Activity {
        Stand = "stand",
        Walk = "walk",
        /// Throwing or digging.
        Work = "work",
        /// Falling, burning, drowning or buried.
        Flail = "flail",
    }
}

named! {
    Harm {
        Blow = "blow",
        Fall = "fall",
        Burial = "burial",
        Fire = "fire",
        Drowning = "drowning",
        Spear = "spear",
        Blast = "blast",
        Pick = "pick",
    }
}
