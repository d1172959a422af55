//! What is only for the eye: the camera, the far walls, plants, light, and the miner's looks.

use std::f32::consts::PI;

use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use sandcastle_bevy::prelude::*;

use super::hero::{MIDDLE, Miner, SWING_STEPS};
use super::level::passage;
use super::noise::{dither, smooth, white};
use super::props::{Shining, at};
use super::sprites::{self, image, image_of};

/// The fewest rows of the world that the window shows. It is scaled by a whole number, and shows more to fill up.
const ROWS: u32 = 240;
/// The colour of the far walls, at columns between which it blends.
const HAZE: [(f32, Vec3); 8] = [
    (900.0, vec3(0.27, 0.42, 0.46)),
    (1400.0, vec3(0.17, 0.38, 0.58)),
    (1950.0, vec3(0.17, 0.34, 0.52)),
    (2300.0, vec3(0.56, 0.24, 0.2)),
    (2780.0, vec3(0.38, 0.25, 0.6)),
    (3180.0, vec3(0.56, 0.24, 0.2)),
    (3680.0, vec3(0.56, 0.22, 0.24)),
    (3920.0, vec3(0.46, 0.24, 0.6)),
];

#[derive(Component, Default)]
pub struct Follow {
    /// In cells.
    pub view: Vec2,
    focus: Option<Vec2>,
    shake: f32,
}

/// It moves by this share of the camera's motion.
#[derive(Component)]
struct FarWall(f32);

#[derive(Component)]
struct Figure;

#[derive(Component)]
struct Pick;

#[derive(Resource)]
struct Art {
    poses: [Handle<Image>; 6],
    pick: Handle<Image>,
    glow: Handle<Image>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (set_stage, plant))
        .add_observer(light_up)
        .add_observer(dress)
        .add_systems(Update, (shake, follow, slide_walls, animate).chain());
}

fn set_stage(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let camera = commands.spawn((Camera2d, Msaa::Off, Follow::default())).id();
    for (layer, share) in [0.15, 0.3, 0.55].into_iter().enumerate() {
        let wall = Sprite::from_image(images.add(far_wall(layer as i32)));
        commands.spawn((wall, FarWall(share), Transform::from_xyz(0.0, 0.0, layer as f32 - 50.0), ChildOf(camera)));
    }
    let glow = image_of(IVec2::splat(128), |x, y| {
        let light = (1.0 - ivec2(x, y).as_vec2().distance(Vec2::splat(63.5)) / 64.0).max(0.0);
        [255, 255, 255, (light.powi(3) * 70.0) as u8]
    });
    let poses = sprites::LEGS.map(|legs| images.add(image(&format!("{} {legs}", sprites::MINER))));
    commands.insert_resource(Art { poses, pick: images.add(image(sprites::PICK)), glow: images.add(glow) });
}

/// Pillars of rock in grey, to be tinted. The farthest layer is the haze behind them.
fn far_wall(layer: i32) -> Image {
    let wall = image_of(IVec2::splat(512), |x, y| {
        let (x, y) = (x + 170 * layer, y + 210 * layer);
        let mass = |x: i32| {
            let sway = x + 32 + (14.0 * smooth(x, y, 64) + 3.0 * smooth(x, y, 8)) as i32;
            0.8 * smooth(sway, 64 * layer, 32) + 0.6 * smooth(x, y, 128) + 0.15 * smooth(x, y, 16)
        };
        let grey = match layer {
            0 => 205.0 + 12.0 * (2.5 * mass(x) + dither(x, y)).floor(),
            _ if mass(x) < 0.12 * layer as f32 => return [0; 4],
            _ if mass(x + 509) < 0.12 * layer as f32 => 205.0 - 32.0 * layer as f32,
            _ => 186.0 - 34.0 * layer as f32 + 7.0 * (smooth(x, 3 * y, 16) + dither(x, y)).floor(),
        };
        [grey as u8, grey as u8, grey as u8, 255]
    });
    let mut sampler = ImageSamplerDescriptor::nearest();
    (sampler.address_mode_u, sampler.address_mode_v) = (ImageAddressMode::Repeat, ImageAddressMode::Repeat);
    Image { sampler: ImageSampler::Descriptor(sampler), ..wall }
}

fn plant(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let beds = [
        (sprites::FERN, [200..420, 720..880]),
        (sprites::MUSHROOMS, [1220..1900, 1900..2100]),
        (sprites::CINDERS, [2130..2620, 3340..3580]),
        (sprites::CRYSTALS, [2640..2890, 3810..4010]),
    ];
    for (rows, spans) in beds {
        let plant = images.add(image(rows));
        for x in spans.into_iter().flatten().step_by(9).filter(|&x| white(x, 5) < 0.4) {
            let [left, right] = [x - 4, x + 4].map(|x| passage(x).1);
            if (left - right).abs() < 5 {
                let sprite = Sprite { image: plant.clone(), flip_x: white(x, 6) < 0.5, ..default() };
                let mut place = at(x, left.max(right) + 1);
                place.translation.z = TERRAIN_Z - 1.0;
                commands.spawn((sprite, Anchor::BOTTOM_CENTER, place));
            }
        }
    }
}

