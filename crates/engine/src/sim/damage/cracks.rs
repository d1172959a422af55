//! Cracks right through a body.

use super::splitting::split_body;
use crate::BodyId;
use crate::base::math::Vec2;
use crate::base::random::Random;
use crate::shape::Shape;
use crate::sim::matter::Matter;

const MIN_SHARD_PIXELS: u32 = 24;
const MAX_SHARDS: u32 = 12;

/// Cracks a body into shards, more of them the further `overload` is above 1, and smaller near the blow.
pub(super) fn shatter(matter: &mut Matter, id: BodyId, blow: Vec2, overload: f32, scatter: f32) {
    let body = &matter.bodies[id];
    if body.traits.options.is_sensor {
        return;
    }
    let count = ((1.0 + 2.0 * overload) as u32).min(MAX_SHARDS).min(body.shape.bitmap.pixel_count() / MIN_SHARD_PIXELS);
    let blow_in_bitmap = matter.physics.pose(id).to_local(blow) + body.shape.centre;
    let splinters = matter.conditions.materials.get(body.material).splinters;
    let cracks =
        Cracks::new(&body.shape, blow_in_bitmap, count.max(2), splinters, matter.conditions.random_at(blow.cell()));
    let (bitmap, materials) = (body.shape.bitmap.clone(), matter.conditions.materials.clone());
    let holds = |x: i32, y: i32| materials.get(bitmap.get(x, y).material).strength.is_infinite();
    split_body(matter, id, Some(&|x, y| if holds(x, y) { u8::MAX } else { cracks.shard_at(x, y) }), scatter);
}

/// A Voronoi pattern: each pixel goes with the nearest seed.
struct Cracks {
    seeds: Vec<Vec2>,
    /// How much distance counts along each axis. Along the grain of wood it counts for little, so shards are long.
    weights: Vec2,
    /// For wood, the axis along which fibres end raggedly.
    grain: Vec2,
}

impl Cracks {
    fn new(shape: &Shape, blow: Vec2, count: u32, splinters: bool, mut random: Random) -> Self {
        let pixels: Vec<Vec2> = shape.bitmap.pixels().map(|(x, y, _)| Vec2::centre_of(x, y)).collect();
        let mut any = || pixels.get(random.below(pixels.len() as u32) as usize).copied().unwrap_or(blow);
        let mut seeds: Vec<Vec2> = Vec::new();
        for _ in 0..count {
            // The best of a few tries: clear of the other seeds, but less so near the blow.
            let room = |seed: &Vec2| {
                let clearance = seeds.iter().map(|&other| (other - *seed).length()).fold(shape.reach(), f32::min);
                clearance / ((*seed - blow).length() + shape.reach())
            };
            seeds.extend([any(), any(), any(), any()].into_iter().max_by(|a, b| room(a).total_cmp(&room(b))));
        }
        let is_lying = shape.bitmap.width() >= shape.bitmap.height();
        let grain = if !splinters {
            Vec2::ZERO
        } else if is_lying {
            Vec2::new(1.0, 0.0)
        } else {
            Vec2::new(0.0, 1.0)
        };
        Self { seeds, weights: Vec2::new(1.0, 1.0) - grain * 0.9, grain }
    }

    fn shard_at(&self, x: i32, y: i32) -> u8 {
        let fibre = if self.grain.x > 0.0 { y / 2 } else { x / 2 };
        let place = Vec2::centre_of(x, y) + self.grain * (fibre * fibre * 3 % 5 - 2) as f32;
        let distance = |seed: &Vec2| {
            let apart = *seed - place;
            self.weights.x * apart.x * apart.x + self.weights.y * apart.y * apart.y
        };
        self.seeds
            .iter()
            .map(distance)
            .enumerate()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0, |(shard, _)| shard as u8)
    }
}
