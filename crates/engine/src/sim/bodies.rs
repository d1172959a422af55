//! What each body is made of. Where it is and how it moves is the physics' business.

use crate::base::hash::hash_record;
use crate::base::math::{Pose, Rect, Vec2};
use crate::base::sharing::Shared;
use crate::physics::{BodyOptions, Physics, Solid, Surface};
use crate::shape::{Bitmap, Shape, trace};
use crate::{BodyId, Error, GameTable, Layers, Material, Materials, Motion};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};
use std::sync::OnceLock;
use xxhash_rust::xxh3::Xxh3;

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
    /// Liquid passes it.
    pub is_narrow: bool,
    /// It broke off something, and so may be cleared away.
    pub is_debris: bool,
    pub options: BodyOptions,
    pub game: GameTable,
}

impl Traits {
    pub fn check(&self) -> Result<(), Error> {
        self.options.check()?;
        self.density.map_or(Ok(()), |density| Error::unless_within("density", density, 0.001..=1e6))?;
        self.friction.map_or(Ok(()), |friction| Error::unless_within("friction", friction, 0.0..=100.0))?;
        self.restitution.map_or(Ok(()), |restitution| Error::unless_within("restitution", restitution, 0.0..=1.0))
    }

    pub fn shape(&self, bitmap: Bitmap, materials: &Materials) -> Shape {
        Shape::new(bitmap, |material| self.density.unwrap_or_else(|| materials.get(material).density))
    }
}

/// Every later release must read this, so its fields never change.
#[derive(Serialize, Deserialize)]
pub(crate) struct TraitsRecord {
    name: Option<String>,
    tag: u64,
    density: Option<f32>,
    friction: Option<f32>,
    restitution: Option<f32>,
    is_debris: bool,
}

impl From<&Traits> for TraitsRecord {
    fn from(traits: &Traits) -> Self {
        let Traits { name, tag, density, friction, restitution, is_debris, .. } = traits.clone();
        Self { name, tag, density, friction, restitution, is_debris }
    }
}

impl From<TraitsRecord> for Traits {
    fn from(TraitsRecord { name, tag, density, friction, restitution, is_debris }: TraitsRecord) -> Self {
        Self { name, tag, density, friction, restitution, is_debris, ..Self::default() }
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
    pub surface_speed: f32,
}

impl Placement {
    pub fn of(id: BodyId, physics: &Physics) -> Self {
        let (pose, velocity, spin) = (physics.pose(id), physics.velocity(id), physics.spin(id));
        Self {
            pose,
            velocity,
            spin,
            motion: physics.motion(id),
            layers: physics.layers(id),
            surface_speed: physics.surface_speed(id),
        }
    }

    pub fn loose_at(pose: Pose) -> Self {
        Self {
            pose,
            velocity: Vec2::ZERO,
            spin: 0.0,
            motion: Motion::Dynamic,
            layers: Layers::default(),
            surface_speed: 0.0,
        }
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
    /// Follows from its shape. It is traced when the body first meets liquid.
    pub(super) pixel_outlines: OnceLock<Vec<Vec<[i32; 2]>>>,
}

impl BodyMatter {
    pub(super) fn new(id: BodyId, shape: Shape, traits: Traits) -> Self {
        let material = commonest_material(&shape.bitmap);
        Self { id, shape, traits, material, pixel_outlines: OnceLock::new() }
    }

    pub(super) fn set_shape(&mut self, shape: Shape) {
        (self.material, self.shape) = (commonest_material(&shape.bitmap), shape);
        self.pixel_outlines.take();
    }

    /// The corners of its pixels' outlines, with the pixels on the right hand.
    pub fn pixel_outlines(&self) -> &[Vec<[i32; 2]>] {
        self.pixel_outlines.get_or_init(|| trace(self.shape.bitmap.mask()))
    }

    fn digest(&self) -> u64 {
        let (bitmap, mut hasher) = (&self.shape.bitmap, Xxh3::new());
        hash_record(&mut hasher, &(self.id.to_bits(), TraitsRecord::from(&self.traits), bitmap.width()));
        hash_record(&mut hasher, &(self.traits.options.to_record(), self.traits.game.digest()));
        let cells: Vec<[u8; 2]> = bitmap.cells().iter().map(|cell| [cell.material.byte(), cell.extra]).collect();
        hasher.update(cells.as_flattened());
        if bitmap.has_colours() {
            let colours: Vec<[u8; 4]> = bitmap.bounds().cells().map(|(x, y)| bitmap.colour(x, y)).collect();
            hasher.update(colours.as_flattened());
        }
        hasher.digest()
    }

