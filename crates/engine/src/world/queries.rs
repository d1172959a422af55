//! Asking what is where. Queries test pixels, not colliders, so they agree with what is drawn.

use super::{MAX_POSITION, World};
use crate::base::area::AreaMask;
use crate::base::math::Rect;
use crate::{Area, BodyId, Kind, Material, Vec2};

/// What a ray met first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// Where it entered the pixel.
    pub point: Vec2,
    /// The direction that the side of that pixel faces. Zero if the ray started inside it.
    pub normal: Vec2,
    /// What the pixel is made of.
    pub material: Material,
    /// The body that it belongs to, or `None` for the grid.
    pub body: Option<BodyId>,
}

/// What a ray, a shape or a character stops at. By default that is every solid and powder, in the grid and in bodies
/// that are not sensors.
///
/// ```
/// use sandcastle_engine::{Area, QueryFilter, World};
///
/// let mut world = World::new(64, 64)?;
/// world.fill(Area::rect(0, 40, 64, 24), world.material("water")?)?;
/// assert!(world.cast_ray([8.0, 0.0], [8.0, 60.0], QueryFilter::default()).is_none());
/// let surface = world.cast_ray([8.0, 0.0], [8.0, 60.0], QueryFilter::default().liquids(true));
/// assert_eq!(surface.map(|hit| hit.point.y), Some(40.0));
/// # Ok::<(), sandcastle_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct QueryFilter {
    mask: u32,
    excluded: Option<BodyId>,
    powders: bool,
    liquids: bool,
    sensors: bool,
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self { mask: u32::MAX, excluded: None, powders: true, liquids: false, sensors: false }
    }
}

impl QueryFilter {
    /// Only the bodies that are on one of these layers count. With 0, none does.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// This body does not count, as when it is the one that looks.
    pub fn exclude(self, body: BodyId) -> Self {
        Self { excluded: Some(body), ..self }
    }

    /// Whether powders count.
    pub fn powders(self, powders: bool) -> Self {
        Self { powders, ..self }
    }

    /// Whether liquids count.
    pub fn liquids(self, liquids: bool) -> Self {
        Self { liquids, ..self }
    }

    /// Whether sensors count.
    pub fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    pub(super) fn admits(self, world: &World, id: BodyId) -> bool {
        world.physics().layers(id).member & self.mask != 0
            && self.excluded != Some(id)
            && (self.sensors || !world.matter().bodies[id].traits.options.is_sensor)
    }

    pub(super) fn stops_at(self, material: Material) -> bool {
        match material.kind() {
            Kind::Solid => true,
            Kind::Powder => self.powders,
            Kind::Liquid => self.liquids,
            Kind::Air | Kind::Gas => false,
        }
    }
}

impl World {
    /// The grid's own material at a cell: air outside the world, and air where there is only a body.
    pub fn cell(&self, x: i32, y: i32) -> Material {
        Some(self.grid().material(x, y)).filter(|&material| material != Material::STAMP).unwrap_or(Material::AIR)
    }

    /// What is at a cell: a body's pixel and that body, or else the grid's own material. Sensors do not count.
    pub fn matter_at(&self, x: i32, y: i32) -> (Material, Option<BodyId>) {
        let point = Vec2::centre_of(x, y);
        if point.x.abs().max(point.y.abs()) > 100.0 * MAX_POSITION {
            return (Material::AIR, None);
        }
        let near = self.unordered_sprites_in(Rect::covering(point, point));
        let pixels =
            near.filter(|&(id, ..)| !self.matter().bodies[id].traits.options.is_sensor).map(|(id, pose, shape)| {
                let (x, y) = shape.pixel_under(pose, point);
                (shape.bitmap.get(x, y).material, Some(id))
            });
        pixels
            .filter(|&(material, _)| material != Material::AIR)
            .min_by_key(|&(_, id)| id)
            .unwrap_or((self.cell(x, y), None))
    }

    /// [`matter_at`](Self::matter_at) for the cell that a point lies in.
    pub fn matter_under(&self, point: impl Into<Vec2>) -> (Material, Option<BodyId>) {
        let (x, y) = point.into().cell();
        self.matter_at(x, y)
    }

    /// The bodies with a pixel in an area.
    pub fn bodies_in(&self, area: &Area) -> Vec<BodyId> {
        let mut found = Vec::new();
        self.for_body_pixels_in(area, |id, _| found.extend((found.last() != Some(&id)).then_some(id)));
        found
    }

