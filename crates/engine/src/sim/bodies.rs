//! What each body is made of. Where it is and how it moves is the physics' business.

use super::loads::Burden;
use super::stamp::Stamp;
use super::{Event, Matter};
use crate::base::math::{Pose, Rect, Vec2};
use crate::physics::{BodyDef, Solid, Surface};
use crate::shape::{Bitmap, Shape};
use crate::{BodyId, Edges, Error, Layers, Material, Materials, Motion};
use std::ops::{Index, IndexMut};

/// The most cells in the rectangle around a body.
pub(super) const MAX_BODY_CELLS: u64 = 1 << 22;

pub(crate) fn check_body_size(bounds: Rect) -> Result<(), Error> {
    let (width, height) = (bounds.width(), bounds.height());
    if width as u64 * height as u64 <= MAX_BODY_CELLS && width.max(height) as u32 <= crate::Settings::MAX_SIDE {
        return Ok(());
    }
    let limit = format!("at most {MAX_BODY_CELLS} cells, and {} a side", crate::Settings::MAX_SIDE);
    Err(Error::invalid("area", format!("spans {width}×{height} cells; a body may span {limit}")))
}

/// What a body's maker chose, and its pieces inherit. Only the largest piece keeps the name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Traits {
    pub name: Option<String>,
    pub tag: u64,
    pub density: Option<f32>,
    pub friction: Option<f32>,
    pub restitution: Option<f32>,
    /// It broke off something, and so may be cleared away.
    pub is_debris: bool,
}

impl Traits {
    pub fn check(&self) -> Result<(), Error> {
        self.density.map_or(Ok(()), |density| Error::unless_within("density", density, 0.001..=1e6))?;
        self.friction.map_or(Ok(()), |friction| Error::unless_within("friction", friction, 0.0..=100.0))?;
        self.restitution.map_or(Ok(()), |restitution| Error::unless_within("restitution", restitution, 0.0..=1.0))
    }

    pub fn shape(&self, bitmap: Bitmap, materials: &Materials) -> Shape {
        Shape::new(bitmap, |cell| self.density.unwrap_or_else(|| materials.get(cell.material).density))
    }
}

/// How a body lies and moves.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub pose: Pose,
    pub velocity: Vec2,
    /// Radians per second.
    pub spin: f32,
    pub motion: Motion,
    pub layers: Layers,
}

impl Placement {
    pub fn loose_at(pose: Pose) -> Self {
        Self { pose, velocity: Vec2::ZERO, spin: 0.0, motion: Motion::Dynamic, layers: Layers::default() }
    }

    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.pose.position).perp() * self.spin
    }

    /// The same rigid motion, for a part whose centre of mass lies at `local`.
    pub fn for_part_at(self, local: Vec2) -> Self {
        let position = self.pose.to_world(local);
        Self { pose: Pose { position, ..self.pose }, velocity: self.velocity_at(position), ..self }
    }
}

#[derive(Clone)]
pub(crate) struct BodyMatter {
    pub id: BodyId,
    pub shape: Shape,
    pub traits: Traits,
    /// The commonest of its materials.
    pub material: Material,
    /// Where it is marked in the grid. Only bodies near loose matter are.
    pub stamped_at: Option<Pose>,
    /// Follows from `shape` and `stamped_at`.
    pub(super) stamp: Stamp,
    /// What it bore when it fell asleep.
    pub burden: Burden,
}

impl BodyMatter {
    pub(super) fn new(id: BodyId, shape: Shape, traits: Traits) -> Self {
        let material = commonest_material(&shape.bitmap);
        Self { id, shape, traits, material, stamped_at: None, stamp: Stamp::default(), burden: Burden::default() }
    }

    pub(super) fn solid(&self, materials: &Materials) -> Solid {
        let (shape, properties) = (&self.shape, materials.get(self.material));
        let surface = Surface {
            friction: self.traits.friction.unwrap_or(properties.friction),
            restitution: self.traits.restitution.unwrap_or(properties.restitution),
        };
        Solid { hull: shape.hull(), mass: shape.mass, inertia: shape.inertia, surface }
    }
}

