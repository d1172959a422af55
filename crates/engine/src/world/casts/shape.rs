//! Shape casts: an area moved a cell at a time until it meets a pixel.

use super::obstacles::Obstacles;
use crate::base::area::AreaMask;
use crate::base::math::{Rect, Vec2};
use crate::world::queries::QueryFilter;
use crate::world::{MAX_POSITION, World};
use crate::{Area, BodyId, Error, Material};

/// Cells a side. It bounds the work of each cell of the way.
const MAX_SIDE: i32 = 1024;

/// What a shape met first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeHit {
    /// How far the shape moves, in whole pixels, before it would overlap.
    pub travel: Vec2,
    /// The middle of the pixel that it met.
    pub point: Vec2,
    /// Against the axis along which it met that pixel. Zero if it overlapped from the start.
    pub normal: Vec2,
    /// What the pixel is made of.
    pub material: Material,
    /// The body that it belongs to, or `None` for the grid.
    pub body: Option<BodyId>,
}

impl World {
    /// The first pixel that the filter lets count and that an area meets as it moves by `translation`. The area may span
    /// 1,024 cells each way.
    pub fn cast_shape(
        &self,
        area: &Area,
        translation: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<ShapeHit>, Error> {
        let translation = translation.into();
        area.check()?;
        Error::unless_bounded("translation", translation, MAX_POSITION)?;
        let bounds = area.bounds();
        if bounds.width().max(bounds.height()) > MAX_SIDE {
            return Err(Error::invalid("area", format!("of a shape cast may span at most {MAX_SIDE} cells each way")));
        }
        let mask = AreaMask::of(area, bounds);
        let has = |x: i32, y: i32| bounds.contains(x, y) && mask.contains(Vec2::centre_of(x, y));
        let cells: Vec<(i32, i32)> = bounds.cells().filter(|&(x, y)| has(x, y)).collect();
        let mut obstacles = Obstacles::new(self, filter);
        if let Some(hit) = first_hit(&mut obstacles, bounds, &cells, [0, 0]) {
            return Ok(Some(hit));
        }

        let way = [translation.x, translation.y].map(|part| part.round() as i64);
        let steps = [[way[0].signum() as i32, 0], [0, way[1].signum() as i32]];
        let fronts: [Vec<(i32, i32)>; 2] =
            steps.map(|[dx, dy]| cells.iter().copied().filter(|&(x, y)| !has(x + dx, y + dy)).collect());
        let mut offset = [0_i32; 2];
        for _ in 0..way[0].abs() + way[1].abs() {
            // One axis at a time, so that a diagonal wall holds. The next is that whose next half cell comes sooner.
            let due = |axis: usize| (2 * i64::from(offset[axis].abs()) + 1) * way[1 - axis].abs();
            let axis = usize::from(due(1) < due(0));
            let (travel, step) = (vector(offset), steps[axis]);
            offset[axis] += step[axis];
            if let Some(hit) = first_hit(&mut obstacles, bounds, &fronts[axis], offset) {
                return Ok(Some(ShapeHit { travel, normal: vector(step.map(|part| -part)), ..hit }));
            }
        }
        Ok(None)
    }
}

fn vector([x, y]: [i32; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// Among some cells of a shape, which has been moved from `bounds` by an offset.
fn first_hit(obstacles: &mut Obstacles, bounds: Rect, cells: &[(i32, i32)], [dx, dy]: [i32; 2]) -> Option<ShapeHit> {
    let moved = Rect::new(bounds.left + dx, bounds.top + dy, bounds.width(), bounds.height());
    obstacles.cover(moved);
    if obstacles.bodies().is_empty() && moved.intersection(obstacles.world.grid().bounds()).is_empty() {
        return None;
    }
    cells.iter().find_map(|&(x, y)| {
        let (x, y) = (x + dx, y + dy);
        let in_body = obstacles.bodies().iter().find_map(|body| Some((body.material_at(x, y)?, Some(body.id))));
        let (material, body) = in_body.or_else(|| Some((obstacles.in_grid(x, y)?, None)))?;
        Some(ShapeHit { travel: Vec2::ZERO, point: Vec2::centre_of(x, y), normal: Vec2::ZERO, material, body })
    })
}
