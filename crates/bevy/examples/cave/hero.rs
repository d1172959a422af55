//! The miner: how he runs, swims, digs, throws bombs and comes to grief. Speeds are in pixels per second.

use bevy::prelude::*;
use sandcastle_bevy::prelude::*;

use super::level::passage;
use super::props::{CAMPS, Gem, Heart, Shining, Start, at};
use super::sprites;

const RUN_SPEED: f32 = 100.0;
const SWIM_SPEED: f32 = 85.0;
const JUMP_SPEED: f32 = 180.0;
const FALL_SPEED: f32 = 330.0;
/// A jump still counts so many steps after he has left the ground, or before he lands.
const GRACE_STEPS: u32 = 6;
pub const SWING_STEPS: u32 = 12;
pub const BREATH_STEPS: u32 = 600;
const RELOAD_STEPS: u32 = 45;
const FUSE_STEPS: u32 = 90;
/// Steps from a mishap until he is back at a lantern.
pub const MISHAP_STEPS: u32 = 50;
/// From his soles to the middle of his body.
pub const MIDDLE: Vec2 = vec2(0.0, 8.0);

/// What the player holds.
#[derive(Resource, Clone, Copy, Default)]
pub struct Controls {
    pub stick: Vec2,
    pub jump: bool,
    pub dig: bool,
    pub bomb: bool,
}

#[derive(Component, Default)]
pub struct Miner {
    pub faces_left: bool,
    pub aim: Vec2,
    pub gems: usize,
    pub mishaps: u32,
    /// The step at which he reached the heart.
    pub won_at: Option<u64>,
    /// Steps that are left of each.
    pub swing: u32,
    pub mishap: u32,
    /// Steps for which he has been without air.
    pub stifled: u32,
    camp: usize,
    reload: u32,
    footing: u32,
    jump_held: u32,
}

/// Steps until it goes off.
#[derive(Component)]
struct Fuse(u32);

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .add_observer(start)
        .add_systems(FixedUpdate, (run_and_swim, dig, throw_bombs, burn_fuses, collect, suffer).chain());
}

