//! Where a blast does not reach: behind what it cannot break.

use crate::base::math::{Rect, SIDES, Vec2};
use crate::sim::matter::Matter;
use crate::{BodyId, Material};

/// Directions for each pixel of a blast's reach, which makes each about half a pixel wide at its end.
const RAYS_PER_PIXEL: f32 = 12.0;
const MAX_RAYS: usize = 1 << 18;
/// A blast that goes off this many cells inside something unbreakable still gets out.
const BURIAL: i32 = 2;
/// Pixels. The face that casts a shadow is itself struck.
const SKIN: f32 = 0.75;

pub(super) struct Shadow {
    origin: Vec2,
    /// How far the blast gets in each direction. Empty if nothing stops it.
    depths: Vec<f32>,
    rays: usize,
}

impl Shadow {
    /// Of the unbreakable terrain within `reach` of a blast, and of the unbreakable pixels of these bodies.
    pub fn cast(matter: &Matter, centre: Vec2, reach: f32, bodies: &[BodyId]) -> Self {
        let materials = &matter.conditions.materials;
        let withstands: [bool; 256] = std::array::from_fn(|byte| {
            let material = Material::from_byte(byte as u8);
            material.is_solid() && materials.get(material).strength.is_infinite()
        });
        let in_grid = |x: i32, y: i32| withstands[matter.grid.material(x, y).index()];
        let in_body =
            |id: BodyId, (x, y): (i32, i32)| withstands[matter.bodies[id].shape.bitmap.get(x, y).material.index()];
        let is_open = |point: &Vec2| {
            let under =
                |&id: &BodyId| in_body(id, matter.bodies[id].shape.pixel_under(matter.physics.pose(id), *point));
            !in_grid(point.cell().0, point.cell().1) && !bodies.iter().any(under)
        };
        let around = Rect::covering(centre, centre).grown(BURIAL).cells().map(|(x, y)| Vec2::centre_of(x, y));
        let rays = ((RAYS_PER_PIXEL * reach) as usize).clamp(64, MAX_RAYS);
        let Some(origin) =
            around.filter(is_open).min_by(|&a, &b| (a - centre).length().total_cmp(&(b - centre).length()))
        else {
            return Self { origin: centre, depths: vec![-SKIN; rays], rays };
        };
        let mut shadow = Self { origin, depths: Vec::new(), rays };
        let near = Rect::covering(centre - Vec2::new(reach, reach), centre + Vec2::new(reach, reach));
        for (x, y) in near.intersection(matter.grid.bounds()).cells() {
            if in_grid(x, y) && SIDES.iter().any(|(dx, dy)| !in_grid(x + dx, y + dy)) {
                shadow.add(Vec2::centre_of(x, y), Vec2::new(0.5, 0.5));
            }
        }
        for &id in bodies {
            let (shape, pose) = (&matter.bodies[id].shape, matter.physics.pose(id));
            for (x, y) in shape
                .places_under(pose, near.intersection(shape.bounds(pose)))
                .intersection(shape.bitmap.bounds())
                .cells()
            {
                if in_body(id, (x, y)) && SIDES.iter().any(|(dx, dy)| !in_body(id, (x + dx, y + dy))) {
                    shadow.add(shape.place_of(pose, x, y), pose.rotation.apply(Vec2::new(0.5, 0.5)));
                }
            }
        }
        shadow
    }

    pub fn hides(&self, point: Vec2) -> bool {
        let way = point - self.origin;
        self.depths.get(self.ray(way)).is_some_and(|depth| way.length() > depth + SKIN)
    }

    /// Adds a pixel, from its middle and the way to one of its corners.
    fn add(&mut self, middle: Vec2, corner: Vec2) {
        self.depths.resize(self.rays, f32::INFINITY);
        let way = middle - self.origin;
        let corners = [corner, corner.perp(), -corner, -corner.perp()].map(|corner| way + corner);
        let [first, last] = [1.0, -1.0].map(|turn| {
            self.ray(
                corners.into_iter().fold(way, |end, corner| if turn * corner.cross(end) > 0.0 { corner } else { end }),
            )
        });
        for ray in first..=first + (last + self.rays - first) % self.rays {
            let depth = &mut self.depths[ray % self.rays];
            *depth = depth.min(way.length());
        }
    }

    /// Directions are counted clockwise round a diamond, which needs no trigonometry.
    fn ray(&self, Vec2 { x, y }: Vec2) -> usize {
        let across = x / (x.abs() + y.abs()).max(f32::MIN_POSITIVE);
        let quarters = if y >= 0.0 { 1.0 - across } else { 3.0 + across };
        (quarters / 4.0 * self.rays as f32) as usize % self.rays
    }
}
