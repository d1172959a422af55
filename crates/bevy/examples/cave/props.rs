//! Starts the world, and puts its bodies in it: gems, crates, lanterns and the ferry.

use bevy::prelude::*;
use sandcastle_bevy::prelude::*;

use super::level::{self, LEDGES, passage};
use super::sprites::{self, picture};

/// The columns of the lanterns. The miner comes back at the last that he passed.
pub const CAMPS: [i32; 9] = [240, 740, 1300, 1850, 2185, 2620, 3010, 3545, 3830];
/// Beside one on each ledge.
#[rustfmt::skip]
const GEMS: [[i32; 2]; 16] = [
    [455, 428], [485, 432], [610, 356], [660, 424], [1020, 515], [1232, 680], [1440, 868], [1568, 905], [1660, 892],
    [1900, 752], [1960, 960], [2030, 930], [2375, 1020], [2950, 1424], [3220, 1376], [3685, 1586],
];
pub const ALL_GEMS: usize = GEMS.len() + LEDGES.len();
/// The columns between which the ferry's middle runs.
pub const FERRY_ENDS: [f32; 2] = [3622.0, 3750.0];
/// In pixels per second.
const FERRY_SPEED: f32 = 45.0;

/// Starts the game, or starts it again.
#[derive(Event)]
pub struct Start;

#[derive(Component)]
pub struct Gem;

/// The great gem at the end.
#[derive(Component)]
pub struct Heart;

#[derive(Component)]
pub struct Ferry;

/// It gives light of this colour and radius.
#[derive(Component)]
pub struct Shining(pub Color, pub f32);

#[derive(Resource)]
struct Untouched(engine::World);

pub fn plugin(app: &mut App) {
    app.insert_resource(Untouched(level::build().expect("the level is well formed")))
        .add_observer(start)
        .add_systems(PostStartup, |mut commands: Commands| commands.trigger(Start))
        .add_systems(FixedUpdate, steer_ferry);
}

/// A place in the level, as a `Transform`.
pub fn at(x: i32, y: i32) -> Transform {
    Transform::from_translation(to_bevy([x as f32, y as f32]).extend(0.0))
}

/// A new world takes the old one's entities with it, so there is nothing to clear away.
fn start(_: On<Start>, mut commands: Commands, untouched: Res<Untouched>) {
    commands.insert_resource(Sandcastle::new(untouched.0.clone()));
    let shape = |rows: &str, material: &str| BodyShape::from_picture(&picture(rows), material);
    let prize = |rows: &str| (shape(rows, "gold"), RigidBody::Fixed, Sensor);
    for [x, y] in LEDGES.iter().map(|&[x, y, _]| [x, y - 10]).chain(GEMS) {
        commands.spawn((Gem, prize(sprites::GEM), at(x, y), Shining(Color::srgb(1.0, 0.8, 0.2), 16.0)));
    }
    commands.spawn((Heart, prize(sprites::HEART), at(3945, 1636), Shining(Color::srgb(1.0, 0.3, 0.4), 70.0)));
    for [x, y] in
        [[282, 388], [800, 450], [816, 456], [1420, 806], [1720, 806], [2870, 1388], [2886, 1388], [2878, 1372]]
    {
        commands.spawn((shape(sprites::CRATE, "wood"), at(x, y)));
    }
    for x in CAMPS {
        let (ceiling, floor) = passage(x);
        let (place, hook) = (at(x, floor - 38), at(x + 3, ceiling - 2).translation.xy());
        let light = Shining(Color::srgb(1.0, 0.7, 0.3), 64.0);
        let lantern = commands.spawn((shape(sprites::LANTERN, "steel"), Undiggable, place, light)).id();
        commands.spawn(BodyJoint::rope(lantern, None, place.translation.xy() + 4.0 * Vec2::Y, hook));
    }
    let motion = (RigidBody::Kinematic, LinearVelocity(FERRY_SPEED * Vec2::X));
    commands.spawn((Ferry, shape(sprites::FERRY, "steel"), Undiggable, motion, at(FERRY_ENDS[0] as i32, 1623)));
}

fn steer_ferry(mut ferries: Query<(&Transform, &mut LinearVelocity), With<Ferry>>) {
    for (place, mut velocity) in &mut ferries {
        if place.translation.x < FERRY_ENDS[0] {
            velocity.x = FERRY_SPEED;
        } else if place.translation.x > FERRY_ENDS[1] {
            velocity.x = -FERRY_SPEED;
        }
    }
}
