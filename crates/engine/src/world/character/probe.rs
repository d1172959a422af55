//! What is in a character's way, wherever its box may be.
//!
//! A box moves a cell at a time, and only the cells that it would newly cover can stop it. So it cannot pass through
//! anything, and what has fallen into it does not hold it.

use super::definition::{Character, CharacterHit};
use crate::base::math::{Rect, Rot, STEP_SECONDS, Vec2};
use crate::sim::Placement;
use crate::world::casts::{NearBody, Obstacles};
use crate::{BodyId, Edges, Kind, Material, Motion, World};

/// Powder bears a character unless there is a gap this near below it, which means that it is falling.
const FALLING_ROWS: i32 = 24;
/// A character rides with a body that is under at most this many rows of powder.
const CARGO_ROWS: i32 = 64;
/// A slope is judged over at least this many columns, or every step of its pixels would be a cliff.
const SHORTEST_RUN: i32 = 3;
/// And over this many both ways before it sheds a character, who would otherwise bob up and down at its foot.
const SLIDING_RUN: i32 = 6;
/// It is judged over at most this many, and two more for each row of the step height.
const LONGEST_RUN: i32 = 8;

/// One cell along an axis.
pub(super) type Way = (i32, i32);
pub(super) const UP: Way = (0, -1);
pub(super) const DOWN: Way = (0, 1);

pub(super) fn shifted(cells: Rect, (dx, dy): Way) -> Rect {
    Rect::new(cells.left + dx, cells.top + dy, cells.width(), cells.height())
}

/// Which obstacles count. Powder and slight loose bodies are *soft*: they bear and block a character, but never displace it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counting {
    All,
    Soft,
    Hard,
    HardBut(Option<BodyId>),
}

pub(super) struct Probe<'a> {
    obstacles: Obstacles<'a>,
    character: &'a Character,
    max_slope: Rot,
    /// The loose bodies that it is stuck in, and may walk out of.
    pub passable: Vec<BodyId>,
}

impl<'a> Probe<'a> {
    pub fn new(world: &'a World, character: &'a Character) -> Self {
        let (obstacles, max_slope) = (Obstacles::new(world, character.filter), Rot::from_degrees(character.max_slope));
        Self { obstacles, character, max_slope, passable: Vec::new() }
    }

    /// What keeps a box from moving one cell: the highest thing beside it, or the nearest to its middle above or below.
    pub fn blocker(&mut self, cells: Rect, way: Way, counting: Counting) -> Option<CharacterHit> {
        let next = shifted(cells, way);
        self.obstacles.cover(next);
        if way.0 != 0 {
            let x = if way.0 < 0 { next.left } else { next.right - 1 };
            return next.rows().find_map(|y| self.obstacle_at(x, y, counting, &self.passable));
        }
        let y = if way == UP { next.top } else { next.bottom - 1 };
        from_the_middle(cells).find_map(|x| self.obstacle_at(x, y, counting, &[]))
    }

    /// The obstacles on these cells.
    pub fn within(&mut self, cells: Rect, counting: Counting) -> impl Iterator<Item = CharacterHit> {
        self.obstacles.cover(cells);
        cells.cells().filter_map(move |(x, y)| self.obstacle_at(x, y, counting, &[]))
    }

    /// Where a box gets to by walking one column, or what stops it.
    pub fn walk(&mut self, cells: Rect, way: Way) -> Result<Rect, CharacterHit> {
        let Some(wall) = self.blocker(cells, way, Counting::All) else { return Ok(shifted(cells, way)) };
        self.stride(cells, way).filter(|_| self.is_gentle(cells, way, SHORTEST_RUN)).ok_or(wall)
    }

    /// The box on the ground, if that is no more than a step below it.
    pub fn stepped_down(&mut self, cells: Rect) -> Option<Rect> {
        let mut lower = (0..=self.character.step_height.max(1) as i32).map(|rows| shifted(cells, (0, rows)));
        lower.find(|&lower| self.blocker(lower, DOWN, Counting::All).is_some())
    }

    /// The way that a box slides off what is under it, if that is the side of something too steep.
    pub fn slide(&mut self, cells: Rect) -> Option<Way> {
        [(-1, 0), (1, 0)].into_iter().find(|&way| {
            self.blocker(shifted(cells, way), DOWN, Counting::All).is_none()
                && self.blocker(cells, (-way.0, 0), Counting::All).is_some()
                && !self.is_gentle(cells, (-way.0, 0), SLIDING_RUN)
                && self.falls_away(cells, way)
        })
    }

    /// The body that a box stood on before the world's last step, or that bears the powder under it, and how its surface
    /// moves.
    pub fn carrier(&mut self, cells: Rect) -> Option<(BodyId, Vec2)> {
        self.obstacles.cover(cells.grown(self.character.height as i32 / 2));
        for x in from_the_middle(cells) {
            let sole = Vec2::centre_of(x, cells.bottom);
            let surface = |body: Placement| body.velocity_at(sole) + Vec2::new(body.surface_speed, 0.0);
            let was_under = |body: &&NearBody| {
                let now = sole + body.placement.velocity_at(sole) * STEP_SECONDS;
                // The box is on whole cells, and the body is not.
                [0.0, 0.5].iter().any(|&lower| body.material_under(now + Vec2::new(0.0, lower)).is_some())
            };
            if self.in_grid(x, cells.bottom).is_some() {
                let id = self.body_under_powder(x, cells.bottom)?;
                return Some((id, surface(self.obstacles.world.matter().placement(id))));
            }
            if let Some(body) = self.obstacles.bodies().iter().filter(|body| !self.is_soft(body)).find(was_under) {
                return Some((body.id, surface(body.placement)));
            }
        }
        None
    }