    /// Between it and a powder. Frictions combine as they do between bodies.
    pub(super) fn friction_on(&self, powder: Material, materials: &Materials) -> f32 {
        (self.traits.friction.unwrap_or(materials.get(self.material).friction) * materials.get(powder).friction).sqrt()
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
    bitmap.materials().iter().max_by_key(|own| own.pixels).map_or(Material::AIR, |own| own.material)
}

/// The matter of every body, by the physics' handle.
#[derive(Clone, Default)]
pub(crate) struct BodyMatters {
    slots: Vec<Option<Shared<BodyMatter>>>,
    count: usize,
    debris: usize,
    /// Those that are burning, or lie against something that may react with them. Sorted.
    pub reacting: Vec<BodyId>,
    /// Sorted.
    narrow: Vec<BodyId>,
}

impl BodyMatters {
    pub fn get(&self, id: BodyId) -> Option<&BodyMatter> {
        self.slots.get(id.index())?.as_deref().filter(|body| body.id == id)
    }

    pub fn contains(&self, id: BodyId) -> bool {
        self.get(id).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = &BodyMatter> {
        self.slots.iter().flatten().map(|body| &**body)
    }

    /// Of its handle, traits and pixels. It is taken again only after a change.
    pub fn digest_of(&self, id: BodyId) -> u64 {
        self.slots[id.index()].as_ref().map_or(0, |body| body.digest(BodyMatter::digest))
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
        let (id, is_narrow) = (body.id, body.traits.is_narrow);
        self.slots[index] = Some(Shared::new(body));
        if is_narrow {
            self.make_narrow(id);
        }
    }

    pub fn narrow(&self) -> &[BodyId] {
        &self.narrow
    }

    pub fn make_narrow(&mut self, id: BodyId) {
        self[id].traits.is_narrow = true;
        if let Err(place) = self.narrow.binary_search(&id) {
            self.narrow.insert(place, id);
        }
    }

    /// Has a body's pixels looked at for reactions.
    pub fn watch(&mut self, id: BodyId) {
        if let Err(place) = self.reacting.binary_search(&id) {
            self.reacting.insert(place, id);
        }
    }

    pub fn watch_if_burning(&mut self, id: BodyId, materials: &Materials) {
        if self[id].shape.bitmap.materials().iter().any(|own| materials.ages(own.material)) {
            self.watch(id);
        }
    }

    pub fn remove(&mut self, id: BodyId) {
        self.count -= 1;
        self.debris -= usize::from(self[id].traits.is_debris);
        self.narrow.retain(|&other| other != id);
        self.slots[id.index()] = None;
    }
}

impl Index<BodyId> for BodyMatters {
    type Output = BodyMatter;

    fn index(&self, id: BodyId) -> &BodyMatter {
        self.slots[id.index()].as_deref().expect("handles are checked where they enter the engine")
    }
}

impl IndexMut<BodyId> for BodyMatters {
    fn index_mut(&mut self, id: BodyId) -> &mut BodyMatter {
        self.slots[id.index()].as_deref_mut().expect("handles are checked where they enter the engine")
    }
}

/// What a part keeps about each body. A body that it has not yet written to has the default.
#[derive(Clone, Default)]
pub(crate) struct PerBody<T> {
    slots: Vec<(Option<BodyId>, T)>,
    default: T,
}

impl<T> Index<BodyId> for PerBody<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: BodyId) -> &T {
        self.slots.get(id.index()).filter(|(owner, _)| *owner == Some(id)).map_or(&self.default, |(_, value)| value)
    }
}

impl<T: Default> IndexMut<BodyId> for PerBody<T> {
    #[inline]
    fn index_mut(&mut self, id: BodyId) -> &mut T {
        if self.slots.len() <= id.index() {
            self.slots.resize_with(id.index() + 1, Default::default);
        }
        let slot = &mut self.slots[id.index()];
        if slot.0 != Some(id) {
            *slot = (Some(id), T::default());
        }
        &mut slot.1
    }
}
