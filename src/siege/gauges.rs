//! What the top of the screen tells: the kings' health, the wind, the time left, the flood, and a chart of the whole field.

use sandcastle_engine::{Material, STEPS_PER_SECOND, Vec2, World};

use super::art::{self, colour_of, draw_bar};
use super::rules::{Battle, Player, Role, Side};
use super::stage::Camera;
use crate::shell::assets::Assets;
use crate::shell::ui::palette::{self, INK, MIST, WHITE, fade};
use crate::shell::ui::{Canvas, Colour, Rect, Stance, Text};

pub const GAUGES_SIZE: (i32, i32) = (216, 22);
const LARGEST_CHART: (i32, i32) = (132, 30);
/// What the strongest wind reads. One arrowhead's worth moves a lob by a castle's width, so it has a number too.
const FULL_WIND: f32 = 20.0;
/// The clock shows from this many seconds before the end.
const HURRY_SECONDS: u64 = 60;
/// A king is warned this long before a flood closes over him.
pub const FLOOD_ALARM_SECONDS: u64 = 45;

pub fn draw_gauges(canvas: &mut Canvas, assets: &Assets, battle: &Battle, rect: Rect) {
    canvas.panel(rect);
    let (middle, y) = rect.centre();
    for side in Side::BOTH {
        let outward = -battle.facing(side) as i32;
        let health = battle.pieces().king(side).map_or(0.0, |king| king.health);
        let portrait = assets.sprite(&format!("siege_icons/{}_king", side.name()));
        let stance = Stance::default().flip(outward > 0).tint(fade(INK, if health > 0.0 { 0.0 } else { 0.7 }));
        canvas.sprite(&portrait, middle + outward * (rect.w / 2 - 12), y, stance);
        let bar = Rect::new(middle + outward * 62, y, 0, 0).centred(48, 6);
        draw_bar(canvas, bar, health, art::team(side).0[2]);
        draw_time_afloat(canvas, assets, battle, side, bar.centre().0 + outward * 20, rect.bottom() + 4);
    }
    draw_wind(canvas, assets, battle, middle, y);
    if let Some((text, colour)) = notice(battle).filter(|_| battle.outcome().is_none()) {
        canvas.text(&text, middle, rect.bottom() + 4, Text::new(colour).outline(INK).centred());
    }
}

/// The most pressing of what is on its way.
fn notice(battle: &Battle) -> Option<(String, Colour)> {
    let seconds = seconds_in(battle.steps_left());
    match battle.flood().map(|tide| seconds_in(tide.steps_until_start)) {
        _ if seconds <= HURRY_SECONDS && battle.turn().is_none() => {
            Some((format!("{seconds} s left"), if seconds <= 10 { palette::ROSE } else { WHITE }))
        }
        Some(0) => Some(("water rising".to_owned(), palette::CYAN)),
        // The end of a turn starts it, whatever its clock shows.
        Some(_) if battle.turn().is_some() => Some(("flood after this turn".to_owned(), palette::CYAN)),
        Some(seconds) => Some((format!("flood in {}", clock(seconds)), palette::CYAN)),
        None => {
            let is_played = battle.setup().players[Side::Blue.index()] == Player::Human;
            battle.ranging().filter(|_| is_played).map(|_| ("the enemy is finding the range".to_owned(), palette::MIST))
        }
    }
}

/// How long a king has until a rising flood is over his mouth.
fn draw_time_afloat(canvas: &mut Canvas, assets: &Assets, battle: &Battle, side: Side, x: i32, y: i32) {
    let is_rising = battle.outcome().is_none() && battle.flood().is_some_and(|tide| tide.steps_until_start == 0);
    if let Some(seconds) = battle.steps_until_flooded(side).filter(|_| is_rising).map(seconds_in) {
        let colour = if seconds <= FLOOD_ALARM_SECONDS { palette::ROSE } else { palette::CYAN };
        canvas.sprite(&assets.sprite("siege_icons/drop"), x - 14, y + 3, Stance::default());
        canvas.text(&clock(seconds), x - 7, y, Text::new(colour).outline(INK));
    }
}

fn seconds_in(steps: u64) -> u64 {
    steps.div_ceil(STEPS_PER_SECOND.into())
}

fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Up to four arrowheads light up on the side that the wind blows to, and a glint runs along them.
fn draw_wind(canvas: &mut Canvas, assets: &Assets, battle: &Battle, middle: i32, y: i32) {
    let (arrow, lit) =
        (assets.sprite("siege_icons/gust"), (battle.wind() * 4.0 + 0.85 * battle.wind().signum()) as i32);
    let label = Text::new(palette::SILVER).centred();
    if lit == 0 {
        canvas.text("calm", middle, y - 4, label);
    } else {
        let strength = (battle.wind().abs() * FULL_WIND).round();
        canvas.text("wind", middle, y - 9, label);
        canvas.text(&strength.to_string(), middle, y, Text::new(palette::CYAN).centred());
    }
    for notch in (-4..=4_i32).filter(|&notch| notch != 0) {
        let colour = match notch.signum() == lit.signum() && notch.abs() <= lit.abs() {
            true if battle.steps() / 10 % 6 == u64::from(notch.unsigned_abs()) => WHITE,
            true => palette::CYAN,
            false => palette::NAVY,
        };
        let x = middle + notch.signum() * 11 + notch * 5;
        canvas.sprite(&arrow, x, y, Stance::default().flip(notch < 0).tint(colour));
    }
}

/// The whole field in small.
pub struct Chart {
    picture: Canvas,
    /// The world's pixels across one of the chart's.
    scale: f32,
    next_column: i32,
}

impl Chart {
    pub fn of(world: &World) -> Self {
        let (width, height) = (world.settings().width as f32, world.settings().height as f32);
        let scale = (width / LARGEST_CHART.0 as f32).max(height / LARGEST_CHART.1 as f32);
        let picture = Canvas::new((width / scale) as i32, (height / scale) as i32);
        let mut chart = Self { picture, scale, next_column: 0 };
        (0..chart.picture.width()).for_each(|_| chart.refresh(world));
        chart
    }

    pub fn size(&self) -> (i32, i32) {
        (self.picture.width(), self.picture.height())
    }

    /// Looks at one more column.
    pub fn refresh(&mut self, world: &World) {
        let x = self.next_column;
        self.next_column = (x + 1) % self.picture.width();
        for y in 0..self.picture.height() {
            // Several looks, because a castle's walls are thinner than one of the chart's pixels.
            let mut seen = [0.5, 0.15, 0.85].into_iter().map(|within| {
                let (x, y) = (Vec2::new(x as f32 + within, y as f32 + within) * self.scale).cell();
                world.matter_at(x, y).0
            });
            let matter = seen.find(|&material| material != Material::AIR);
            self.picture.pixel(x, y, matter.map_or(MIST, |material| colour_of(material, world)));
        }
    }

    /// The point of the world at this offset from the chart's top left.
    pub fn to_world(&self, offset: Vec2) -> Vec2 {
        offset * self.scale
    }

    pub fn draw(&self, canvas: &mut Canvas, battle: &Battle, camera: &Camera, rect: Rect) {
        canvas.panel(rect.inset(-3));
        canvas.blit(&self.picture, rect.x, rect.y, 1);
        let mark = |point: Vec2, w: i32, h: i32| {
            let (x, y) = (point / self.scale).cell();
            Rect::new(rect.x + x - w / 2, rect.y + (y - h + 1).max(0), w, h).within(rect)
        };
        for figure in &battle.pieces().figures {
            let is_king = figure.role == Role::King;
            canvas.rect(mark(figure.position, 1 + i32::from(is_king), 2), art::team(figure.side).0[1]);
            canvas.rect(mark(figure.position, 2 * i32::from(is_king), 1).moved(0, -2).within(rect), palette::YELLOW);
        }
        for fighter in battle.pieces().figures.iter().filter(|figure| figure.is_fighting && battle.steps() / 8 % 2 == 1)
        {
            canvas.rect(mark(fighter.position, 3, 3), WHITE);
        }
        battle.pieces().shots.iter().for_each(|flight| canvas.rect(mark(flight.position, 2, 2), INK));

        let view = camera.view();
        let left = (-camera.to_canvas(Vec2::ZERO).x / camera.zoom() / self.scale) as i32;
        let seen = Rect { x: rect.x + left, w: (view.width as f32 / self.scale).ceil() as i32, ..rect }.within(rect);
        canvas.rect(Rect { w: seen.x - rect.x, ..rect }, fade(INK, 0.3));
        canvas.rect(Rect { x: seen.right(), w: rect.right() - seen.right(), ..rect }, fade(INK, 0.3));
        canvas.frame(seen.inset(-1), WHITE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::siege::rules::{Level, Setup, Tuning};

    #[test]
    fn only_a_flood_that_follows_the_clock_is_counted_down() {
        let assets = Assets::builtin();
        let level = Level::skirmish(0, &assets).unwrap();
        for (red, words) in [(Player::Bot, "flood in 0:45"), (Player::Human, "flood after this turn")] {
            let setup = Setup { players: [Player::Human, red], ..Setup::default() };
            assert_eq!(notice(&Battle::new(&level, setup, Tuning::load(&assets))).unwrap().0, words);
        }
    }
}
