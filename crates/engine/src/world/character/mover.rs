//! One step of a character: it rides with its floor, gives way to what has moved into it, walks, and rises or falls.

use super::definition::{Character, CharacterHit, CharacterMove};
use super::immersion::Immersion;
use super::probe::{Counting, DOWN, Probe, UP, Way, shifted};
use crate::base::math::{Rect, STEP_SECONDS, Vec2};
use crate::world::casts::{NearBody, Obstacles};
use crate::world::{MAX_POSITION, MAX_SPEED, World};
use crate::{Error, Motion};

/// Pixels per second along each axis, as for a body.
const TOP_SPEED: f32 = 3000.0;
/// A longer move takes turns between the axes, so that it keeps within this many pixels of a straight line.
const LONGEST_LEG: f32 = 4.0;
/// A drag of this much per second halves a character's pace.
const HALVING_DRAG: f32 = 6.0;
/// A body bears at most this many times its own mass. More would shoot a pebble out from underfoot.
const HEAVIEST_LOAD: f32 = 2.0;
/// This share of the way to the edge of a cell is still within it, even at the farthest position.
const SHORT_OF_THE_EDGE: f32 = 0.875;

impl World {
    /// Moves a character for one step, and lets it push and weigh on the bodies that it meets. Call it once after each
    /// [`step`](Self::step), with the position and velocity that it last returned.
    ///
    /// Set the velocity's `x` to walk, and its `y` to jump or swim. Gravity, buoyancy and drag are added here.
    ///
    /// ```
    /// use sandcastle_engine::{Area, Character, Vec2, World};
    ///
    /// let mut world = World::new(200, 100)?;
    /// world.fill(Area::polygon([[40.0, 100.0], [100.0, 60.0], [200.0, 60.0], [200.0, 100.0]]), world.material("sand")?)?;
    /// let (hero, mut position, mut velocity) = (Character::new(8, 14), Vec2::new(10.0, 100.0), Vec2::ZERO);
    /// for _ in 0..120 {
    ///     world.step();
    ///     let moved = world.move_character(&hero, position, [60.0, velocity.y])?;
    ///     (position, velocity) = (moved.position, moved.velocity);
    /// }
    /// assert_eq!(position, Vec2::new(130.0, 60.0));
    /// # Ok::<(), sandcastle_engine::Error>(())
    /// ```
    pub fn move_character(
        &mut self,
        character: &Character,
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> Result<CharacterMove, Error> {
        let (position, velocity) = (position.into(), velocity.into());
        character.check()?;
        Error::unless_bounded("position", position, MAX_POSITION)?;
        Error::unless_bounded("velocity", velocity, MAX_SPEED)?;

        let mut mover = Mover::new(self, character, position, velocity);
        let effort = mover.advance();
        let cells = mover.cells;
        let mut moved = mover.finish();
        if let Some(wall) = moved.wall
            && !self.push(character, cells, wall, effort.speed)
        {
            moved.velocity.x = 0.0;
        }
        if let Some(floor) = moved.floor {
            self.press(character, floor, effort.gravity);
        }
        Ok(moved)
    }

    /// Returns whether the wall is something that can be pushed.
    fn push(&mut self, character: &Character, cells: Rect, wall: CharacterHit, speed: f32) -> bool {
        let is_pushed = |&id: &_| character.push_force > 0.0 && self.physics().motion(id) == Motion::Dynamic;
        let Some(id) = wall.body.filter(is_pushed) else { return false };
        let closing = (speed - wall.velocity.x) * speed.signum();
        let impulse = (self.matter().bodies[id].shape.mass * closing).clamp(0.0, character.push_force * STEP_SECONDS);
        // Low down, so that a crate slides and does not tip.
        let height = self.physics().pose(id).position.y.midpoint(cells.bottom as f32);
        let at = Vec2::new(wall.point.x, height.clamp(cells.top as f32, cells.bottom as f32));
        self.sim.matter.physics.apply_impulse(id, Vec2::new(impulse.copysign(speed), 0.0), at);
        true
    }

    fn press(&mut self, character: &Character, floor: CharacterHit, gravity: f32) {
        if let Some(id) = floor.body.filter(|_| character.mass * gravity > 0.0) {
            let mass = character.mass.min(HEAVIEST_LOAD * self.matter().bodies[id].shape.mass);
            self.sim.matter.physics.apply_force(id, Vec2::new(0.0, mass * gravity), floor.point);
        }
    }
}

/// What a character brings to bear on the bodies that it meets.
struct Effort {
    /// Pixels per second to the right, over the ground.
    speed: f32,
    /// Pixels per second², less buoyancy.
    gravity: f32,
}

struct Mover<'a> {
    world: &'a World,
    character: &'a Character,
    probe: Probe<'a>,
    cells: Rect,
    /// From the middle of the bottom of `cells` to its position: up to half a pixel to the side, and less than one up.
    rest: Vec2,
    velocity: Vec2,
    /// It follows the ground down steps and slopes.
    is_grounded: bool,
    moved: CharacterMove,
}

