//! Blue and red.

use super::named::named;

named! {
    /// Blue is the player's.
    Side { Blue = "blue", Red = "red" }
}

impl Side {
    pub const BOTH: [Self; 2] = Self::ALL;

    pub const fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    pub const fn index(self) -> usize {
        self as usize
    }

    /// The way along x in which its foe usually lies. A level's own way is `Pieces::facing`.
    pub const fn facing(self) -> f32 {
        [1.0, -1.0][self.index()]
    }
}
