//! What a figure is, what he is doing, and what can hurt him.

use super::named::named;

named! {
    Role { Spearman = "spearman", Sapper = "sapper", King = "king" }
}

impl Role {
    pub const SOLDIERS: [Self; 2] = [Self::Spearman, Self::Sapper];

    pub const fn title(self) -> &'static str {
        ["Spearman", "Sapper", "King"][self as usize]
    }

    pub const fn purpose(self) -> &'static str {
        ["Throws spears, and has a shield.", "Digs through walls to the king.", "The battle is lost if he falls."]
            [self as usize]
    }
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
