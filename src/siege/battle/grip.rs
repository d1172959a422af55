//! The ring round the player's catapult. A drag that starts in it aims, and no other does.

use sandcastle_engine::Vec2;

use super::aim::FULL_PULL;
use super::attempt::Attempt;
use crate::shell::assets::Assets;
use crate::shell::ui::palette::{self, INK, WHITE, fade};
use crate::shell::ui::{Canvas, Rect, Stance};

/// In the canvas's pixels.
const RADIUS: f32 = 46.0;
const DASHES: u32 = 24;
/// From the catapult's wheels up to the ring's centre.
const HEIGHT: f32 = 16.0;
const PULSE_STEPS: u32 = 70;
/// The ghostly hand hovers, pulls and holds for this many steps each.
const LESSON_BEAT: u32 = 45;
/// What it pulls, for a catapult that faces right. It is the same in every level, so it gives no weak point away.
const LESSON_AIM: Vec2 = Vec2::new(0.6, -0.45);

#[derive(Clone, Copy)]
pub struct Grip {
    /// On the canvas, or beyond its edge.
    pub centre: Vec2,
    pub is_loaded: bool,
}

impl Grip {
    /// `None` while the player has no shot to aim.
    pub fn of(attempt: &Attempt) -> Option<Self> {
        let (battle, side) = (&attempt.battle, attempt.side());
        let has_had_turn = attempt.is_duel() && battle.shot_in_flight(side).is_some();
        let can_aim =
            attempt.is_played() && battle.outcome().is_none() && battle.shots_left(side) != Some(0) && !has_had_turn;
        let catapult = battle.pieces().catapult(side).filter(|_| can_aim)?;
        let centre = attempt.stage.camera.to_canvas(catapult.position - Vec2::new(0.0, HEIGHT));
        Some(Self { centre, is_loaded: catapult.is_ready() })
    }

    pub fn holds(self, point: Vec2) -> bool {
        (point - self.centre).length() <= RADIUS
    }

    /// It turns and pulses while the catapult is loaded, in orange for the last shot.
    pub fn draw(self, canvas: &mut Canvas, attempt: &Attempt) {
        let is_last = attempt.battle.shots_left(attempt.side()) == Some(1);
        let colour = if is_last { palette::ORANGE } else { WHITE };
        let (opacity, turn) = if self.is_loaded { (1.0, attempt.age as f32 * 0.15) } else { (0.45, 0.0) };
        canvas.disc(self.centre, RADIUS, fade(colour, 0.1 * opacity));
        for dash in 0..DASHES {
            let point = |share: f32| {
                self.centre + Vec2::new(RADIUS, 0.0).rotated(turn + 360.0 * (dash as f32 + share) / DASHES as f32)
            };
            let below = Vec2::new(0.0, 1.0);
            canvas.line(point(0.0) + below, point(0.5) + below, fade(INK, 0.5 * opacity));
            canvas.line(point(0.0), point(0.5), fade(colour, opacity));
        }
        if self.is_loaded {
            let period = if is_last { PULSE_STEPS / 2 } else { PULSE_STEPS };
            let pulse = (attempt.age % period) as f32 / period as f32;
            canvas.ring(self.centre, RADIUS * (0.5 + 0.5 * pulse), fade(colour, 0.8 * (1.0 - pulse)));
        }
    }

    /// A hand shows the drag.
    pub fn draw_lesson(self, canvas: &mut Canvas, assets: &Assets, attempt: &Attempt) {
        let (battle, side) = (&attempt.battle, attempt.side());
        let aim = Vec2::new(LESSON_AIM.x * battle.facing(side), LESSON_AIM.y);
        let beats = (attempt.age % (3 * LESSON_BEAT)) as f32 / LESSON_BEAT as f32;
        let pulled = (beats - 0.6).clamp(0.0, 1.0);
        let finger = self.centre - aim * (FULL_PULL * pulled);
        canvas.line(self.centre, finger, WHITE);
        for point in battle.arc(side, aim * pulled).filter(|_| pulled > 0.2) {
            canvas.disc(attempt.stage.camera.to_canvas(point), 2.0, fade(WHITE, 0.85));
        }
        let (x, y) = finger.cell();
        let stance = Stance::default().frame(usize::from((0.4..2.6).contains(&beats))).scale(2);
        canvas.sprite(&assets.sprite("siege_icons/hand"), x, y - 4, stance);
        let (x, y) = (self.centre - Vec2::new(0.0, RADIUS + 4.0)).cell();
        canvas.note("Drag back from the ring, then let go", x, y, palette::NAVY);
    }

    pub fn is_on(self, bounds: Rect) -> bool {
        bounds.contains(self.centre)
    }
}
