//! The model as it is seen and heard.

use sandcastle_engine::{DebugLayers, Vec2, View};

use super::camera::Camera;
use super::rules::Model;
use crate::shell::app::Context;
use crate::shell::assets::Assets;
use crate::shell::ui::{Canvas, Rect, palette};
use crate::siege::kit::{Backdrop, Effects, LevelRules, draw_pieces};

/// The most rows from the world's bottom up to where the distant hills stand.
const HORIZON: i32 = 64;
/// In cells.
const MOST_SHAKE: f32 = 5.0;
/// The share of a shake that is left after each step.
const SHAKE_KEPT: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Look {
    /// Blasts do not shake it.
    pub is_steady: bool,
    pub shows_stress: bool,
}

/// Dust, sounds and shaking, none of which is part of the model.
pub struct Stage {
    effects: Effects,
    /// The world's step when it was last watched.
    step: u64,
    shake: f32,
}

impl Stage {
    pub fn new(assets: &Assets) -> Self {
        Self { effects: Effects::new(assets), step: 0, shake: 0.0 }
    }

    /// Call it in every step, before the model's own.
    pub fn settle(&mut self, model: &Model, assets: &Assets) {
        self.shake *= SHAKE_KEPT;
        // After a leap in time, such as an undo, the dust is of things that have not happened.
        if model.world.steps() != self.step {
            *self = Self { step: model.world.steps(), ..Self::new(assets) };
        }
    }

    /// Call it after each step of the model.
    pub fn watch(&mut self, model: &Model, camera: Camera, cx: &mut Context) {
        self.step = model.world.steps();
        self.effects.watch(&model.world, &model.pieces, seen(camera, cx.bounds()));
        self.effects.play_sounds(&model.world, 1.0, cx);
        if cx.settings.shake {
            self.shake = self.shake.max(self.effects.jolt).min(MOST_SHAKE);
        }
    }

    /// Covers the canvas with what the camera sees.
    pub fn draw(&self, canvas: &mut Canvas, model: &Model, camera: Camera, look: Look, assets: &Assets) {
        let (View { x, y, width, height }, zoom) = (seen(camera, canvas.bounds()), camera.zoom());
        if zoom == 1.0 {
            return self.draw_cells(canvas, model, (x, y), look, assets);
        }
        let mut cells = Canvas::new(width as i32, height as i32);
        self.draw_cells(&mut cells, model, (x, y), look, assets);
        let corner = camera.to_canvas(Vec2::new(x as f32, y as f32));
        match zoom < 1.0 {
            true => canvas.blit(&cells.shrunk(zoom.recip() as i32), 0, 0, 1),
            false => canvas.blit(&cells, corner.x.round() as i32, corner.y.round() as i32, zoom as i32),
        }
    }

    fn draw_cells(&self, canvas: &mut Canvas, model: &Model, (x, y): (i32, i32), look: Look, assets: &Assets) {
        let y = if look.is_steady || self.step % 4 < 2 { y } else { y - self.shake as i32 };
        draw_model(canvas, model, (x, y), assets);
        let view = View { x, y, width: canvas.width() as u32, height: canvas.height() as u32 };
        let mut layers = DebugLayers::default();
        layers.stress = look.shows_stress;
        model.world.draw_debug(canvas.bytes_mut(), view, layers);
        self.effects.draw(canvas, view);
    }
}

/// The cells that cover a canvas, with those that its edges cut through.
fn seen(camera: Camera, canvas: Rect) -> View {
    let (x, y) = camera.origin().cell();
    let [width, height] = [canvas.w, canvas.h].map(|side| (side as f32 / camera.zoom()) as u32 + 2);
    View { x, y, width, height }
}

/// At one pixel to a cell, with this cell at the canvas's top left.
pub fn draw_model(canvas: &mut Canvas, model: &Model, (x, y): (i32, i32), assets: &Assets) {
    let (world, (width, height)) = (&model.world, model.size().cell());
    let horizon = height - HORIZON.min(height / 5) - y;
    let sky = model.rules.as_ref().and_then(|rules| rules.sky.as_deref()).unwrap_or(LevelRules::USUAL_SKY);
    Backdrop { sky, scroll: x, horizon, drift: world.steps() as f32 / 30.0 }.draw(canvas, assets);
    shade_outside(canvas, Rect::new(-x, -y, width, height));
    let view = View { x, y, width: canvas.width() as u32, height: canvas.height() as u32 };
    world.draw(canvas.bytes_mut(), view);
    draw_pieces(canvas, assets, &model.pieces, view, world.steps());
}

/// Shows where the world ends. Things may fly above it, so the sky there is only dimmed.
fn shade_outside(canvas: &mut Canvas, world: Rect) {
    let mut rest = canvas.bounds();
    let world = world.within(rest);
    canvas.rect(rest.cut_left(world.x), palette::INK);
    canvas.rect(rest.cut_right(rest.right() - world.right()), palette::INK);
    canvas.rect(rest.cut_bottom(rest.bottom() - world.bottom()), palette::INK);
    canvas.rect(rest.cut_top(world.y), palette::fade(palette::INK, 0.35));
}
