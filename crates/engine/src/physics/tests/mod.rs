//! The physics on its own, over a plain bitmap of ground.

mod bounces;
mod contacts;
mod determinism;
mod ground;
mod joints;
mod loose_matter;
mod machines;
mod records;
mod sleep;
mod stacks;
mod stiffness;
mod sweeps;
mod wheels;

use std::ops::{Deref, DerefMut};

use xxhash_rust::xxh3::Xxh3;

use super::*;
use crate::base::math::{Pose, Rect, Rot, Vec2};
use crate::base::random::Random;
use crate::base::settings::{Settings, Simd};
use crate::base::workers::Workers;
use crate::shape::Hull;

const BOX: i32 = 16;
const GRAVITY: f32 = 160.0;
const STEEL: f32 = 7.8;

#[derive(Clone)]
struct GroundCells {
    bounds: Rect,
    solid: Vec<bool>,
}

impl Ground for GroundCells {
    fn is_solid(&self, x: i32, y: i32) -> bool {
        self.bounds.contains(x, y) && self.solid[(y * self.bounds.right + x) as usize]
    }

    fn solid_bits(&self, x: i32, y: i32) -> u64 {
        (0..64).map(|bit| u64::from(self.is_solid(x + bit, y)) << bit).sum()
    }

    fn surface(&self, _x: i32, _y: i32) -> Surface {
        Surface::WALL
    }
}

#[derive(Clone)]
struct Rig {
    physics: Physics,
    cells: GroundCells,
    simd: Simd,
    workers: Workers,
}

impl Deref for Rig {
    type Target = Physics;
    fn deref(&self) -> &Physics {
        &self.physics
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Physics {
        &mut self.physics
    }
}

impl Rig {
    fn with(settings: Settings) -> Self {
        let bounds = Rect::new(0, 0, settings.width as i32, settings.height as i32);
        let cells = GroundCells { bounds, solid: vec![false; (settings.width * settings.height) as usize] };
        Self { physics: Physics::new(&settings), cells, simd: Simd::Auto, workers: Workers::new(1) }
    }

    fn new(width: i32, height: i32) -> Self {
        Self::with(Settings::new(width as u32, height as u32))
    }

    fn sleepless(width: i32, height: i32) -> Self {
        Self::with(Settings { sleep: false, ..Settings::new(width as u32, height as u32) })
    }

    fn weightless(width: i32, height: i32) -> Self {
        Self::with(Settings { gravity: 0.0, ..Settings::new(width as u32, height as u32) })
    }

    fn floor(mut self, top: i32) -> Self {
        self.paint(Rect { top, ..self.cells.bounds }, |_, _| true);
        self
    }

    fn paint(&mut self, rect: Rect, mut is_solid: impl FnMut(i32, i32) -> bool) {
        for (x, y) in rect.intersection(self.cells.bounds).cells() {
            self.cells.solid[(y * self.cells.bounds.right + x) as usize] = is_solid(x, y);
        }
        self.physics.ground_changed(rect);
    }

    fn run(&mut self, steps: u32) {
        for _ in 0..steps {
            self.physics.step(&self.cells, self.simd, &mut self.workers);
        }
    }

    /// Where a body is after each of the next steps.
    fn track(&mut self, id: BodyId, steps: u32) -> Vec<Vec2> {
        let next = |_| {
            self.run(1);
            self.position(id)
        };
        (0..steps).map(next).collect()
    }

    fn position(&self, id: BodyId) -> Vec2 {
        self.pose(id).position
    }

    fn mass(&self, id: BodyId) -> f32 {
        self.bodies.states[id.index()].mass
    }

    fn inertia(&self, id: BodyId) -> f32 {
        self.bodies.states[id.index()].inertia
    }

    fn degrees(&self, id: BodyId) -> f32 {
        self.pose(id).rotation.degrees()
    }

    fn fastest(&self, ids: &[BodyId]) -> f32 {
        ids.iter().map(|&id| self.velocity(id).length()).fold(0.0, f32::max)
    }

    fn set_motor(&mut self, id: JointId, speed: f32, max_force: f32) -> Result<(), crate::Error> {
        self.edit_joint(id, |joint| joint.motor = Some(JointMotor { speed, max_force }))
    }

    fn join(&mut self, joint: Joint) -> JointId {
        self.add_joint(&joint).unwrap()
    }

    fn read(&self, id: JointId) -> JointState {
        self.joint(id).unwrap()
    }

    /// Of motion and of height above row 0.
    fn energy(&self, ids: &[BodyId], gravity: f32) -> f32 {
        let of = |&id: &BodyId| {
            let (velocity, spin) = (self.velocity(id), self.spin(id));
            self.mass(id) * (velocity.dot(velocity) / 2.0 - gravity * self.position(id).y)
                + self.inertia(id) * spin * spin / 2.0
        };
        ids.iter().map(of).sum()
    }

