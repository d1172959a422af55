//! The sling: drag back, and let go.

use sandcastle_engine::{Area, Material, STEPS_PER_SECOND, Vec2};

use super::brush::scatter;
use super::model::{NO_ROOM, is_solid};
use super::{Kit, Model, Sketch};

/// Pixels per second for each pixel dragged back.
const STIFFNESS: f32 = 5.0;
/// Pixels per second: about three times what breaks stone.
const TOP_SPEED: f32 = 800.0;
/// The most by which a grain's speed differs from the rest, in pixels per second.
const SPRAY: f32 = 12.0;

fn velocity(from: Vec2, dragged_to: Vec2) -> Vec2 {
    let pull = from - dragged_to;
    pull.normalized() * (pull.length() * STIFFNESS).min(TOP_SPEED)
}

/// Where a throw will be in each step of its flight.
pub fn arc(from: Vec2, dragged_to: Vec2, gravity: f32) -> impl Iterator<Item = Vec2> {
    let velocity = velocity(from, dragged_to);
    let times = (1..).map(|step: u32| step as f32 / STEPS_PER_SECOND as f32);
    times.map(move |time| from + velocity * time + Vec2::new(0.0, gravity * time * time / 2.0))
}

/// A solid flies as a ball, and anything else as a cloud of grains.
pub fn throw(model: &mut Model, kit: &Kit, from: Vec2, dragged_to: Vec2) -> Result<(), String> {
    let (ball, velocity) = (Sketch::Stroke(vec![from], kit.radius()), velocity(from, dragged_to));
    let material = model.world.material(kit.material()).map_err(|error| error.to_string())?;
    if is_solid(material) {
        return model.add_body(&ball, kit.material(), velocity, |_| false).map(drop);
    }
    let ((left, top), (right, bottom)) = (ball.bounds().0.cell(), ball.bounds().1.cell());
    let disc = Area::disc(from.x, from.y, kit.radius());
    let mut outcome = Err(NO_ROOM.to_owned());
    for (x, y) in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
        let place = Vec2::new(x as f32 + 0.5, y as f32 + 0.5);
        if disc.contains(x, y) && model.contains(place) && model.world.matter_at(x, y).0 == Material::AIR {
            let spray = |axis: u64| (scatter(x, y, axis) % 201) as f32 / 100.0 - 1.0;
            let velocity = velocity + Vec2::new(spray(0), spray(1)) * SPRAY;
            outcome = model.world.throw_grain(material, place, velocity).map_err(|error| error.to_string());
        }
    }
    outcome
}
