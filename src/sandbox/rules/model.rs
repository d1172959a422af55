//! All that is simulated in the sandbox: a world, and the siege's pieces in it.

use sandcastle_engine::{Area, Body, BodyId, Error, Kind, Material, Phase, Vec2, World};

use super::Sketch;
use crate::siege::kit::{LevelRules, Pieces, Tuning};

/// How far from a body a click may be and still mean it, in pixels. A finger is not exact.
const REACH: u8 = 5;
pub(super) const NO_ROOM: &str = "There is no room for it there";

/// In the history, it has a checkpoint for its world.
#[derive(Clone)]
pub struct Model<W = World> {
    pub world: W,
    pub pieces: Pieces,
    /// Off at first, or catapults would wreck a level while it was being built.
    pub fires_at_will: bool,
    /// Those of the level that it began as, or that the user has set.
    pub rules: Option<LevelRules>,
}

impl<W> Model<W> {
    pub(super) fn with_world<Other>(&self, world: Other) -> Model<Other> {
        Model { world, pieces: self.pieces.clone(), fires_at_will: self.fires_at_will, rules: self.rules.clone() }
    }
}

impl Model {
    pub fn step(&mut self, tuning: &Tuning, ended: impl FnMut(Phase)) {
        if self.fires_at_will {
            self.pieces.fire_at_will(&mut self.world, tuning);
        }
        self.world.step_timed(ended);
        self.pieces.step(&mut self.world, tuning);
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.world.settings().width as f32, self.world.settings().height as f32)
    }

    pub(super) fn contains(&self, point: Vec2) -> bool {
        (0.0..self.size().x).contains(&point.x) && (0.0..self.size().y).contains(&point.y)
    }

    /// Makes a body of the part of a sketch that is in the world and in nothing solid, but for the bodies that it may
    /// overlap.
    pub(super) fn add_body(
        &mut self,
        sketch: &Sketch,
        material: &str,
        velocity: Vec2,
        may_overlap: impl Fn(BodyId) -> bool,
    ) -> Result<BodyId, String> {
        let material = self.world.material(material).map_err(|error| error.to_string())?;
        let (min, max) = sketch.bounds();
        let is_taken = |x: i32, y: i32| {
            let is_in_a_body = self.world.matter_at(x, y).1.is_some_and(|body| !may_overlap(body));
            is_in_a_body || is_solid(self.world.cell(x, y)) || !self.contains(Vec2::new(x as f32, y as f32))
        };
        let mut parts = sketch.areas().into_iter();
        let first = Body::new(parts.next().ok_or(NO_ROOM)?, material);
        let body =
            parts.fold(first, |body, area| body.with(area, material)).with(mask(min, max, is_taken), Material::AIR);
        match self.world.spawn(body.velocity(velocity.x, velocity.y)) {
            Ok(id) => Ok(id),
            Err(Error::Invalid { what: "area", .. }) => Err(NO_ROOM.to_owned()),
            Err(error) => Err(error.to_string()),
        }
    }

    /// Where a piece that is put at a point stands: on what is below it, or on top of what it is in.
    pub fn footing(&self, at: Vec2) -> Vec2 {
        let ((x, y), height) = (at.cell(), self.size().y as i32);
        let bears = |y: &i32| matches!(self.world.matter_at(x, *y).0.kind(), Kind::Solid | Kind::Powder);
        let row = match bears(&y) {
            true => (0..y).rev().find(|y| !bears(y)).map_or(y, |free| free + 1),
            false => (y.max(0)..height).find(bears).unwrap_or(height),
        };
        Vec2::new(x as f32 + 0.5, row as f32)
    }
}

/// The cells between two corners that pass a test.
pub(super) fn mask(min: Vec2, max: Vec2, mut passes: impl FnMut(i32, i32) -> bool) -> Area {
    let ((left, top), (right, bottom)) = (min.cell(), max.cell());
    let cells = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
    Area::mask(left, top, (right - left + 1) as usize, cells.map(|(x, y)| passes(x, y)).collect())
}

/// The bodies at a point or within reach of it, nearest first.
pub(super) fn bodies_near(world: &World, at: Vec2) -> Vec<BodyId> {
    let mut found = Vec::new();
    for radius in 1..=REACH {
        let mut ring = world.bodies_in(&Area::disc(at.x, at.y, radius));
        ring.retain(|id| !found.contains(id));
        found.append(&mut ring);
    }
    found
}

pub(super) fn is_solid(material: Material) -> bool {
    material.kind() == Kind::Solid
}
