//! How the pieces stand on, ride and fall through a world that they are no part of.

use sandcastle_engine::{BodyRef, Edges, Kind, Material, Vec2, World};

use crate::siege::rules::STEP_SECONDS;

/// Pixels per second. It bounds the cells that a piece crosses in a step.
const TOP_SPEED: f32 = 480.0;
/// Pixels per second at which a piece sinks in a liquid.
const SINKING_SPEED: f32 = 36.0;
/// A piece on the ground follows it down a step of this many pixels without falling.
const STEP_DOWN: i32 = 3;
/// Pixels per second that a floor can add to a piece's speed in a step. A chip that flies under his feet takes no rider.
const GRIP: f32 = 8.0;

/// What is at one cell.
#[derive(Clone, Copy)]
pub struct Touch<'a> {
    pub material: Material,
    pub body: Option<BodyRef<'a>>,
    /// Solid, powder, or a wall of the world.
    pub is_firm: bool,
}

impl<'a> Touch<'a> {
    pub fn at(world: &'a World, x: i32, y: i32) -> Self {
        let settings = world.settings();
        let is_beyond = x < 0 || x >= settings.width as i32 || y >= settings.height as i32;
        let (material, body) = if is_beyond || y < 0 { (Material::AIR, None) } else { world.matter_at(x, y) };
        let is_firm =
            matches!(material.kind(), Kind::Solid | Kind::Powder) || (is_beyond && settings.edges != Edges::Open);
        Self { material, body: body.and_then(|id| world.body(id)), is_firm }
    }

    pub fn of(world: &'a World, point: Vec2) -> Self {
        let (x, y) = point.cell();
        Self::at(world, x, y)
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.material.kind() == kind
    }

    /// How the matter here moves.
    pub fn velocity(&self, point: Vec2) -> Vec2 {
        self.body.map_or(Vec2::ZERO, |body| {
            let arm = point - body.position();
            body.velocity() + Vec2::new(-arm.y, arm.x) * body.spin().to_radians()
        })
    }
}

/// Moves feet for one step: with what they stand on, or else through the air. Gives what they then stand on.
/// Feet at `y` stand on the row `y`, and bear on the columns `spread` to either side too.
pub fn settle<'a>(world: &'a World, feet: &mut Vec2, velocity: &mut Vec2, spread: i32) -> Option<Touch<'a>> {
    if is_lost(world, *feet) {
        return None;
    }
    let (x, y) = feet.cell();
    let floor_in = |y: i32| [0, -spread, spread].into_iter().map(|dx| Touch::at(world, x + dx, y)).find(|t| t.is_firm);
    let is_wet = Touch::at(world, x, y - 6).is(Kind::Liquid);
    let fall = (velocity.y + world.settings().gravity * STEP_SECONDS)
        .clamp(-TOP_SPEED, if is_wet { SINKING_SPEED } else { TOP_SPEED });
    let next_y = feet.y + fall * STEP_SECONDS;
    let lowest = (next_y.floor() as i32).max(if velocity.y == 0.0 { y + STEP_DOWN } else { y });
    let floor = (y..=lowest).filter(|_| fall >= 0.0).find_map(|y| Some((y, floor_in(y)?)));
    match floor {
        Some((y, floor)) => {
            let carried = floor.velocity(*feet).x.max(velocity.x.min(0.0) - GRIP).min(velocity.x.max(0.0) + GRIP);
            (feet.y, *velocity) = (y as f32, Vec2::new(carried, 0.0));
        }
        None if fall < 0.0 && Touch::at(world, x, y - 12).is_firm => velocity.y = 0.01,
        None => (feet.y, velocity.y) = (next_y, fall),
    }
    let next_x = feet.x + velocity.x.clamp(-TOP_SPEED, TOP_SPEED) * STEP_SECONDS;
    if velocity.x != 0.0 && !Touch::of(world, Vec2::new(next_x, feet.y - 3.0)).is_firm {
        feet.x = next_x;
    }
    floor.map(|(_, floor)| floor)
}

/// Whether a piece has fallen out of an open world, or been carried far off by a reversed gravity.
pub fn is_lost(world: &World, point: Vec2) -> bool {
    const MARGIN: f32 = 32.0;
    const SKY: f32 = 4096.0;
    let (width, height) = (world.settings().width as f32, world.settings().height as f32);
    !((-MARGIN..width + MARGIN).contains(&point.x) && (-SKY..height + MARGIN).contains(&point.y))
}