fn commonest_material(bitmap: &Bitmap) -> Material {
    let mut counts = [0_u32; 256];
    let mut commonest = (0, Material::AIR);
    for cell in bitmap.cells().iter().filter(|cell| cell.material != Material::AIR) {
        counts[cell.material.index()] += 1;
        commonest = commonest.max((counts[cell.material.index()], cell.material));
    }
    commonest.1
}

/// The matter of every body, by the physics' handle.
#[derive(Clone, Default)]
pub(crate) struct Bodies {
    slots: Vec<Option<BodyMatter>>,
    count: usize,
    debris: usize,
}

impl Bodies {
    pub fn get(&self, id: BodyId) -> Option<&BodyMatter> {
        self.slots.get(id.index())?.as_ref().filter(|body| body.id == id)
    }

    pub fn contains(&self, id: BodyId) -> bool {
        self.get(id).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = &BodyMatter> {
        self.slots.iter().flatten()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn debris_count(&self) -> usize {
        self.debris
    }

    pub fn insert(&mut self, body: BodyMatter) {
        let index = body.id.index();
        self.slots.resize_with(self.slots.len().max(index + 1), || None);
        self.count += 1;
        self.debris += usize::from(body.traits.is_debris);
        self.slots[index] = Some(body);
    }

    fn remove(&mut self, id: BodyId) {
        self.count -= 1;
        self.debris -= usize::from(self[id].traits.is_debris);
        self.slots[id.index()] = None;
    }
}

impl Index<BodyId> for Bodies {
    type Output = BodyMatter;

    fn index(&self, id: BodyId) -> &BodyMatter {
        self.slots[id.index()].as_ref().expect("handles are checked where they enter the engine")
    }
}

impl IndexMut<BodyId> for Bodies {
    fn index_mut(&mut self, id: BodyId) -> &mut BodyMatter {
        self.slots[id.index()].as_mut().expect("handles are checked where they enter the engine")
    }
}

impl Matter {
    pub fn placement(&self, id: BodyId) -> Placement {
        let physics = &self.physics;
        let (pose, velocity, spin) = (physics.pose(id), physics.velocity(id), physics.spin(id));
        Placement { pose, velocity, spin, motion: physics.motion(id), layers: physics.layers(id) }
    }

    /// Makes a body of pixels that are already booked.
    pub(super) fn add_body(&mut self, shape: Shape, traits: Traits, placement: Placement) -> BodyId {
        let body = BodyMatter::new(BodyId::from_bits(0), shape, traits);
        let solid = body.solid(&self.materials);
        let Placement { pose, velocity, spin, motion, layers } = placement;
        let id = self.physics.add(BodyDef { solid, pose, velocity, spin, motion, layers });
        self.bodies.insert(BodyMatter { id, ..body });
        self.stamp_in_place(id);
        self.watch_if_burning(id);
        id
    }

    /// Gives a body a new shape, whose centre of mass lies at `centre` in its old frame.
    pub(super) fn reshape_body(&mut self, id: BodyId, shape: Shape, centre: Vec2) {
        let body = &mut self.bodies[id];
        (body.material, body.shape) = (commonest_material(&shape.bitmap), shape);
        self.physics.reshape(id, body.solid(&self.materials), centre);
        self.recentre_stowaways(id, centre);
        self.stamp_in_place(id);
        self.watch_if_burning(id);
    }

    /// Forgets a body whose pixels have gone elsewhere.
    pub(super) fn drop_body(&mut self, id: BodyId) {
        self.lift_stamp(id);
        self.release_stowaways(id);
        self.physics.remove(id);
        self.bodies.remove(id);
        self.events.push(Event::BodyGone { body: id });
    }

    /// Takes a body and its matter out of the world.
    pub fn remove_body(&mut self, id: BodyId) {
        self.bodies[id].shape.bitmap.pixels().for_each(|(_, _, cell)| self.ledger.remove(cell.material, 1));
        self.drop_body(id);
    }

    pub(super) fn remove_departed_bodies(&mut self) {
        if self.settings.edges != Edges::Open {
            return;
        }
        self.for_bodies(
            |matter, moved| moved.extend_from_slice(matter.physics.moved()),
            |matter, id| {
                let bounds = matter.bodies[id].shape.bounds(matter.physics.pose(id));
                if bounds.intersection(matter.grid.bounds()).is_empty() {
                    matter.remove_body(id);
                }
            },
        );
    }
}
