//! Soldiers, kings, catapults, spears and banners.

use sandcastle_engine::{Vec2, View};

use crate::shell::assets::Assets;
use crate::shell::ui::palette::{self, INK, WHITE};
use crate::shell::ui::{Canvas, Colour, Rect, Stance, Team};
use crate::siege::rules::{Activity, Banner, Catapult, Figure, Pieces, Role, Shot, Side, WORK_STEPS};

/// The arm's angle above the chassis when it is loaded, and when it rests against its stop.
const ARM_DEGREES: [f32; 2] = [18.0, 84.0];
const SWING_STEPS: u32 = 3;
const PIVOT_HEIGHT: i32 = 11;
/// From the pivot to a shot in the cup, while the arm lies flat.
const CUP: Vec2 = Vec2::new(-21.0, -5.0);
/// Pixels behind the point of a flying spear between which it leaves a streak in its side's colour.
const SPEAR_WAKE: [f32; 2] = [10.0, 19.0];

/// What lies in a catapult's cup, and how far the player has drawn the arm back, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Load {
    pub side: Side,
    /// `None` once they have run out.
    pub shot: Option<Shot>,
    pub pull: f32,
}

pub fn team(side: Side) -> Team {
    if side == Side::Blue { Team::BLUE } else { Team::RED }
}

/// `steps` is the clock for banners and breathing.
pub fn draw_pieces(canvas: &mut Canvas, assets: &Assets, pieces: &Pieces, view: View, steps: u64) {
    Painter { canvas, assets, view, steps }.draw(pieces, None);
}

/// A bar with a dark rim, filled from the left.
pub fn draw_bar(canvas: &mut Canvas, rect: Rect, share: f32, colour: Colour) {
    let filled = Rect { w: (rect.w as f32 * share.clamp(0.0, 1.0)).ceil() as i32, ..rect };
    canvas.rect(rect.inset(-1), INK);
    canvas.rect(rect, palette::PLUM);
    canvas.rect(filled, colour);
    if rect.h > 1 {
        canvas.rect(Rect { h: 1, ..filled }, palette::mix(colour, WHITE, 0.45));
    }
}

pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub assets: &'a Assets,
    pub view: View,
    pub steps: u64,
}

