//! Arcs under gravity and wind.

use sandcastle_engine::{QueryFilter, Vec2, World};
use serde::{Deserialize, Serialize};

use crate::siege::rules::Tuning;

/// Degrees above level that an aimer tries, flattest first.
const ELEVATIONS: [f32; 12] = [10.0, 17.0, 24.0, 31.0, 38.0, 45.0, 50.0, 55.0, 60.0, 64.0, 68.0, 72.0];
/// An arc is tested as this many straight pieces.
const CHORDS: u32 = 16;
/// Pixels that an arc must keep clear below it: a little more than a shot's radius.
const CLEARANCE: f32 = 9.0;
/// An arc must get this many pixels nearer to the target than an earlier one to be preferred.
const AS_GOOD: f32 = 14.0;

/// Which of the arcs that reach a target to take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lob {
    #[default]
    Flat,
    High,
}

#[derive(Clone, Copy)]
pub struct Solution {
    /// As a [`Command::Fire`](super::Command::Fire) takes it.
    pub aim: Vec2,
    /// Where the shot first meets something, or else the target.
    pub stop: Vec2,
}

/// The acceleration of a shot.
pub fn pull(world: &World) -> Vec2 {
    Vec2::new(world.wind(), world.settings().gravity)
}

/// Of a shot at full power, which carries across any world.
pub fn top_speed(world: &World, tuning: &Tuning) -> f32 {
    let settings = world.settings();
    (settings.gravity.abs().max(40.0) * settings.width.max(320) as f32 * tuning.catapult.reach).sqrt()
}

pub fn velocity_of(aim: Vec2, world: &World, tuning: &Tuning) -> Vec2 {
    aim * (top_speed(world, tuning) / aim.length().max(1.0))
}

pub fn point_after(seconds: f32, from: Vec2, velocity: Vec2, pull: Vec2) -> Vec2 {
    from + velocity * seconds + pull * (0.5 * seconds * seconds)
}

/// The velocity that gets from one point to another in so many seconds.
pub fn launch(from: Vec2, to: Vec2, pull: Vec2, seconds: f32) -> Vec2 {
    (to - from) / seconds - pull * (0.5 * seconds)
}

/// The arc that gets nearest to a target before it meets anything. `None` if the target is out of range.
pub fn solve(world: &World, tuning: &Tuning, from: Vec2, to: Vec2, lob: Lob) -> Option<Solution> {
    let miss = |solution: &Solution| (solution.stop - to).length();
    let mut elevations = ELEVATIONS;
    if lob == Lob::High {
        elevations.reverse();
    }
    let mut best: Option<Solution> = None;
    for solution in elevations.into_iter().filter_map(|degrees| solve_at(world, tuning, from, to, degrees)) {
        if best.is_none_or(|best| miss(&solution) + AS_GOOD < miss(&best)) {
            best = Some(solution);
        }
        if miss(&solution) <= AS_GOOD {
            return Some(solution);
        }
    }
    best
}

/// The arc that would reach a target from so many degrees above level in still air, corrected for the wind.
pub fn solve_at(world: &World, tuning: &Tuning, from: Vec2, to: Vec2, degrees: f32) -> Option<Solution> {
    let (pull, top_speed, way) = (pull(world), top_speed(world, tuning), Vec2::new(1.0, 0.0).rotated(degrees));
    let drop = (to.x - from.x).abs() * way.y / way.x + (to.y - from.y);
    let seconds = (2.0 * drop / pull.y.max(1.0)).max(0.0).sqrt();
    let velocity = launch(from, to, pull, seconds);
    (seconds > 0.0 && velocity.length() <= top_speed)
        .then(|| Solution { aim: velocity / top_speed, stop: first_stop(world, from, velocity, seconds).unwrap_or(to) })
}

fn first_stop(world: &World, from: Vec2, velocity: Vec2, seconds: f32) -> Option<Vec2> {
    let point = |chord: u32| point_after(seconds * chord as f32 / CHORDS as f32, from, velocity, pull(world));
    (0..CHORDS).find_map(|chord| {
        let (start, end) = (point(chord), point(chord + 1));
        let aside = (end - start).normalized().perp() * CLEARANCE;
        let hits = [Vec2::ZERO, aside, -aside]
            .map(|offset| world.cast_ray(start + offset, end + offset, QueryFilter::default()));
        // Another shot in the air will be gone by then.
        let is_still = |id| world.body(id).is_some_and(|body| body.velocity().length() < 100.0);
        let hits = hits.into_iter().flatten().filter(|hit| hit.body.is_none_or(is_still));
        hits.map(|hit| hit.point).min_by(|a, b| (*a - start).length().total_cmp(&(*b - start).length()))
    })
}