fn light_up(added: On<Add, Shining>, mut commands: Commands, lights: Query<&Shining>, art: Res<Art>) -> Result {
    let &Shining(color, radius) = lights.get(added.entity)?;
    let glow = Sprite { image: art.glow.clone(), color, custom_size: Some(Vec2::splat(2.0 * radius)), ..default() };
    commands.spawn((glow, Transform::from_xyz(0.0, 0.0, -1.0), ChildOf(added.entity)));
    Ok(())
}

fn dress(added: On<Add, Miner>, mut commands: Commands, art: Res<Art>) {
    let lamp = (Shining(Color::srgb(1.0, 0.9, 0.6), 56.0), Transform::from_xyz(3.0, 4.0, 0.0), Visibility::default());
    let pick = (Pick, Sprite::from_image(art.pick.clone()), Anchor::CENTER_LEFT, Transform::from_xyz(0.0, -2.0, -0.5));
    let figure = (Figure, Sprite::default(), Transform::from_translation(MIDDLE.extend(2.0)));
    commands.spawn((figure, children![lamp, pick], ChildOf(added.entity)));
}

fn shake(mut events: MessageReader<WorldEvent>, mut camera: Single<&mut Follow>) {
    for message in events.read() {
        camera.shake = camera.shake.max(match message.event {
            engine::Event::Blast { .. } => 4.0,
            engine::Event::Creak { .. } => 1.5,
            engine::Event::Contact { impulse, .. } => (impulse / 60_000.0).min(6.0),
            _ => 0.0,
        });
    }
}

fn follow(
    time: Res<Time>,
    sandcastle: Res<Sandcastle>,
    window: Single<&Window>,
    miner: Single<(&Transform, &LinearVelocity), (With<Miner>, Without<Follow>)>,
    camera: Single<(&mut Transform, &mut Projection, &mut Follow)>,
) {
    let (mut place, mut projection, mut follow) = camera.into_inner();
    let zoom = (window.physical_height() / ROWS).max(1) as f32;
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = window.scale_factor() / zoom;
    }
    follow.view = window.physical_size().as_vec2() / zoom;
    let goal = miner.0.translation.xy() + vec2(0.0, 20.0) + miner.1.0.min(vec2(f32::MAX, 0.0)) * vec2(0.45, 0.25);
    let mut focus = follow.focus.filter(|focus| focus.distance(goal) < follow.view.x).unwrap_or(goal);
    focus.smooth_nudge(&goal, 4.0, time.delta_secs());
    follow.focus = Some(focus);
    follow.shake.smooth_nudge(&0.0, 5.0, time.delta_secs());
    let tremor = follow.shake * Vec2::from_angle(time.elapsed_secs() * 70.0);
    let x = focus.x.min(sandcastle.settings().width as f32 - follow.view.x / 2.0).max(follow.view.x / 2.0);
    place.translation = (((vec2(x, focus.y) + tremor) * zoom).round() / zoom).extend(0.0);
}

fn slide_walls(camera: Single<(&Transform, &Follow)>, mut walls: Query<(&FarWall, &mut Sprite)>) {
    let (middle, view) = (camera.0.translation.xy(), camera.1.view);
    let next = HAZE.partition_point(|haze| haze.0 < middle.x).clamp(1, HAZE.len() - 1);
    let ((left, from), (right, to)) = (HAZE[next - 1], HAZE[next]);
    let haze = from.lerp(to, ((middle.x - left) / (right - left)).clamp(0.0, 1.0));
    for (wall, mut sprite) in &mut walls {
        sprite.rect = Some(Rect::from_center_size(middle * vec2(wall.0, -wall.0), view + 2.0));
        sprite.color = Color::srgb_from_array(haze.to_array());
    }
}

fn animate(
    time: Res<Time>,
    art: Res<Art>,
    miner: Single<(&Miner, &CharacterState, &LinearVelocity)>,
    mut figure: Single<(&mut Sprite, &mut Transform), With<Figure>>,
    mut pick: Single<&mut Transform, (With<Pick>, Without<Figure>)>,
) {
    let (miner, state, velocity) = *miner;
    let is_swimming = state.submerged > 0.6 && state.floor.is_none();
    let pose = match state.floor {
        None if !is_swimming => 5,
        Some(_) if velocity.x.abs() < 10.0 => 0,
        _ => 1 + (time.elapsed_secs() * if is_swimming { 6.0 } else { 13.0 }) as usize % 4,
    };
    figure.0.image = art.poses[pose].clone();
    figure.0.color = if miner.mishap > 0 { Color::srgb(1.0, 0.3, 0.2) } else { Color::WHITE };
    figure.1.scale.x = if miner.faces_left { -1.0 } else { 1.0 };
    figure.1.rotation = Quat::from_rotation_z(if is_swimming { -velocity.x / 90.0 } else { 0.0 });
    // At rest the pick lies on his shoulder.
    let aim = vec2(miner.aim.x.abs(), miner.aim.y).to_angle();
    let angle =
        if miner.swing == 0 { 0.8 * PI } else { aim - 0.6 + 2.4 * (miner.swing as f32 / SWING_STEPS as f32).powi(3) };
    pick.rotation = Quat::from_rotation_z(angle);
}
