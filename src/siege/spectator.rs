//! A battle for a recording: the whole field, or a part of it, from a still camera, so that little changes from frame to frame.

use sandcastle_engine::Vec2;

use super::gauges::{GAUGES_SIZE, draw_gauges};
use super::rules::{Battle, Level};
use super::stage::{Gaze, Stage};
use crate::shell::assets::Assets;
use crate::shell::ui::{Canvas, Rect};

/// In a larger world the camera follows the shots.
const LARGEST: (i32, i32) = (2048, 720);

pub struct Spectator {
    battle: Battle,
    stage: Stage,
    canvas: Canvas,
    /// Where the camera is held.
    centre: Option<Vec2>,
    assets: Assets,
}

impl Spectator {
    /// `view` is the part of the world to show, if not all of it.
    pub fn new(assets: &Assets, level: &Level, battle: Battle, view: Option<Rect>) -> Result<Self, String> {
        let world = Rect::new(0, 0, battle.world().settings().width as i32, battle.world().settings().height as i32);
        if view.is_some_and(|view| view.within(world) != view || view.w > LARGEST.0 || view.h > LARGEST.1) {
            let ((w, h), (most_w, most_h)) = ((world.w, world.h), LARGEST);
            return Err(format!("the view must lie in the world, which is {w}×{h}, and be {most_w}×{most_h} at most"));
        }
        let shown = view.unwrap_or(world);
        let canvas = Canvas::new(LARGEST.0.min(shown.w), LARGEST.1.min(shown.h));
        let centre = view.map(|view| Vec2::new((2 * view.x + view.w) as f32, (2 * view.y + view.h) as f32) / 2.0);
        let stage = Stage::new(assets, &battle, &level.sky, canvas.bounds());
        Ok(Self { battle, stage, canvas, centre, assets: assets.clone() })
    }

    pub fn bounds(&self) -> Rect {
        self.canvas.bounds()
    }

    /// Runs the battle on to a step, and draws it.
    pub fn picture_at(&mut self, step: u64) -> &Canvas {
        while self.battle.steps() < step {
            self.battle.step();
            self.stage.watch(&self.battle);
            self.stage.camera.hold_steady();
            self.stage.camera.step(&self.battle);
            self.hold_camera();
        }
        self.hold_camera();
        self.stage.draw(&mut self.canvas, &self.battle, None);
        let gauges = self.bounds().inset(4).cut_top(GAUGES_SIZE.1).centred(GAUGES_SIZE.0, GAUGES_SIZE.1);
        draw_gauges(&mut self.canvas, &self.assets, &self.battle, gauges);
        &self.canvas
    }

    fn hold_camera(&mut self) {
        if let Some(centre) = self.centre {
            self.stage.camera.cut_to(Gaze::At(centre), &self.battle);
        }
    }
}
