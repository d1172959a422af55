//! Plays the cave from its mouth to its heart, through the same controls as a player.

use bevy::prelude::*;
use sandcastle_bevy::prelude::*;

use super::hero::{Controls, Miner};
use super::props::{FERRY_ENDS, Ferry};

#[derive(Clone, Copy)]
enum Move {
    /// To a column, jumping at whatever is in the way, and over lava.
    Run(f32),
    Dig(f32),
    Dive(f32),
    /// To a column, in one leap after another.
    Leap(f32),
    /// For so many steps.
    Wait(u32),
    Bomb,
    /// Until the ferry is at this end.
    AwaitFerry(usize),
}

#[rustfmt::skip]
const ROUTE: &[Move] = {
    use Move::*;
    &[
        Run(545.0), Dig(720.0), Run(745.0), Bomb, Wait(110),
        Run(1470.0), Dive(1620.0), Run(2140.0), Wait(60),
        Dig(2092.0), Run(2150.0), Wait(360), Run(3070.0),
        Dig(3099.0), Run(3030.0), Wait(300), Run(3250.0), Leap(3350.0),
        Run(3580.0), AwaitFerry(0), Leap(3625.0), Wait(30), AwaitFerry(1), Leap(3800.0), Run(3950.0),
    ]
};

#[derive(Default)]
struct Progress {
    done: usize,
    /// Since the last move was done.
    steps: u32,
    /// 1 or -1: the way to the move's column when it began.
    way: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedPreUpdate, steer);
}

/// The roof falls differently with any change to the cave, and may leave puddles on its slabs.
fn is_hot_ahead(world: &engine::World, soles: engine::Vec2, way: f32) -> bool {
    let (x, y) = ((soles.x + 6.0 * way) as i32, soles.y as i32);
    let mut below = (y - 4..y + 24).map(|y| world.matter_at(x, y).0);
    let ground = below.find(|material| !matches!(material.kind(), engine::Kind::Air | engine::Kind::Gas));
    ground.is_some_and(|ground| world.materials().get(ground).hot)
}

fn steer(
    mut progress: Local<Progress>,
    mut controls: ResMut<Controls>,
    miner: Single<(&Transform, &CharacterState), With<Miner>>,
    ferry: Single<&Transform, With<Ferry>>,
    world: Res<Sandcastle>,
) {
    let (x, state) = (miner.0.translation.x, miner.1);
    let was_jumping = std::mem::take(&mut *controls).jump;
    let Some(&step) = ROUTE.get(progress.done) else { return };
    let is_done = match step {
        Move::Run(goal) | Move::Dig(goal) | Move::Dive(goal) | Move::Leap(goal) => {
            if progress.steps == 0 {
                progress.way = (goal - x).signum();
            }
            controls.stick = vec2(progress.way, if matches!(step, Move::Dive(_)) { -1.0 } else { 0.0 });
            controls.dig = matches!(step, Move::Dig(_));
            let is_barred = state.wall.is_some() || is_hot_ahead(&world, state.position, progress.way);
            let wants_up = matches!(step, Move::Leap(_)) || (matches!(step, Move::Run(_)) && is_barred);
            controls.jump = if was_jumping { state.velocity.y < 0.0 && state.floor.is_none() } else { wants_up };
            (goal - x) * progress.way <= 0.0
        }
        Move::Wait(steps) => progress.steps >= steps,
        Move::Bomb => {
            controls.bomb = true;
            true
        }
        Move::AwaitFerry(end) => (ferry.translation.x - FERRY_ENDS[end]).abs() < 4.0,
    };
    progress.steps += 1;
    if is_done {
        (progress.done, progress.steps) = (progress.done + 1, 0);
    }
}