    fn body_under_powder(&self, x: i32, top: i32) -> Option<BodyId> {
        let world = self.obstacles.world;
        let foot = (top..top + CARGO_ROWS).find(|&y| world.cell(x, y).kind() != Kind::Powder)?;
        // A stamp may lag its body by a pixel.
        (world.grid().material(x, foot) == Material::STAMP)
            .then(|| (foot..foot + 2).find_map(|y| world.matter_at(x, y).1))?
    }

    /// One column on, and up as few rows as that takes.
    fn stride(&mut self, mut cells: Rect, way: Way) -> Option<Rect> {
        for _ in 0..self.character.step_height {
            if self.blocker(cells, way, Counting::All).is_none() || self.blocker(cells, UP, Counting::All).is_some() {
                break;
            }
            cells = shifted(cells, UP);
        }
        self.blocker(cells, way, Counting::All).is_none().then(|| shifted(cells, way))
    }

    /// Whether some place a little way ahead lies no more steeply above this one than the character can climb.
    fn is_gentle(&mut self, start: Rect, way: Way, shortest_run: i32) -> bool {
        let (slope, step_height) = (self.max_slope, self.character.step_height as i32);
        let mut cells = start;
        for run in 1..=LONGEST_RUN + 2 * step_height {
            let Some(next) = self.stride(cells, way) else { return run > 1 && is_within(slope, start, cells) };
            cells = next;
            if run >= shortest_run && is_within(slope, start, cells) {
                return true;
            }
        }
        start.top - cells.top <= step_height
    }

    /// Whether the ground drops that way more steeply than the character can climb, or by more than its height.
    fn falls_away(&mut self, start: Rect, way: Way) -> bool {
        let mut cells = start;
        for _ in 0..SLIDING_RUN {
            if self.blocker(cells, way, Counting::All).is_some() {
                return false;
            }
            cells = shifted(cells, way);
        }
        while self.blocker(cells, DOWN, Counting::All).is_none() {
            cells = shifted(cells, DOWN);
            if !is_within(self.max_slope, cells, start) || cells.top > start.bottom {
                return true;
            }
        }
        false
    }

    fn obstacle_at(&self, x: i32, y: i32, counting: Counting, passable: &[BodyId]) -> Option<CharacterHit> {
        let counts = |is_soft: bool, body: Option<BodyId>| match counting {
            Counting::All => true,
            Counting::Soft => is_soft,
            Counting::Hard => !is_soft,
            Counting::HardBut(other) => !is_soft && (body.is_none() || body != other),
        };
        let point = Vec2::centre_of(x, y);
        if let Some(material) = self.in_grid(x, y).filter(|material| counts(material.is_loose(), None)) {
            return Some(CharacterHit { point, material, body: None, velocity: Vec2::ZERO });
        }
        self.obstacles.bodies().iter().find_map(|body| {
            let material = body.material_at(x, y)?;
            let hit =
                CharacterHit { point, material, body: Some(body.id), velocity: body.placement.velocity_at(point) };
            (counts(self.is_soft(body), hit.body) && !passable.contains(&body.id)).then_some(hit)
        })
    }

    /// A chip that flies through a character does not throw it aside, and one under its feet does not carry it off.
    fn is_soft(&self, body: &NearBody) -> bool {
        let area = self.character.width * self.character.height;
        let is_slight = 2 * body.shape.bitmap.pixel_count() < area || 4.0 * body.shape.mass < area as f32;
        body.placement.motion == Motion::Dynamic && is_slight
    }

    /// A wall of the world is air.
    #[inline]
    fn in_grid(&self, x: i32, y: i32) -> Option<Material> {
        let grid = self.obstacles.world.grid();
        if !grid.bounds().contains(x, y) {
            let is_wall = match self.obstacles.world.settings().edges {
                Edges::Open => false,
                Edges::Sky => y >= 0 || !grid.bounds().columns().contains(&x),
                Edges::Closed => true,
            };
            return is_wall.then_some(Material::AIR);
        }
        let is_falling = |material: Material| {
            let mut below = (y + 1..y + FALLING_ROWS).map(|y| grid.get_or_wall(x, y).material.kind());
            material.kind() == Kind::Powder
                && !material.clings()
                && below.find(|&kind| kind != Kind::Powder).is_some_and(|kind| kind != Kind::Solid)
        };
        self.obstacles.in_grid(x, y).filter(|&material| !is_falling(material))
    }
}

/// Whether the line from one box up to another is no steeper than a slope, to within half a pixel.
fn is_within(slope: Rot, low: Rect, high: Rect) -> bool {
    ((low.top - high.top) as f32 - 0.5) * slope.cos <= (high.left - low.left).abs() as f32 * slope.sin
}

fn from_the_middle(cells: Rect) -> impl Iterator<Item = i32> {
    let middle = cells.left + cells.width() / 2;
    (0..cells.width()).map(move |turn| middle + if turn % 2 == 0 { turn / 2 } else { -(turn + 1) / 2 })
}
