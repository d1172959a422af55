//! What every part of a step reads, and none of them changes.

use crate::base::random::Random;
use crate::{Materials, Settings};

#[derive(Clone)]
pub(crate) struct Conditions {
    pub settings: Settings,
    pub materials: Materials,
    /// How many steps have been taken.
    pub steps: u64,
    /// Pixels per second², to the right, on grains in flight.
    pub wind: f32,
}

impl Conditions {
    pub fn new(settings: Settings, materials: Materials) -> Self {
        Self { settings, materials, steps: 0, wind: 0.0 }
    }

    /// The random numbers of a cell in this step.
    pub fn random_at(&self, (x, y): (i32, i32)) -> Random {
        Random::at(self.settings.seed, self.steps, x, y)
    }
}