    fn hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        self.hash_into(&mut hasher);
        hasher.digest()
    }
}

/// A steel body of the pixels in `rect` that are set, counted from its corner.
fn shape(rect: Rect, is_set: impl Fn(i32, i32) -> bool) -> BodyDef {
    let local = Rect::new(0, 0, rect.width(), rect.height());
    let pixels: Vec<Vec2> = local.cells().filter(|&(x, y)| is_set(x, y)).map(|(x, y)| Vec2::centre_of(x, y)).collect();
    let centre = pixels.iter().fold(Vec2::ZERO, |sum, &pixel| sum + pixel) / pixels.len() as f32;
    let inertia: f32 = pixels.iter().map(|&pixel| (pixel - centre).dot(pixel - centre) + 1.0 / 6.0).sum();
    let hull = Hull::new(&crate::shape::Mask::of(local.right, local.bottom, is_set), centre);
    BodyDef {
        solid: Solid { hull, mass: STEEL * pixels.len() as f32, inertia: STEEL * inertia, surface: Surface::WALL },
        pose: Pose { position: Vec2::new(rect.left as f32, rect.top as f32) + centre, rotation: Rot::IDENTITY },
        velocity: Vec2::ZERO,
        spin: 0.0,
        motion: Motion::Dynamic,
        layers: Layers::default(),
        surface_speed: 0.0,
    }
}

fn block(x: i32, y: i32, width: i32, height: i32) -> BodyDef {
    shape(Rect::new(x, y, width, height), |_, _| true)
}

fn disc(x: i32, y: i32, radius: i32) -> BodyDef {
    let is_inside = |x, y| Vec2::centre_of(x - radius, y - radius).length() <= radius as f32;
    shape(Rect::new(x - radius, y - radius, 2 * radius, 2 * radius), is_inside)
}

/// A shard, a stone, an angle or a splinter, up to `BOX` across.
fn rubble(random: &mut Random, x: i32, y: i32) -> BodyDef {
    let (width, height) = (6 + random.below(10) as i32, 6 + random.below(10) as i32);
    let rect = Rect::new(x, y, width, height);
    let def = match random.below(5) {
        0 => shape(rect, |x, y| x * height <= y * width),
        1 => disc(x + 8, y + 8, width / 2),
        2 => shape(rect, |x, y| x < 3 || y < 3),
        3 => block(x, y, BOX - 1, 1 + height % 3),
        _ => block(x, y, width, height),
    };
    def.turned(random.between(0.0, 360.0)).density(random.between(0.5, 2.5))
}

/// Rubble above a bowl with a rough floor.
fn heap(seed: u64, count: i32) -> (Rig, Vec<BodyId>) {
    let (mut rig, mut random) = (Rig::new(240, 140 + 2 * count), Random::at(seed, 0, 0, 0));
    let bottom = rig.cells.bounds.bottom;
    let level = |x: i32| bottom - 12 - (x - 120) * (x - 120) / 300 - (x * 7 + seed as i32) % 23 / 8;
    rig.paint(rig.cells.bounds, |x, y| y >= level(x));
    let ids = (0..count).map(|i| rig.add(rubble(&mut random, 10 + i % 10 * 22, 10 + i / 10 * 20))).collect();
    (rig, ids)
}

impl BodyDef {
    fn density(mut self, density: f32) -> Self {
        self.solid.mass *= density / STEEL;
        self.solid.inertia *= density / STEEL;
        self
    }

    fn turned(mut self, degrees: f32) -> Self {
        self.pose.rotation = Rot::from_degrees(degrees);
        self
    }

    fn moving(self, x: f32, y: f32) -> Self {
        Self { velocity: Vec2::new(x, y), ..self }
    }

    fn spinning(self, degrees: f32) -> Self {
        Self { spin: degrees.to_radians(), ..self }
    }

    fn surface(mut self, friction: f32, restitution: f32) -> Self {
        self.solid.surface = Surface { friction, restitution };
        self
    }

    fn motion(self, motion: Motion) -> Self {
        Self { motion, ..self }
    }
}

/// Runs every case before it fails, so that one run shows how far a fault reaches.
#[track_caller]
fn assert_all_within<T: std::fmt::Debug + Copy>(
    range: std::ops::Range<f32>,
    cases: impl IntoIterator<Item = T>,
    measure: impl Fn(T) -> f32,
) {
    let results: Vec<(T, f32)> = cases.into_iter().map(|case| (case, measure(case))).collect();
    println!("{results:?}");
    assert!(results.iter().all(|(_, value)| range.contains(value)), "not all are within {range:?}");
}

#[track_caller]
fn assert_near(value: f32, wanted: f32, tolerance: f32) {
    assert!((value - wanted).abs() <= tolerance, "{value} is not within {tolerance} of {wanted}");
}