pub fn keyboard(app: &mut App) {
    app.add_systems(RunFixedMainLoop, read_keys.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
}

fn read_keys(mut commands: Commands, keys: Res<ButtonInput<KeyCode>>, mut controls: ResMut<Controls>) {
    use KeyCode::*;
    let is_on = |either: [KeyCode; 2]| keys.any_pressed(either) || keys.any_just_pressed(either);
    let axis = |less, more| f32::from(is_on(more)) - f32::from(is_on(less));
    let stick = vec2(axis([ArrowLeft, KeyA], [ArrowRight, KeyD]), axis([ArrowDown, KeyS], [ArrowUp, KeyW]));
    *controls = Controls { stick, jump: is_on([Space, KeyZ]), dig: is_on([KeyX, KeyJ]), bomb: is_on([KeyC, KeyK]) };
    if keys.just_pressed(KeyR) {
        commands.trigger(Start);
    }
}

fn camp(index: usize) -> Transform {
    at(CAMPS[index], passage(CAMPS[index]).1 - 4)
}

fn start(_: On<Start>, mut commands: Commands, old: Query<Entity, With<Miner>>) {
    old.iter().for_each(|miner| commands.entity(miner).despawn());
    commands.spawn((Miner::default(), CharacterController(Character::new(8, 15)), camp(0), Visibility::default()));
}

fn run_and_swim(controls: Res<Controls>, miner: Single<(&mut Miner, &CharacterState, &mut LinearVelocity)>) {
    let (mut miner, state, mut velocity) = miner.into_inner();
    let Controls { stick, jump, .. } = if miner.mishap == 0 { *controls } else { default() };
    let approach = |speed: &mut f32, goal: f32, most: f32| *speed += (goal - *speed).clamp(-most, most);
    let is_swimming = state.submerged > 0.6;
    approach(
        &mut velocity.x,
        stick.x * if is_swimming { SWIM_SPEED } else { RUN_SPEED },
        if is_swimming { 9.0 } else { 14.0 },
    );
    if is_swimming && (stick.y != 0.0 || jump) {
        approach(&mut velocity.y, if jump { 1.0 } else { stick.y } * SWIM_SPEED, 12.0);
    }
    let can_leap = state.floor.is_some() || (is_swimming && state.submerged < 1.0);
    miner.footing = if can_leap { GRACE_STEPS } else { miner.footing.saturating_sub(1) };
    miner.jump_held = if jump { miner.jump_held + 1 } else { 0 };
    if miner.footing > 0 && jump && (miner.jump_held <= GRACE_STEPS || is_swimming) {
        (velocity.y, miner.footing, miner.jump_held) = (JUMP_SPEED, 0, GRACE_STEPS);
    }
    // Letting go cuts a jump short.
    if !jump && !is_swimming && velocity.y > 0.0 {
        velocity.y *= 0.88;
    }
    velocity.y = velocity.y.max(-FALL_SPEED);
    miner.faces_left = if stick.x == 0.0 { miner.faces_left } else { stick.x < 0.0 };
    miner.aim = stick.normalize_or(if miner.faces_left { Vec2::NEG_X } else { Vec2::X });
}

fn dig(mut sandcastle: ResMut<Sandcastle>, controls: Res<Controls>, miner: Single<(&mut Miner, &Transform)>) -> Result {
    let (mut miner, place) = miner.into_inner();
    miner.swing = miner.swing.saturating_sub(1);
    if controls.dig && miner.swing == 0 && miner.mishap == 0 {
        miner.swing = SWING_STEPS;
    }
    if miner.swing != SWING_STEPS - 3 {
        return Ok(());
    }
    let (middle, aim) = (to_engine(place.translation.xy() + vec2(0.0, 11.0)), to_engine(miner.aim));
    // A cut to the side has a square foot, or he would walk up its curve and the tunnel would climb.
    let profile = [[0.0, 11.0], [17.0, 11.0], [20.0, 1.0], [17.0, -8.0], [9.0, -12.0], [0.0, -10.0]];
    let level = Area::polygon(profile.map(|[ahead, down]| middle + engine::Vec2::new(ahead * aim.x, down)));
    let cut = if aim.y == 0.0 { level } else { Area::line(middle, middle + aim * 9.0, 11) };
    let chips = [("clay", "dirt"), ("wood", "sawdust"), ("pumice", "gravel"), ("sand", "sand")];
    let mut has_struck = false;
    for (solid, chip) in chips {
        let struck = sandcastle.count(&cut, sandcastle.material(solid)?);
        let chip = sandcastle.material(chip)?;
        has_struck |= struck > 0;
        for index in 0..struck.min(6) {
            let velocity = (aim * -70.0 + to_engine(vec2(0.0, 60.0))).rotated(14.0 * index as f32 - 35.0);
            sandcastle.throw_grain(chip, middle + aim * 8.0, velocity)?;
        }
    }
    // Digging removes water too, so a swing at nothing does not.
    if has_struck {
        sandcastle.dig(cut)?;
    }
    Ok(())
}

fn throw_bombs(
    mut commands: Commands,
    controls: Res<Controls>,
    miner: Single<(&mut Miner, &Transform, &LinearVelocity)>,
) {
    let (mut miner, place, velocity) = miner.into_inner();
    miner.reload = miner.reload.saturating_sub(1);
    if controls.bomb && miner.reload == 0 && miner.mishap == 0 {
        miner.reload = RELOAD_STEPS;
        commands.spawn((
            BodyShape::from_picture(&sprites::picture(sprites::BOMB), "steel").density(2.0).restitution(0.3),
            Transform::from_translation(place.translation + (MIDDLE + 9.0 * miner.aim).extend(0.0)),
            LinearVelocity(velocity.0 / 2.0 + 130.0 * miner.aim + vec2(0.0, 80.0)),
            Fuse(FUSE_STEPS),
            Shining(Color::srgb(1.0, 0.4, 0.2), 20.0),
        ));
    }
}

fn burn_fuses(
    mut commands: Commands,
    mut sandcastle: ResMut<Sandcastle>,
    mut bombs: Query<(Entity, &Transform, &mut Fuse)>,
    mut miner: Single<(&Transform, &mut LinearVelocity), With<Miner>>,
) -> Result {
    for (bomb, place, mut fuse) in &mut bombs {
        fuse.0 -= 1;
        if fuse.0 == 0 {
            commands.entity(bomb).despawn();
            let (centre, fire) = (place.translation.xy(), sandcastle.material("fire")?);
            sandcastle.blast(to_engine(centre), 26.0)?;
            for spark in 0..90 {
                let velocity = engine::Vec2::new(40.0 + 2.0 * spark as f32, 0.0).rotated(137.5 * spark as f32);
                sandcastle.throw_grain(fire, to_engine(centre), velocity)?;
            }
            let away = miner.0.translation.xy() + MIDDLE - centre;
            miner.1.0 += away.normalize_or_zero() * 6.0 * (50.0 - away.length()).max(0.0);
        }
    }
    Ok(())
}

fn collect(
    mut commands: Commands,
    sandcastle: Res<Sandcastle>,
    miner: Single<(&mut Miner, &CharacterState)>,
    prizes: Query<Has<Heart>, Or<(With<Gem>, With<Heart>)>>,
) {
    let (mut miner, state) = miner.into_inner();
    for prize in state.sensors.iter().filter_map(|&sensor| sandcastle.entity(sensor)) {
        match prizes.get(prize) {
            Ok(true) => miner.won_at = Some(sandcastle.steps()),
            Ok(false) => miner.gems += 1,
            Err(_) => continue,
        }
        commands.entity(prize).despawn();
    }
}

fn suffer(
    sandcastle: Res<Sandcastle>,
    miner: Single<(&mut Miner, &CharacterState, &mut Transform, &mut LinearVelocity)>,
) {
    let (mut miner, state, mut place, mut velocity) = miner.into_inner();
    if miner.mishap > 0 {
        miner.mishap -= 1;
        // He is moved while the screen is dark.
        if miner.mishap == MISHAP_STEPS / 2 {
            (*place, velocity.0, miner.stifled) = (camp(miner.camp), Vec2::ZERO, 0);
        }
        return;
    }
    miner.stifled =
        if state.submerged + state.buried > 0.97 { miner.stifled + 1 } else { miner.stifled.saturating_sub(6) };
    let is_burning =
        state.submerged > 0.15 && state.liquid.is_some_and(|liquid| sandcastle.materials().get(liquid).hot);
    if is_burning || state.is_stuck || miner.stifled >= BREATH_STEPS {
        (miner.mishap, miner.mishaps) = (MISHAP_STEPS, miner.mishaps + 1);
    }
    let is_here = |&x: &i32| camp_distance(x, place.translation.xy()) < 40.0;
    miner.camp = CAMPS.iter().position(is_here).unwrap_or(miner.camp);
}

fn camp_distance(x: i32, from: Vec2) -> f32 {
    at(x, passage(x).1).translation.xy().distance(from)
}