impl<'a> Mover<'a> {
    fn new(world: &'a World, character: &'a Character, position: Vec2, velocity: Vec2) -> Self {
        let (probe, cells) = (Probe::new(world, character), character.cells_at(position));
        let (rest, moved) = (position - soles_of(cells), CharacterMove::default());
        Self { world, character, probe, cells, rest, velocity, is_grounded: false, moved }
    }

    fn advance(&mut self) -> Effort {
        let (was_still, is_rising) = (self.velocity.y == 0.0, self.velocity.y < 0.0);
        // One that is rising stood on something only if it has not yet begun to.
        let carried = if is_rising && self.rest.y != 0.0 { Vec2::ZERO } else { self.ride() };
        let was_aloft = !was_still && (self.rest.y != 0.0 || carried == Vec2::ZERO);
        self.give_way();

        let effort = self.feel_liquid();
        let soles = Rect { top: self.cells.bottom - 1, ..self.cells };
        let is_climbing = !is_rising
            && self.character.climb_speed > 0.0
            && self.probe.within(soles, Counting::Soft).next().is_some()
            && self.probe.blocker(self.cells, DOWN, Counting::All).is_some();
        if was_still && effort.gravity > 0.0 && !is_climbing {
            self.is_grounded = true;
            self.follow_ground();
        }
        let rise = if is_climbing { 0.0 } else { self.velocity.y };
        let travel = Vec2::new(effort.speed, rise) * STEP_SECONDS;
        let legs = (travel.x.abs().max(travel.y.abs()) / LONGEST_LEG) as u32 + 1;
        for _ in 0..legs {
            self.walk(travel.x / legs as f32);
            if self.velocity.y != 0.0 {
                self.rise_or_fall(travel.y / legs as f32);
            }
        }
        if is_climbing {
            self.climb()
        } else {
            self.land()
        }

        if is_rising {
            self.velocity += Vec2::new(carried.x, carried.y.min(0.0));
        } else if was_aloft && self.moved.floor.is_some() {
            // It has landed, and from now on its velocity counts from the floor's.
            self.velocity.x -= self.probe.carrier(self.cells).map_or(0.0, |(_, floor)| capped(floor, TOP_SPEED).x);
        }
        Effort { speed: effort.speed + carried.x, ..effort }
    }

    /// Moves as the floor has moved. Returns the floor's velocity.
    fn ride(&mut self) -> Vec2 {
        let Some((carrier, velocity)) = self.probe.carrier(self.cells) else { return Vec2::ZERO };
        let (velocity, counting) = (capped(velocity, TOP_SPEED), Counting::HardBut(Some(carrier)));
        let rows = (velocity.y * STEP_SECONDS).round() as i32;
        self.shift((0, rows.signum()), rows.abs(), counting);
        self.rest.x += velocity.x * STEP_SECONDS;
        let columns = (self.rest.x + 0.5).floor() as i32;
        let is_free = self.shift((columns.signum(), 0), columns.abs(), counting);
        self.rest.x = if is_free { self.rest.x - columns as f32 } else { 0.0 };
        velocity
    }

