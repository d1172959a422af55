//! Shots that are given in advance, to try a level with.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::str::FromStr;

use sandcastle_engine::Vec2;

use crate::siege::rules::{Command, Shot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScriptedShot {
    pub step: u64,
    pub shot: Shot,
    /// Above level, toward the enemy.
    pub degrees: f32,
    /// From 0 to 1.
    pub power: f32,
}

impl FromStr for ScriptedShot {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        let [step, shot, degrees, power] = parts[..] else {
            return Err("it must be STEP,KIND,DEGREES,POWER, such as 30,stone,45,0.8".to_owned());
        };
        let number = |name: &str, text: &str, range: RangeInclusive<f32>| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| format!("{name} must be from {} to {}, not {text:?}", range.start(), range.end()))
        };
        Ok(Self {
            step: step.parse().map_err(|_| format!("STEP must be a whole number from 0 up, not {step:?}"))?,
            shot: shot.parse().map_err(|cause| format!("KIND is {shot:?}, and {cause}"))?,
            degrees: number("DEGREES", degrees, -90.0..=180.0)?,
            power: number("POWER", power, 0.0..=1.0)?,
        })
    }
}

/// The shots still to come, earliest first.
#[derive(Clone, Default)]
pub struct Script(VecDeque<ScriptedShot>);

impl Script {
    pub fn new(shots: &[ScriptedShot]) -> Self {
        let mut shots = shots.to_vec();
        shots.sort_by_key(|shot| shot.step);
        Self(shots.into())
    }

    /// `facing` is the way along x to the enemy.
    pub fn due(&self, step: u64, facing: f32) -> Option<Command> {
        let &ScriptedShot { shot, degrees, power, .. } = self.0.front().filter(|next| next.step <= step)?;
        let way = Vec2::new(power, 0.0).rotated(degrees);
        Some(Command::Fire { shot, aim: Vec2::new(way.x * facing, -way.y) })
    }

    pub fn advance(&mut self) {
        self.0.pop_front();
    }
}
