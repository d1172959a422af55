//! Seeded luck. It is the game's own so that no release of a dependency can change a battle.

use sandcastle_engine::{Vec2, World};

/// SplitMix64.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// Different `purpose`s give unrelated throws from one seed.
    pub fn new(seed: u64, purpose: u64) -> Self {
        Self(Self(seed).bits() ^ Self(!purpose).bits())
    }

    /// For one event, so that there is no state to save.
    pub fn at(world: &World, place: Vec2) -> Self {
        Self::new(world.steps(), u64::from(place.x.to_bits()) << 32 | u64::from(place.y.to_bits()))
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 40) as f32 / (1 << 24) as f32)
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[(self.bits() % N as u64) as usize]
    }

    /// Any point of a disc about the origin, all equally likely.
    pub fn within(&mut self, radius: f32) -> Vec2 {
        Vec2::new(radius * self.between(0.0, 1.0).sqrt(), 0.0).rotated(self.between(0.0, 360.0))
    }
}
