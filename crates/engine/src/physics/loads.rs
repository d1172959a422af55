//! What powders and liquids do to a body: loads, and bearings that hold it up. `solver/bearings.rs` solves them.

use std::mem;

use serde::{Deserialize, Serialize};

use super::bodies::BodySet;
use super::checks::require;
use super::handles::BodyId;
use crate::base::error::Error;
use crate::base::math::Vec2;

/// A bearing takes over the impulses of last step's bearing within this many pixels.
const SAME_PLACE: f32 = 1.5;

/// The weight, lift and drag of loose matter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Load {
    pub force: Vec2,
    pub torque: f32,
    /// Added to the body's own. Gravity acts on it too.
    pub mass: f32,
    pub inertia: f32,
    /// The force for each pixel per second, along x and along y.
    pub drag: Vec2,
    pub spin_drag: f32,
}

/// A contact with powder. It stops approach, up to a force, and never pushes out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearing {
    pub point: Vec2,
    /// Out of the powder.
    pub normal: Vec2,
    pub max_force: f32,
    pub friction: f32,
    /// The body that the powder stands on. It moves the powder, and takes the force.
    pub partner: Option<BodyId>,
}

#[derive(Clone, Default)]
pub struct LooseMatter {
    pub load: Load,
    /// Each with its impulses along the normal and the tangent.
    pub bearings: Vec<(Bearing, [f32; 2])>,
    /// Those of the step before, which have not yet handed on their impulses.
    pub earlier: Vec<(Bearing, [f32; 2])>,
    /// Whether it was given since the last step.
    pub is_new: bool,
}

/// For each body. One has `is_loaded` set while its entry counts.
#[derive(Clone, Default)]
pub struct Loads {
    pub on: Vec<Option<Box<LooseMatter>>>,
}

impl Loads {
    pub fn make_room(&mut self, bodies: usize) {
        self.on.resize(bodies, None);
    }

    pub fn remove(&mut self, index: u32) {
        self.on[index as usize] = None;
    }

    pub fn set_load(&mut self, bodies: &mut BodySet, index: u32, load: Load) {
        self.renewed(bodies, index).load = load;
    }

    pub fn add_bearing(&mut self, bodies: &mut BodySet, index: u32, bearing: Bearing) {
        let loose = self.renewed(bodies, index);
        let is_same =
            |old: &Bearing| old.normal.dot(bearing.normal) > 0.9 && (old.point - bearing.point).length() < SAME_PLACE;
        let heirloom = loose.earlier.iter().position(|(old, _)| is_same(old));
        let impulses = heirloom.map_or([0.0; 2], |place| loose.earlier.remove(place).1);
        loose.bearings.push((bearing, impulses));
    }

    /// The bodies on whose riders a body lies.
    pub fn partners(&self, bodies: &BodySet, index: u32) -> impl Iterator<Item = u32> {
        let loose = self.on[index as usize].as_deref().filter(|_| bodies.states[index as usize].is_loaded);
        let partners = loose.into_iter().flat_map(|loose| &loose.bearings).filter_map(|(bearing, _)| bearing.partner);
        partners.filter(|&partner| bodies.contains(partner)).map(|partner| partner.index)
    }

    pub fn keep(&mut self, bodies: &BodySet, index: u32) {
        if bodies.states[index as usize].is_loaded
            && let Some(loose) = &mut self.on[index as usize]
        {
            loose.is_new = true;
        }
    }

    fn renewed(&mut self, bodies: &mut BodySet, index: u32) -> &mut LooseMatter {
        bodies.states[index as usize].is_loaded = true;
        let loose = self.on[index as usize].get_or_insert_default();
        if !mem::replace(&mut loose.is_new, true) {
            mem::swap(&mut loose.bearings, &mut loose.earlier);
            loose.bearings.clear();
            loose.load = Load::default();
        }
        loose
    }

    /// Sleepers keep theirs: one that is woken in the middle of a step still stands on what it fell asleep on.
    pub fn drop_old(&mut self, bodies: &mut BodySet) {
        for place in 0..bodies.awake.len() {
            let index = bodies.awake[place].index;
            if bodies.states[index as usize].is_loaded
                && let Some(loose) = &mut self.on[index as usize]
                && !mem::take(&mut loose.is_new)
            {
                self.forget(bodies, index);
            }
        }
    }

    pub fn forget(&mut self, bodies: &mut BodySet, index: u32) {
        bodies.states[index as usize].is_loaded = false;
        if let Some(loose) = &mut self.on[index as usize] {
            (loose.load, loose.is_new) = (Load::default(), false);
            loose.bearings.clear();
        }
    }

    pub fn to_cache(&self, bodies: &BodySet, index: u32) -> LoadCache {
        let loose = self.on[index as usize].as_deref().map(LooseCache::new);
        LoadCache { is_loaded: bodies.states[index as usize].is_loaded, loose }
    }

    pub fn restore_cache(&mut self, bodies: &mut BodySet, index: u32, cache: LoadCache) -> Result<(), Error> {
        bodies.states[index as usize].is_loaded = cache.is_loaded;
        self.on[index as usize] = cache.loose.map(LooseCache::checked).transpose()?;
        Ok(())
    }
}

/// Of one body. Raise the version in `record.rs` when it changes.
#[derive(Serialize, Deserialize)]
pub struct LoadCache {
    is_loaded: bool,
    loose: Option<LooseCache>,
}

#[derive(Serialize, Deserialize)]
struct LooseCache {
    load: [f32; 8],
    /// This step's, and those of the step before.
    bearings: [Vec<([f32; 8], Option<u64>)>; 2],
    is_new: bool,
}

impl LooseCache {
    fn new(loose: &LooseMatter) -> Self {
        let Load { force, torque, mass, inertia, drag, spin_drag } = loose.load;
        let numbers =
            |&(Bearing { point, normal, max_force, friction, partner }, [pressure, grip]): &(Bearing, [f32; 2])| {
                (
                    [point.x, point.y, normal.x, normal.y, max_force, friction, pressure, grip],
                    partner.map(BodyId::to_bits),
                )
            };
        Self {
            load: [force.x, force.y, torque, mass, inertia, drag.x, drag.y, spin_drag],
            bearings: [&loose.bearings, &loose.earlier].map(|list| list.iter().map(numbers).collect()),
            is_new: loose.is_new,
        }
    }

    fn checked(self) -> Result<Box<LooseMatter>, Error> {
        let has_nan = self
            .bearings
            .iter()
            .flatten()
            .map(|(numbers, _)| numbers)
            .chain([&self.load])
            .flatten()
            .any(|number| number.is_nan());
        require(!has_nan, "the load on a body", "is not a number")?;
        let [x, y, torque, mass, inertia, drag_x, drag_y, spin_drag] = self.load;
        let load = Load { force: Vec2::new(x, y), torque, mass, inertia, drag: Vec2::new(drag_x, drag_y), spin_drag };
        let bearing =
            |([x, y, normal_x, normal_y, max_force, friction, pressure, grip], partner): ([f32; 8], Option<u64>)| {
                let (point, normal) = (Vec2::new(x, y), Vec2::new(normal_x, normal_y));
                (
                    Bearing { point, normal, max_force, friction, partner: partner.map(BodyId::from_bits) },
                    [pressure, grip],
                )
            };
        let [bearings, earlier] = self.bearings.map(|list| list.into_iter().map(bearing).collect());
        Ok(Box::new(LooseMatter { load, bearings, earlier, is_new: self.is_new }))
    }
}
