//! A battle for a recording: the whole field from a still camera, so that little changes from frame to frame.

use super::gauges::{GAUGES_SIZE, draw_gauges};
use super::rules::{Battle, Level};
use super::stage::Stage;
use crate::shell::assets::Assets;
use crate::shell::ui::{Canvas, Rect};

/// In a larger world the camera follows the shots.
const LARGEST: (i32, i32) = (2048, 720);

pub struct Spectator {
    battle: Battle,
    stage: Stage,
    canvas: Canvas,
    assets: Assets,
}

impl Spectator {
    pub fn new(assets: &Assets, level: &Level, battle: Battle) -> Self {
        let settings = battle.world().settings();
        let canvas = Canvas::new(LARGEST.0.min(settings.width as i32), LARGEST.1.min(settings.height as i32));
        Self { stage: Stage::new(assets, &battle, &level.sky, canvas.bounds()), battle, canvas, assets: assets.clone() }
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
        }
        self.stage.draw(&mut self.canvas, &self.battle, None);
        let gauges = self.bounds().inset(4).cut_top(GAUGES_SIZE.1).centred(GAUGES_SIZE.0, GAUGES_SIZE.1);
        draw_gauges(&mut self.canvas, &self.assets, &self.battle, gauges);
        &self.canvas
    }
}
