//! Where the battle is seen from.

use sandcastle_engine::{Vec2, View};

use crate::shell::ui::Rect;
use crate::siege::art::noise::chance;
use crate::siege::rules::{Battle, Side};

/// The share of the way to its target that the camera would like to cover in a step, and how soon it gets up to that.
const EAGERNESS: f32 = 0.085;
const AGILITY: f32 = 0.3;
/// It looks this far ahead of a shot, so that the target is in view before the shot gets there.
const LEAD_SECONDS: f32 = 0.55;
/// How long it stays on an impact, and how much longer a collapse can keep it there.
const DWELL_STEPS: u32 = 70;
const LONGEST_DWELL_STEPS: u32 = 420;
/// Room behind the catapult, to drag back into.
const ROOM_BEHIND: f32 = 170.0;
/// Room for the front of the enemy's castle.
const ROOM_BEFORE_KING: f32 = 160.0;
/// On a tall canvas the world ends this far above the bottom at most, clear of the buttons.
const HIGHEST_FLOOR: f32 = 40.0;
const STRONGEST_SHAKE: f32 = 5.0;
/// Something nearer than this to the canvas's side has its surroundings cut off.
const SIGHT_MARGIN: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gaze {
    /// At the catapult.
    Home,
    Shot,
    /// At a point until `until`, and then home. `age` counts up to it.
    Dwell {
        point: Vec2,
        age: u32,
        until: u32,
    },
    /// At a point for good.
    At(Vec2),
}

pub struct Camera {
    pub gaze: Gaze,
    /// Whose catapult is home, and whose shots are followed.
    pub side: Side,
    centre: Vec2,
    velocity: Vec2,
    canvas: Vec2,
    /// It magnifies twice, for as long as the player keeps it at one place.
    is_close: bool,
    world: Vec2,
    /// The y of the lowest king or catapult at the start, and the rows of the canvas that should be left under it.
    lowest_piece: f32,
    room_below: f32,
    /// In pixels.
    shake: f32,
    steps: i32,
}

impl Camera {
    pub fn new(battle: &Battle, bounds: Rect) -> Self {
        let settings = battle.world().settings();
        let pieces = battle.pieces();
        let kings = Side::BOTH.into_iter().filter_map(|side| pieces.king(side)).map(|king| king.position.y);
        let mut camera = Self {
            gaze: Gaze::Home,
            side: Side::Blue,
            centre: Vec2::ZERO,
            velocity: Vec2::ZERO,
            canvas: Vec2::new(bounds.w as f32, bounds.h as f32),
            is_close: false,
            lowest_piece: pieces.catapults.iter().map(|catapult| catapult.position.y).chain(kings).fold(0.0, f32::max),
            room_below: 0.0,
            world: Vec2::new(settings.width as f32, settings.height as f32),
            shake: 0.0,
            steps: 0,
        };
        camera.centre = camera.kept_in_world(camera.home(battle));
        camera
    }

    pub fn resize(&mut self, bounds: Rect) {
        self.canvas = Vec2::new(bounds.w as f32, bounds.h as f32);
        self.centre = self.kept_in_world(self.centre);
    }

    /// Lets it look below the world's floor, if buttons over so many rows of the canvas would otherwise hide a piece.
    pub fn keep_room_below(&mut self, rows: f32) {
        self.room_below = rows;
    }

    /// The part of the world at `point` on the canvas stays there.
    pub fn look_closely(&mut self, is_close: bool, point: Vec2) {
        let offset = point - self.canvas / 2.0;
        let held = self.centre + offset / self.zoom();
        self.is_close = is_close;
        self.centre = self.kept_in_world(held - offset / self.zoom());
        (self.velocity, self.gaze) = (Vec2::ZERO, Gaze::At(self.centre));
    }

    /// The canvas's pixels across one of the world's.
    pub fn zoom(&self) -> f32 {
        if self.is_close { 2.0 } else { 1.0 }
    }

    /// Of the part of the world in view.
    fn size(&self) -> Vec2 {
        self.canvas / self.zoom()
    }

    /// With no travel.
    pub fn cut_to(&mut self, gaze: Gaze, battle: &Battle) {
        self.gaze = gaze;
        let target = self.next_target(battle);
        (self.centre, self.velocity) = (self.kept_in_world(target), Vec2::ZERO);
    }

    /// Whether it follows a shot or dwells on a sight.
    pub fn is_watching(&self) -> bool {
        matches!(self.gaze, Gaze::Shot | Gaze::Dwell { .. })
    }

    /// Makes another side's catapult home, and goes there once the last shot has been seen out.
    pub fn hand_over(&mut self, side: Side) {
        self.side = side;
        if !matches!(self.gaze, Gaze::Dwell { .. }) {
            self.gaze = Gaze::Home;
        }
    }

    /// `by` is in the canvas's pixels.
    pub fn pan(&mut self, by: Vec2) {
        let centre = self.kept_in_world(self.centre + by / self.zoom());
        if centre != self.centre {
            (self.centre, self.velocity, self.gaze) = (centre, Vec2::ZERO, Gaze::At(centre));
        }
    }

    /// Something crashed: it shakes the picture, and is worth watching for a little longer.
    pub fn jolt(&mut self, pixels: f32) {
        self.shake = self.shake.max(pixels.min(STRONGEST_SHAKE));
        self.linger();
    }

