//! A battle as it is seen and heard, with nothing to press. The title, the game and recordings all show one.

mod camera;
mod fight;
pub mod scenery;

use sandcastle_engine::{BodyRef, Event, Vec2, View};

pub use self::camera::{Camera, Gaze};
use self::fight::Fight;
use self::scenery::Scenery;
use super::art::{self, Backdrop, Effects, Load, Painter};
use super::rules::{Battle, BattleEvent, Role, Side};
use crate::shell::assets::Assets;
use crate::shell::ui::palette::{self, WHITE};
use crate::shell::ui::{Canvas, Rect, Stance};

/// Pixels that the clouds move in a step: in a calm, and more in a full wind.
const CLOUD_DRIFT: [f32; 2] = [0.008, 0.05];
/// A collapse is this many pixels of bodies moving at this many pixels per second, or this many chunks awake.
const COLLAPSE_PIXELS: u32 = 600;
const COLLAPSE_SPEED: f32 = 4.0;
const COLLAPSE_CHUNKS: usize = 6;
/// In pixels, along the line that marks a flood.
const WAVE_LENGTH: i32 = 12;

pub struct Stage {
    pub camera: Camera,
    pub effects: Effects,
    pub fight: Fight,
    /// Where the king whose death ended the battle stood.
    pub fallen_king: Option<Vec2>,
    assets: Assets,
    sky: String,
    scenery: Scenery,
    drift: f32,
}

impl Stage {
    pub fn new(assets: &Assets, battle: &Battle, sky: &str, bounds: Rect) -> Self {
        Self {
            camera: Camera::new(battle, bounds),
            fight: Fight::default(),
            fallen_king: None,
            assets: assets.clone(),
            sky: sky.to_owned(),
            scenery: Scenery::of(battle.world()),
            effects: Effects::new(assets),
            drift: 0.0,
        }
    }

    /// Call it after each step of the battle.
    pub fn watch(&mut self, battle: &Battle) {
        self.drift += CLOUD_DRIFT[0] + CLOUD_DRIFT[1] * battle.wind();
        self.effects.listener = Some(self.camera.side);
        self.effects.watch(battle.world(), battle.pieces(), self.camera.view());
        self.fight.follow(battle.pieces());
        if self.effects.jolt > 0.0 {
            self.camera.jolt(self.effects.jolt);
        }
        if matches!(self.camera.gaze, Gaze::Dwell { .. })
            && battle.shots_fired(self.camera.side) > 0
            && self.shows_a_collapse(battle)
        {
            self.camera.linger();
        }
        for event in battle.events() {
            match *event {
                BattleEvent::Fired { side, .. } if side == self.camera.side => self.camera.gaze = Gaze::Shot,
                BattleEvent::Died { role: Role::King, at, .. } => {
                    self.camera.gaze = Gaze::At(*self.fallen_king.get_or_insert(at))
                }
                _ => {}
            }
        }
    }

    /// Whether a castle's worth of bodies is moving in view, something creaks, or sand, water or fire is on the loose.
    fn shows_a_collapse(&self, battle: &Battle) -> bool {
        let (world, view) = (battle.world(), self.camera.view());
        let is_in_view = |body: &BodyRef<'_>| (0.0..view.width as f32).contains(&(body.position().x - view.x as f32));
        let moving = world.bodies().filter(|body| body.velocity().length() > COLLAPSE_SPEED).filter(is_in_view);
        let creaks = world.events().iter().any(|event| matches!(event, Event::Creak { .. }));
        creaks
            || moving.map(|body| body.pixels()).sum::<u32>() >= COLLAPSE_PIXELS
            || world.awake_chunks() >= COLLAPSE_CHUNKS
    }

    pub fn draw(&self, canvas: &mut Canvas, battle: &Battle, load: Option<Load>) {
        let (view, zoom) = (self.camera.view(), self.camera.zoom() as i32);
        if zoom == 1 {
            self.draw_from(view, canvas, battle, load);
        } else {
            let mut picture = Canvas::new(view.width as i32, view.height as i32);
            self.draw_from(view, &mut picture, battle, load);
            canvas.blit(&picture, 0, 0, zoom);
        }
        self.point_at_high_shots(canvas, battle);
    }

    /// `view` must be as large as the canvas.
    pub fn draw_from(&self, view: View, canvas: &mut Canvas, battle: &Battle, load: Option<Load>) {
        let (world, assets) = (battle.world(), &self.assets);
        Backdrop { sky: &self.sky, scroll: view.x, horizon: self.scenery.horizon - view.y, drift: self.drift }
            .draw(canvas, assets);
        self.scenery.draw(canvas, assets, world, view);
        for &[x, y, w, h] in battle.backdrops() {
            scenery::draw_room(canvas, Rect::new(x, y, w, h), view);
        }
        Side::BOTH.into_iter().for_each(|side| draw_trail(canvas, battle, side, view));
        world.draw(canvas.bytes_mut(), view);
        art::draw_strain(canvas, world, view);
        draw_water_line(canvas, battle, view);
        Painter { canvas, assets, view, steps: battle.steps() }.draw(battle.pieces(), load);
        self.effects.draw(canvas, view);
    }

    fn point_at_high_shots(&self, canvas: &mut Canvas, battle: &Battle) {
        for flight in &battle.pieces().shots {
            let (x, y) = self.camera.to_canvas(flight.position).cell();
            if y < -4 {
                let arrow = Stance::default().angle(-90.0).tint(palette::fade(art::team(flight.side).0[2], 0.6));
                canvas.sprite(&self.assets.sprite("siege_icons/arrow"), x, 3, arrow);
            }
        }
    }
}

/// A flood's height shows across the whole field, so that it is seen to climb while it is still in the ground.
fn draw_water_line(canvas: &mut Canvas, battle: &Battle, view: View) {
    let Some(tide) = battle.flood() else { return };
    let drift = (battle.steps() / 8 % WAVE_LENGTH as u64) as i32;
    for x in 0..canvas.width() {
        let phase = (x + view.x + drift).rem_euclid(WAVE_LENGTH);
        if phase < WAVE_LENGTH * 2 / 3 {
            let crest = i32::from((2..WAVE_LENGTH * 2 / 3 - 2).contains(&phase));
            canvas.pixel(x, tide.line as i32 - view.y - crest, palette::fade(palette::CYAN, 0.8));
        }
    }
}

fn draw_trail(canvas: &mut Canvas, battle: &Battle, side: Side, view: View) {
    let colour = art::team(side).0[1];
    for (index, point) in battle.trail(side).iter().enumerate() {
        let (x, y) = point.cell();
        let dot = Rect::new(x - view.x, y - view.y, 2, 2);
        if side == Side::Blue || battle.turn().is_some() {
            canvas.rect(dot.moved(0, 1), palette::fade(colour, 0.55));
            canvas.rect(dot, WHITE);
        } else if index % 2 == 0 {
            canvas.rect(dot, palette::fade(colour, 0.4));
        }
    }
}