    /// How many pixels of a material are in an area, in the grid and in bodies.
    pub fn count(&self, area: &Area, material: Material) -> u32 {
        let mut count = 0;
        if area.check().is_ok() {
            area.for_each_span(self.grid().bounds(), |y, columns| {
                count += self.grid().row(y)[columns.start as usize..columns.end as usize]
                    .iter()
                    .filter(|&&byte| byte == material.byte())
                    .count() as u32;
            });
        }
        if material.is_solid() {
            self.for_body_pixels_in(area, |_, pixel| count += u32::from(pixel == material));
        }
        count
    }

    fn for_body_pixels_in(&self, area: &Area, mut visit: impl FnMut(BodyId, Material)) {
        if area.check().is_err() {
            return;
        }
        for (id, pose, shape) in self.sprites_in(area.bounds()) {
            let cells = AreaMask::of(area, shape.bounds(pose));
            for (x, y) in shape.places_under(pose, cells.rect).intersection(shape.bitmap.bounds()).cells() {
                if shape.bitmap.is_set(x, y) && cells.contains(shape.place_of(pose, x, y)) {
                    visit(id, shape.bitmap.get(x, y).material);
                }
            }
        }
    }

    /// The first pixel on the way from one point to another that the filter lets count.
    pub fn cast_ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>, filter: QueryFilter) -> Option<RayHit> {
        let (from, to) = (from.into(), to.into());
        if ![from.x, from.y, to.x, to.y].iter().all(|part| part.abs() <= MAX_POSITION) {
            return None;
        }
        let mut first = march(from, to, self.grid().bounds(), |x, y| {
            Some(self.cell(x, y)).filter(|&material| filter.stops_at(material))
        })
        .map(|(share, normal, material)| (share, normal, material, None));
        let end = first.map_or(to, |(share, ..)| from + (to - from) * share);
        for (id, pose, shape) in self.unordered_sprites_in(Rect::covering(from, from).union(Rect::covering(end, end))) {
            let [from, to] = [from, to].map(|point| pose.to_local(point) + shape.centre);
            let pixel = |x: i32, y: i32| shape.bitmap.is_set(x, y).then(|| shape.bitmap.get(x, y).material);
            if filter.admits(self, id)
                && let Some((share, normal, material)) = march(from, to, shape.bitmap.bounds(), pixel)
                && first.is_none_or(|(nearest, .., body)| (share, Some(id)) < (nearest, body))
            {
                first = Some((share, pose.rotation.apply(normal), material, Some(id)));
            }
        }
        first.map(|(share, normal, material, body)| RayHit {
            point: from + (to - from) * share,
            normal,
            material,
            body,
        })
    }
}

/// Walks the cells that a segment crosses within `bounds`. Returns the share of the way, the normal and what was found.
fn march(
    from: Vec2,
    to: Vec2,
    bounds: Rect,
    find: impl Fn(i32, i32) -> Option<Material>,
) -> Option<(f32, Vec2, Material)> {
    let (start, way) = ([from.x, from.y], [to.x - from.x, to.y - from.y]);
    let sides = [[bounds.left, bounds.right], [bounds.top, bounds.bottom]];
    let step = way.map(|part| if part < 0.0 { -1 } else { 1 });
    let share_at = |axis: usize, line: i32| (line as f32 - start[axis]) / way[axis];
    // Start a cell outside the bounds, so that the first cell inside is entered through a side like any other.
    let entry = |axis: usize| {
        if way[axis] == 0.0 { 0.0 } else { share_at(axis, sides[axis][usize::from(step[axis] < 0)] - step[axis]) }
    };
    let (mut share, mut normal) = (entry(0).max(entry(1)).max(0.0), [0.0; 2]);
    let mut cell: [i32; 2] = (from + (to - from) * share.min(1.0)).cell().into();
    while share <= 1.0 && bounds.grown(2).contains(cell[0], cell[1]) {
        if let Some(material) = find(cell[0], cell[1]) {
            return Some((share, normal.into(), material));
        }
        let exit = |axis: usize| {
            if way[axis] == 0.0 { f32::INFINITY } else { share_at(axis, cell[axis] + i32::from(step[axis] > 0)) }
        };
        let axis = usize::from(exit(1) < exit(0));
        (share, normal) = (exit(axis), [0.0; 2]);
        normal[axis] = -step[axis] as f32;
        cell[axis] += step[axis];
    }
    None
}