    /// Stays on the last impact a little longer.
    pub fn linger(&mut self) {
        if let Gaze::Dwell { age, until, .. } = &mut self.gaze {
            *until = (*age + DWELL_STEPS / 2).min(LONGEST_DWELL_STEPS).max(*until);
        }
    }

    pub fn hold_steady(&mut self) {
        self.shake = 0.0;
    }

    pub fn step(&mut self, battle: &Battle) {
        self.is_close &= matches!(self.gaze, Gaze::At(_));
        let target = self.next_target(battle);
        let way = self.kept_in_world(target) - self.centre;
        self.velocity += (way * EAGERNESS - self.velocity) * AGILITY;
        // The last pixels would otherwise crawl in one by one.
        let motion = if way.length() < 1.5 { way } else { self.velocity + way.normalized() * 0.5 };
        self.centre = self.kept_in_world(self.centre + motion);
        self.shake *= 0.86;
        self.steps = self.steps.wrapping_add(1);
    }

    fn next_target(&mut self, battle: &Battle) -> Vec2 {
        let facing = battle.facing(self.side);
        let dwell = |point| Gaze::Dwell { point, age: 0, until: DWELL_STEPS };
        let (gaze, target) = match (self.gaze, battle.shot_in_flight(self.side)) {
            (Gaze::Shot, Some(shot)) if shot.landed => (dwell(shot.position), shot.position),
            (Gaze::Shot, Some(shot)) => {
                let ahead = shot.position.x + shot.velocity.x * LEAD_SECONDS;
                let is_going_out = shot.velocity.x * facing > 0.0;
                // It waits for the shot to come by, and does not back up to meet it.
                let is_behind = is_going_out && (ahead - self.home(battle).x) * facing < 0.0;
                (Gaze::Shot, Vec2::new(if is_behind { self.home(battle).x } else { ahead }, shot.position.y + 40.0))
            }
            (Gaze::Shot, None) => (dwell(self.centre), self.centre),
            (Gaze::Dwell { point, age, until }, _) if age < until => {
                (Gaze::Dwell { point, age: age + 1, until }, point)
            }
            (Gaze::At(point), _) => (Gaze::At(point), point),
            (Gaze::Home | Gaze::Dwell { .. }, _) => (Gaze::Home, self.home(battle)),
        };
        self.gaze = gaze;
        target
    }

    fn home(&self, battle: &Battle) -> Vec2 {
        let Some(catapult) = battle.pieces().catapult(self.side) else { return self.centre };
        let facing = battle.facing(self.side);
        let ahead = self.size().x / 2.0 - ROOM_BEHIND.min(self.size().x * 0.35);
        let home = catapult.position + Vec2::new(ahead * facing, -self.size().y * 0.15);
        // The own castle may stand behind the catapult, and should be in view if both fit.
        let king = battle.pieces().king(self.side).map_or(home.x, |king| king.position.x);
        let with_king = king + (self.size().x / 2.0 - 70.0) * facing;
        let extra = ((home.x - with_king) * facing).clamp(0.0, ahead);
        Vec2::new(home.x - extra * facing, home.y)
    }

    /// Where to look to see the enemy's king, and as much as fits of what lies behind him.
    pub fn enemy_ground(&self, battle: &Battle) -> Option<Vec2> {
        let king = battle.pieces().king(self.side.other())?.position;
        let beyond = (self.canvas.x / 2.0 - ROOM_BEFORE_KING).max(0.0);
        Some(king + Vec2::new(beyond * battle.facing(self.side), 0.0))
    }

    fn kept_in_world(&self, centre: Vec2) -> Vec2 {
        let (half, spare) = (self.size() / 2.0, self.size() - self.world);
        let x = if spare.x >= 0.0 { self.world.x / 2.0 } else { centre.x.clamp(half.x, self.world.x - half.x) };
        let lowest = self.world.y - half.y + (spare.y / 2.0).clamp(0.0, HIGHEST_FLOOR);
        let lowest = lowest.max(self.lowest_piece.min(self.world.y) + self.room_below / self.zoom() - half.y);
        Vec2::new(x, centre.y.clamp(half.y.min(lowest), lowest))
    }

    pub fn sees_whole_width(&self) -> bool {
        self.size().x >= self.world.x
    }

    /// Whether a point of the world is in view, with room for a castle round it.
    pub fn sees(&self, point: Vec2) -> bool {
        let (at, margin) = (self.to_canvas(point), if self.sees_whole_width() { 0.0 } else { SIGHT_MARGIN });
        (margin..self.canvas.x - margin).contains(&at.x) && (0.0..self.canvas.y).contains(&at.y)
    }

    pub fn is_home(&self) -> bool {
        self.gaze == Gaze::Home && self.velocity.length() < 0.01
    }

    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    /// Where a point of the world is on the canvas, shake apart.
    pub fn to_canvas(&self, point: Vec2) -> Vec2 {
        let (x, y) = (self.centre - self.size() / 2.0).cell();
        (point - Vec2::new(x as f32, y as f32)) * self.zoom()
    }

    pub fn view(&self) -> View {
        let (x, y) = (self.centre - self.size() / 2.0).cell();
        let tremor = |salt| ((chance(self.steps / 2, salt) * 2.0 - 1.0) * self.shake).round() as i32;
        View {
            x: x + tremor(1),
            y: y + tremor(2),
            width: self.size().x.ceil() as u32,
            height: self.size().y.ceil() as u32,
        }
    }
}
