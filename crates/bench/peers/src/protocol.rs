//! What the benchmarks send to a peer's process and get back, as JSON. Lengths are pixels, and y points down.

use serde::{Deserialize, Serialize};

pub type Point = [f32; 2];

/// In metres per second².
pub const GRAVITY: f32 = 10.0;
pub const FRICTION: f32 = 0.6;
/// Both peers are tuned for metres.
pub const PIXELS_PER_METRE: f32 = 20.0;

/// A scene inside four walls, at 60 steps a second and 4 substeps.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Trial {
    pub size: [u32; 2],
    pub is_weightless: bool,
    pub may_sleep: bool,
    /// For each column, the first row of ground that can be dug. Empty if there is none.
    pub hills: Vec<i32>,
    pub bodies: Vec<Piece>,
    pub hinges: Vec<Hinge>,
    pub craters: Vec<Crater>,
    pub steps: usize,
    pub threads: usize,
    /// Its bodies move only as far as contacts and joints give way.
    pub should_stand: bool,
}

/// A body.
#[derive(Clone, Serialize, Deserialize)]
pub struct Piece {
    pub shapes: Vec<Shape>,
    pub density: f32,
    pub velocity: Point,
    pub is_fixed: bool,
    /// It passes through other bodies.
    pub is_ghost: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Shape {
    /// Convex, with 3 to 8 corners.
    Polygon(Vec<Point>),
    Disc {
        centre: Point,
        radius: f32,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Hinge {
    /// Places in the list of bodies. With no second one it is fixed to the world.
    pub bodies: (usize, Option<usize>),
    pub at: Point,
    /// Of a motor that nothing can stall, in degrees per second.
    pub speed: Option<f32>,
}

impl Piece {
    pub fn new(shapes: Vec<Shape>) -> Self {
        Self { shapes, density: 1.0, velocity: [0.0; 2], is_fixed: false, is_ghost: false }
    }
}

impl Shape {
    pub fn rect(x: i32, y: i32, width: i32, height: i32) -> Self {
        let corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
        Self::Polygon(corners.map(|corner| corner.map(|part| part as f32)).to_vec())
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Crater {
    /// It is dug before this step, and timed with it.
    pub step: usize,
    pub centre: [i32; 2],
    pub radius: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub step_seconds: Vec<f64>,
    /// How far each body moved.
    pub shifts: Vec<Point>,
}

/// An engine with a trial's scene loaded.
pub trait Engine {
    fn dig(&mut self, crater: Crater);
    fn step(&mut self);
    /// Of each body's centre of mass.
    fn positions(&self) -> Vec<Point>;
}

impl Trial {
    /// Every engine is timed by this one loop.
    pub fn run(&self, engine: &mut impl Engine) -> Outcome {
        let (mut step_seconds, starts) = (Vec::with_capacity(self.steps), engine.positions());
        for step in 0..self.steps {
            let crater = self.craters.iter().find(|crater| crater.step == step);
            let start = std::time::Instant::now();
            if let Some(&crater) = crater {
                engine.dig(crater);
            }
            engine.step();
            step_seconds.push(start.elapsed().as_secs_f64());
        }
        let shifts =
            engine.positions().into_iter().zip(starts).map(|(end, start)| [end[0] - start[0], end[1] - start[1]]);
        Outcome { step_seconds, shifts: shifts.collect() }
    }
}