    /// Returns whether it got all the way.
    fn shift(&mut self, way: Way, distance: i32, counting: Counting) -> bool {
        for _ in 0..distance {
            if self.probe.blocker(self.cells, way, counting).is_some() {
                return false;
            }
            self.cells = shifted(self.cells, way);
        }
        true
    }

    /// Gets clear of the solids in its box: ahead of one that moves, or else by the shortest way that crosses nothing.
    fn give_way(&mut self) {
        let intruders: Vec<CharacterHit> = self.probe.within(self.cells, Counting::Hard).collect();
        let Some(&first) = intruders.first() else { return };
        let start = self.cells;
        if self.run_ahead_of(first) {
            return;
        }
        let cell_of = |hit: &CharacterHit| Rect::covering(hit.point, hit.point);
        let solid = intruders.iter().map(cell_of).fold(Rect::EMPTY, Rect::union);
        let exits = [
            (UP, start.bottom - solid.top),
            ((-1, 0), start.right - solid.left),
            ((1, 0), solid.right - start.left),
            (DOWN, solid.bottom - start.top),
        ];
        let is_open = |&(way, distance): &(Way, i32)| {
            self.cells = start;
            self.shift(way, distance, Counting::Hard)
        };
        let exit = exits.into_iter().filter(is_open).min_by_key(|&(_, distance)| distance);
        self.cells = exit.map_or(start, |((dx, dy), distance)| shifted(start, (dx * distance, dy * distance)));
        if exit.is_none() {
            self.moved.is_stuck = true;
            let bodies = intruders.iter().filter_map(|hit| hit.body);
            self.probe.passable = bodies.filter(|&id| self.world.physics().motion(id) == Motion::Dynamic).collect();
            self.probe.passable.dedup();
        }
    }

    /// Returns whether that has got it clear.
    fn run_ahead_of(&mut self, intruder: CharacterHit) -> bool {
        let Vec2 { x, y } = capped(intruder.velocity, TOP_SPEED) * STEP_SECONDS;
        let way = if x.abs() > y.abs() { (x.signum() as i32, 0) } else { (0, y.signum() as i32) };
        for _ in 0..x.abs().max(y.abs()).ceil() as i32 {
            if !self.shift(way, 1, Counting::HardBut(intruder.body)) {
                break;
            }
            if self.probe.within(self.cells, Counting::Hard).next().is_none() {
                return true;
            }
        }
        false
    }

    /// Adds gravity, buoyancy and drag to its velocity.
    fn feel_liquid(&mut self) -> Effort {
        let (character, liquid) = (self.character, Immersion::of(self.world, self.cells));
        let gravity =
            self.world.settings().gravity * character.gravity_scale * (1.0 - liquid.density / character.density);
        let drag = character.drag * liquid.viscosity;
        self.velocity.y = (self.velocity.y + gravity * STEP_SECONDS) / (1.0 + drag * STEP_SECONDS);
        self.velocity = capped(self.velocity, TOP_SPEED);
        let current = if drag > 0.0 { liquid.current } else { 0.0 };
        Effort { speed: self.velocity.x / (1.0 + drag / HALVING_DRAG) + current, gravity }
    }

    fn follow_ground(&mut self) {
        match self.probe.stepped_down(self.cells) {
            Some(cells) => self.cells = cells,
            None => self.is_grounded = false,
        }
    }

    fn walk(&mut self, distance: f32) {
        let side = distance.signum();
        self.rest.x += distance;
        while distance != 0.0 && self.rest.x * side > 0.0 {
            match self.probe.walk(self.cells, (side as i32, 0)) {
                Err(wall) => (self.moved.wall, self.rest.x) = (Some(wall), 0.0),
                Ok(_) if (-0.5..0.5).contains(&self.rest.x) => break,
                Ok(cells) => {
                    (self.cells, self.rest.x) = (cells, self.rest.x - side);
                    if self.is_grounded {
                        self.follow_ground();
                    }
                }
            }
        }
    }