impl Painter<'_> {
    pub fn draw(&mut self, pieces: &Pieces, load: Option<Load>) {
        pieces.banners.iter().for_each(|banner| self.banner(banner, pieces.facing(banner.side)));
        for catapult in &pieces.catapults {
            self.catapult(catapult, pieces.facing(catapult.side), load.filter(|load| load.side == catapult.side));
        }
        pieces.figures.iter().for_each(|figure| self.figure(figure));
        for spear in &pieces.spears {
            let (x, y) = self.place(spear.position);
            if !spear.stuck {
                let point = Vec2::new(x as f32, y as f32);
                let [from, to] = SPEAR_WAKE.map(|behind| point - spear.direction * behind);
                self.canvas.line(from, to, palette::fade(team(spear.side).0[2], 0.7));
            }
            self.sprite("siege/spear", x, y, Stance::default().angle(spear.direction.angle()));
        }
        pieces.figures.iter().for_each(|figure| self.health(figure));
    }

    fn banner(&mut self, banner: &Banner, way: f32) {
        let (x, y) = self.place(banner.position);
        let frame = self.steps as usize / 9 + banner.position.x as usize / 16;
        let stance = facing(banner.side, way).frame(frame).angle(banner.angle);
        self.sprite(&format!("siege/{}_banner", banner.side.name()), x, y - 1, stance);
    }

    fn catapult(&mut self, catapult: &Catapult, way: f32, load: Option<Load>) {
        let (side, (x, y)) = (catapult.side, self.place(catapult.position));
        if !catapult.is_ready() {
            let colour = if catapult.wrecked { palette::ROSE } else { palette::TAN };
            draw_bar(self.canvas, Rect::new(x - 11, y + 4, 22, 2), catapult.reload, colour);
        }
        if catapult.wrecked {
            return self.sprite("siege/wreck", x, y - 1, facing(side, way));
        }
        let has_just_fired =
            !catapult.is_ready() && (SWING_STEPS..SWING_STEPS + 6).contains(&catapult.steps_since_shot);
        let y = y - i32::from(has_just_fired);
        let degrees = arm_degrees(catapult) - ARM_DEGREES[0] * load.map_or(0.0, |load| load.pull);
        if let Some(shot) = load.map_or(Some(Shot::Stone), |load| load.shot).filter(|_| catapult.is_ready()) {
            let cup = CUP.rotated(degrees);
            let (right, down) = Vec2::new(cup.x * way + 0.5, cup.y + 0.5).cell();
            self.sprite(&format!("siege_icons/{}", shot.name()), x + right, y - PIVOT_HEIGHT + down, facing(side, way));
        }
        self.sprite("siege/arm", x, y - PIVOT_HEIGHT, facing(side, way).angle(degrees * way));
        self.sprite(&format!("siege/{}_catapult", side.name()), x, y - 1, facing(side, way));
    }

    fn figure(&mut self, figure: &Figure) {
        let (x, y) = self.place(figure.position);
        let activity = match (figure.role, figure.activity) {
            (Role::King, Activity::Walk | Activity::Work) => Activity::Stand,
            (_, activity) => activity,
        };
        let frame = match activity {
            Activity::Stand => (self.steps as u32).wrapping_add(figure.id.wrapping_mul(13)) / 32,
            Activity::Walk | Activity::Flail => figure.activity_steps / 7,
            Activity::Work => figure.activity_steps * 4 / WORK_STEPS,
        };
        let flash = if figure.hurt_steps / 3 % 2 == 1 { palette::fade(WHITE, 0.8) } else { palette::CLEAR };
        let stance = facing(figure.side, figure.facing).frame(frame as usize).tint(flash);
        let name = format!("siege/{}_{}_{}", figure.side.name(), figure.role.name(), activity.name());
        self.sprite(&name, x, y - 1, stance);
        if figure.parry_steps > 0 {
            self.sprite("siege/shield", x + 5 * figure.facing as i32, y - 9, facing(figure.side, figure.facing));
        }
        if figure.burning {
            self.sprite("siege/flames", x, y - 1, Stance::default().frame(self.steps as usize / 5));
        }
    }

    fn health(&mut self, figure: &Figure) {
        let (x, y) = self.place(figure.position);
        let bar = match figure.role {
            Role::King => Rect::new(x - 6, y - 23, 13, 2),
            _ if figure.is_fighting => Rect::new(x - 5, y - 21, 11, 2),
            _ => Rect::new(x - 4, y - 20, 9, 1),
        };
        let colour = match figure.health {
            ..0.3 => palette::ROSE,
            ..0.6 => palette::YELLOW,
            _ => palette::LIME,
        };
        draw_bar(self.canvas, bar, figure.health, colour);
    }

    fn place(&self, point: Vec2) -> (i32, i32) {
        (point - Vec2::new(self.view.x as f32, self.view.y as f32 - 0.5)).cell()
    }

    fn sprite(&mut self, name: &str, x: i32, y: i32, stance: Stance) {
        self.canvas.sprite(&self.assets.sprite(name), x, y, stance);
    }
}

/// `way` is 1 to the right, and -1 to the left.
fn facing(side: Side, way: f32) -> Stance {
    Stance::default().team(team(side)).flip(way < 0.0)
}

/// It snaps up at a shot, and is wound down in clicks as the catapult reloads.
fn arm_degrees(catapult: &Catapult) -> f32 {
    let swing = catapult.steps_since_shot.saturating_add(1) as f32 / SWING_STEPS as f32;
    let unwound = ((1.0 - catapult.reload) * 14.0).ceil() / 11.0;
    ARM_DEGREES[0] + (ARM_DEGREES[1] - ARM_DEGREES[0]) * swing.min(unwound).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_figure_has_a_sprite_for_all_that_it_does() {
        let (assets, mut pieces) = (Assets::builtin(), Pieces::default());
        for side in Side::BOTH {
            pieces.add_catapult(side, Vec2::ZERO);
            pieces.add_banner(side, Vec2::ZERO);
            for role in [Role::Spearman, Role::Sapper, Role::King] {
                for activity in [Activity::Stand, Activity::Walk, Activity::Work, Activity::Flail] {
                    pieces.add_figure(role, side, Vec2::ZERO);
                    let figure = pieces.figures.last_mut().unwrap();
                    (figure.activity, figure.burning, figure.parry_steps) = (activity, true, 1);
                }
            }
        }
        draw_pieces(&mut Canvas::new(8, 8), &assets, &pieces, View::default(), 0);
        assert_eq!(assets.problems(), [""; 0]);
    }
}
