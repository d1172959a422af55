//! Random numbers that follow from a seed, a step and a place, so that no generator's state has to be saved.

/// A short stream of random numbers for one happening.
#[derive(Clone, Debug)]
pub(crate) struct Random(u64);

impl Random {
    pub fn at(seed: u64, step: u64, x: i32, y: i32) -> Self {
        let place = u64::from(x as u32) << 32 | u64::from(y as u32);
        Self(mix(mix(seed ^ step.wrapping_mul(GOLDEN)) ^ place))
    }

    pub fn bits(&mut self) -> u32 {
        (self.word() >> 32) as u32
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        mix(self.0)
    }

    /// From 0 up to, but not including, `limit`.
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(limit)) >> 32) as u32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 8) as f32 / (1 << 24) as f32)
    }
}

const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// The SplitMix64 finaliser.
#[inline]
fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}