    fn rise_or_fall(&mut self, distance: f32) {
        self.rest.y += distance;
        while self.rest.y > 0.0 {
            if self.probe.blocker(self.cells, DOWN, Counting::All).is_none() {
                (self.cells, self.rest.y) = (shifted(self.cells, DOWN), self.rest.y - 1.0);
            } else if let Some(way) = self.probe.slide(self.cells) {
                self.cells = shifted(self.cells, way);
            } else {
                (self.rest.y, self.velocity.y) = (0.0, 0.0);
            }
        }
        if distance < 0.0
            && let Some(ceiling) = self.rise(Counting::All)
        {
            (self.moved.ceiling, self.velocity.y) = (Some(ceiling), 0.0);
        }
    }

    /// Takes up the whole rows of `rest`. Returns what stops it.
    fn rise(&mut self, counting: Counting) -> Option<CharacterHit> {
        while self.rest.y < 0.0 {
            if let Some(ceiling) = self.probe.blocker(self.cells, UP, counting) {
                self.rest.y = 0.0;
                return Some(ceiling);
            }
            if self.rest.y > -1.0 {
                break;
            }
            (self.cells, self.rest.y) = (shifted(self.cells, UP), self.rest.y + 1.0);
        }
        None
    }

    /// Works its way up through what lies round its feet.
    fn climb(&mut self) {
        self.rest.y -= self.character.climb_speed * STEP_SECONDS;
        self.rise(Counting::Hard);
        self.velocity.y = 0.0;
        self.moved.floor = self.probe.blocker(self.cells, DOWN, Counting::All);
    }

    fn land(&mut self) {
        let floor = self.probe.blocker(self.cells, DOWN, Counting::All);
        if self.velocity.y >= 0.0 && floor.is_some() && self.probe.slide(self.cells).is_none() {
            (self.moved.floor, self.rest.y, self.velocity.y) = (floor, 0.0, 0.0);
        }
    }

    fn finish(mut self) -> CharacterMove {
        let (liquid, cells) = (Immersion::of(self.world, self.cells), self.cells);
        let buried = self.probe.within(cells, Counting::All).count() as f32 / (cells.width() * cells.height()) as f32;
        // Rounding must not put the position in the next cell, which was never looked at.
        let (exact, soles) = (soles_of(cells) + self.rest, soles_of(cells));
        let found = self.character.cells_at(exact);
        let x = if found.left == cells.left { exact.x } else { soles.x + self.rest.x * SHORT_OF_THE_EDGE };
        let y = if found.top == cells.top { exact.y } else { soles.y + self.rest.y * SHORT_OF_THE_EDGE };
        let mut sensors = Obstacles::new(self.world, self.character.filter.sensors(true));
        if self.world.physics().options().iter().any(|(_, options)| options.is_sensor) {
            sensors.cover(cells);
        }
        let is_met = |body: &&NearBody| {
            self.world.matter().bodies[body.id].traits.options.is_sensor
                && cells.cells().any(|(x, y)| body.material_at(x, y).is_some())
        };
        CharacterMove {
            position: capped(Vec2::new(x, y), MAX_POSITION),
            velocity: self.velocity,
            submerged: liquid.share,
            liquid: liquid.lowest,
            buried,
            sensors: sensors.bodies().iter().filter(is_met).map(|body| body.id).collect(),
            ..self.moved
        }
    }
}

fn soles_of(cells: Rect) -> Vec2 {
    Vec2::new(cells.left as f32 + cells.width() as f32 / 2.0, cells.bottom as f32)
}

fn capped(vector: Vec2, limit: f32) -> Vec2 {
    Vec2::new(vector.x.clamp(-limit, limit), vector.y.clamp(-limit, limit))
}
