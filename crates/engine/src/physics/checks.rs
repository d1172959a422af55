//! What the parts' records share: checks of numbers that are not trusted, and the codes of enums.

use super::constants::MAX_BODY_COORDINATE;
use crate::base::error::Error;
use crate::base::math::{Pose, Rot, Vec2};

/// A spare handle takes a few bytes in a save and hundreds in memory.
const MAX_SPARE_HANDLES: usize = 1 << 20;
/// Leaves room for a body at the limit to be reshaped, and for anchors beyond it.
pub const MAX_SAVED_COORDINATE: f32 = 4.0 * MAX_BODY_COORDINATE;
/// Above any speed, force or impulse that a world can come by.
pub const MAX_SAVED_NUMBER: f32 = 1e32;

pub fn require(holds: bool, what: &'static str, problem: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::invalid(what, problem)) }
}

pub fn require_bounded(what: &'static str, values: &[f32], limit: f32) -> Result<(), Error> {
    values.iter().try_for_each(|&value| Error::unless_within(what, value, -limit..=limit))
}

pub fn checked_pose([x, y, cos, sin]: [f32; 4]) -> Result<Pose, Error> {
    require_bounded("a body's position", &[x, y], MAX_SAVED_COORDINATE)?;
    require((cos * cos + sin * sin - 1.0).abs() < 1e-3, "a body's angle", "is not a rotation")?;
    Ok(Pose { position: Vec2::new(x, y), rotation: Rot { cos, sin } })
}

pub fn pose_record(Pose { position, rotation }: Pose) -> [f32; 4] {
    [position.x, position.y, rotation.cos, rotation.sin]
}

pub fn code_of<T: PartialEq>(value: T, list: &[T]) -> u8 {
    list.iter().take_while(|&listed| *listed != value).count() as u8
}

pub fn decoded<T: Copy>(what: &'static str, code: u8, list: &[T]) -> Result<T, Error> {
    list.get(usize::from(code)).copied().ok_or_else(|| Error::invalid(what, "is of no known kind"))
}

/// The generation of each place from `first` on. The living and the spare handles must name each place once.
pub fn generations(first: u32, living: impl ExactSizeIterator<Item = u64>, spare: &[u64]) -> Result<Vec<u32>, Error> {
    require(spare.len() <= MAX_SPARE_HANDLES, "spare handles", "are too many")?;
    let mut generations = vec![None; first as usize + living.len() + spare.len()];
    generations[..first as usize].fill(Some(0));
    for handle in living.chain(spare.iter().copied()) {
        let place = generations.get_mut(handle as u32 as usize);
        let is_new = place.is_some_and(|place| place.replace((handle >> 32) as u32).is_none());
        require(is_new, "a handle", "is used twice, or is out of range")?;
    }
    Ok(generations.into_iter().flatten().collect())
}
