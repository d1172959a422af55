//! What a battle tells the player: its title and idea, the weak point, whose turn it is, and how to shoot.

use sandcastle_engine::{Vec2, View};

use super::BattleScreen;
use super::aim::FULL_PULL;
use crate::shell::assets::Assets;
use crate::shell::ui::palette::{self, INK, WHITE, YELLOW, fade};
use crate::shell::ui::{Canvas, Colour, Rect, Stance, Text};
use crate::siege::art;
use crate::siege::rules::Side;
use crate::siege::stage::Gaze;

/// The heading stays until the first shot, but no longer than this.
const HEADING_STEPS: u32 = 420;
/// The ghostly hand hovers, pulls and holds for this many steps each.
const LESSON_BEAT: u32 = 45;

impl BattleScreen {
    pub(super) fn draw_guide(&self, canvas: &mut Canvas, assets: &Assets) {
        let is_fresh = self.battle.shots_fired(self.side()) == 0;
        if let Some(side) = self.battle.turn() {
            let text = if side == Side::Blue { "Blue's turn" } else { "Red's turn" };
            let colour = palette::mix(art::team(side).0[2], WHITE, 0.3);
            draw_plaque(canvas, self.places.field, (text, colour), "");
        } else if is_fresh && self.age < HEADING_STEPS && self.is_played() {
            self.draw_heading(canvas);
        }
        self.draw_weak_point(canvas, assets, self.stage.camera.view());
        self.draw_mending(canvas);
        if self.is_played() && !self.aim().is_shown() && !self.aim().is_dragging() {
            self.draw_invitation(canvas, assets, is_fresh);
        }
    }

    fn draw_heading(&self, canvas: &mut Canvas) {
        let (level, field) = (&self.source.level, self.places.field);
        let number = self.source.campaign_number().map_or(String::new(), |number| format!("{number}. "));
        draw_plaque(canvas, field, (&format!("{number}{}", level.title), YELLOW), &level.hint);
    }

    /// A second view of the enemy's castle, so that nobody aims at what they cannot see.
    pub(super) fn draw_spyglass(&self, canvas: &mut Canvas, assets: &Assets) {
        let (pieces, camera) = (self.battle.pieces(), &self.stage.camera);
        let Some(king) = pieces.king(self.side().other()).map(|king| king.position).or(self.stage.fallen_king) else {
            return;
        };
        let focus = self.source.level.focus.unwrap_or(king);
        let is_needed = camera.gaze == Gaze::Home && self.is_played() && !(self.sees(king) && self.sees(focus));
        let (rect, shrink) = match (self.places.spyglass, self.places.inset) {
            (Some(rect), _) => (rect, 1),
            (None, Some(rect)) if is_needed => (rect, 2),
            _ => return,
        };
        // While the camera is on the enemy, the view that is always there shows home.
        let home = pieces.king(self.side()).map(|own| own.position).filter(|&own| self.sees(king) && !self.sees(own));
        let middle = home.unwrap_or((focus + king) / 2.0);
        let (world, mut picture) = (self.battle.world().settings(), Canvas::new(rect.w * shrink, rect.h * shrink));
        let ((x, y), width, height) = (middle.cell(), picture.width(), picture.height());
        let x = (x - width / 2).min(world.width as i32 - width).max(0);
        let y = (y - height * 3 / 5).min(world.height as i32 - height);
        let view = View { x, y, width: width as u32, height: height as u32 };
        self.stage.draw_from(view, &mut picture, &self.battle, None);
        self.draw_weak_point(&mut picture, assets, view);
        canvas.panel(rect.inset(-3));
        canvas.blit(&picture.shrunk(shrink), rect.x, rect.y, 1);
    }

    /// It is marked until it has changed, but not while a shot is being watched.
    fn draw_weak_point(&self, canvas: &mut Canvas, assets: &Assets, view: View) {
        let (level, shots) = (&self.source.level, self.battle.shots_fired(Side::Blue));
        let Some((x, y)) = level.focus.map(Vec2::cell) else { return };
        let is_wanted = shots < level.stars[1] && !self.stage.camera.is_watching() && self.battle.outcome().is_none();
        if shots == 0 || (is_wanted && self.battle.is_as_built(&self.source.level, (x, y))) {
            let stance = Stance::default().frame(self.age as usize / 20);
            canvas.sprite(&assets.sprite("siege_icons/target"), x - view.x, y - view.y, stance);
        }
    }

    fn draw_mending(&self, canvas: &mut Canvas) {
        if let Some(catapult) = self.battle.pieces().catapult(self.side()).filter(|catapult| catapult.wrecked) {
            let (x, y) = self.stage.camera.to_canvas(catapult.position).cell();
            canvas.text("Mending…", x, y - 34, Text::new(YELLOW).outline(INK).centred());
        }
    }

    /// A ring pulses round a loaded catapult. In the first level a hand also shows the drag.
    fn draw_invitation(&self, canvas: &mut Canvas, assets: &Assets, is_fresh: bool) {
        let Some(catapult) = self.battle.pieces().catapult(self.side()).filter(|catapult| catapult.is_ready()) else {
            return;
        };
        let grip = self.stage.camera.to_canvas(catapult.position - Vec2::new(0.0, 16.0));
        let pulse = (self.age % 70) as f32 / 70.0;
        canvas.ring(grip, 24.0 + 8.0 * pulse, fade(WHITE, 1.0 - pulse));
        if !is_fresh
            || self.stage.camera.gaze != Gaze::Home
            || self.source.campaign_number().is_some_and(|number| number > 1)
        {
            return;
        }
        let aim =
            self.lesson.filter(|_| self.side() == Side::Blue).unwrap_or(Vec2::new(0.6 * self.side().facing(), -0.5));
        let beats = (self.age % (3 * LESSON_BEAT)) as f32 / LESSON_BEAT as f32;
        let pulled = (beats - 0.6).clamp(0.0, 1.0);
        let finger = grip - aim * (FULL_PULL * pulled);
        canvas.line(grip, finger, WHITE);
        for point in self.battle.arc(self.side(), aim * pulled).filter(|_| pulled > 0.2) {
            canvas.disc(self.stage.camera.to_canvas(point), 2.0, fade(WHITE, 0.85));
        }
        let (x, y) = finger.cell();
        let stance = Stance::default().frame(usize::from((0.4..2.6).contains(&beats))).scale(2);
        canvas.sprite(&assets.sprite("siege_icons/hand"), x, y - 4, stance);
        let (x, y) = grip.cell();
        canvas.note("Drag back, then let go", x + 10 * self.side().facing() as i32, y - 40, palette::NAVY);
    }
}

/// A title and a line under it at the top of `field`, on a shade that any sky shows through.
fn draw_plaque(canvas: &mut Canvas, field: Rect, (title, colour): (&str, Colour), line: &str) {
    let large = Text::new(colour).scale(if field.h < 150 { 1 } else { 2 }).shadow(INK).centred().wrap(field.w - 20);
    let small = Text::new(WHITE).shadow(INK).centred().wrap(field.w - 20);
    let ((title_w, title_h), (line_w, line_h)) = (large.measure(title), small.measure(line));
    let height = title_h + 7 + if line.is_empty() { 0 } else { line_h + 3 };
    let plaque = Rect { y: field.y - 6, h: height, ..field }.centred(title_w.max(line_w) + 20, height);
    canvas.rect(plaque, fade(INK, 0.72));
    canvas.text(title, plaque.centre().0, plaque.y + 5, large);
    canvas.text(line, plaque.centre().0, plaque.y + title_h + 7, small);
}
