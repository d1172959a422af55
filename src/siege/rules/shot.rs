//! What a catapult can throw.

use super::named::named;

named! {
    Shot { Stone = "stone", Bomb = "bomb", Fire = "fire", Water = "water", Sand = "sand" }
}

impl Shot {
    pub const fn title(self) -> &'static str {
        ["Stone", "Bomb", "Fire pot", "Water barrel", "Sandbag"][self as usize]
    }
}
