//! The sandbox's screen. What its tools do is in `rules`.

mod bars;
mod camera;
mod capture;
mod config;
mod controls;
mod cursor;
mod dialogs;
mod gallery;
mod options;
mod rules;
mod source;
mod stage;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use sandcastle_engine::{LedgerRow, Vec2};
use serde_json::{Value, json};

use self::bars::Bars;
use self::camera::Camera;
use self::capture::Recording;
use self::config::Config;
use self::controls::Controls;
use self::dialogs::{Dialog, Exit};
use self::rules::{Bench, Kit, Tool};
pub use self::source::Source;
use self::stage::Stage;
use crate::inspector::{Inspector, pixels_astray};
use crate::shell::app::{Context, Input, Screen};
use crate::shell::assets::MATERIALS;
use crate::shell::ui::Canvas;
use crate::siege::rules::Tuning;

/// In slow motion the world takes one step in this many.
const SLOWNESS: u64 = 5;
/// The keys under which the sandbox lists what is wrong with its files.
const SCENE_PROBLEM: &str = "the sandbox's scene";
const MATERIALS_PROBLEM: &str = "the sandbox's materials";

pub struct Sandbox {
    bench: Bench,
    source: Source,
    camera: Camera,
    controls: Controls,
    stage: Stage,
    inspector: Inspector,
    dialog: Option<Dialog>,
    recording: Option<Recording>,
    is_paused: bool,
    is_slow: bool,
    /// One step has been asked for while paused.
    is_nudged: bool,
    /// These need no more explaining.
    tools_used: Vec<Tool>,
}

impl Sandbox {
    /// On a scene of the gallery, or else on the opening one.
    pub fn example(name: Option<&str>, cx: &mut Context) -> Result<Self, String> {
        let source = Source::example(name.unwrap_or(&Config::load(&cx.assets).opening), &cx.assets)?;
        Ok(Self::new(source, cx))
    }

    pub fn new(source: Source, cx: &mut Context) -> Self {
        let mut sandbox = Self {
            bench: Bench::new(source.start.clone(), Kit::default()),
            // Any real world differs in size, so the first step aims it.
            camera: Camera::new(Vec2::ZERO, cx.bounds()),
            controls: Controls::default(),
            stage: Stage::new(&cx.assets),
            inspector: Inspector::default(),
            dialog: None,
            recording: None,
            is_paused: source.is_picture,
            is_slow: false,
            is_nudged: false,
            tools_used: Vec::new(),
            source,
        };
        if let Some(start) =
            Config::load(&cx.assets).scenes.get(&sandbox.source.name).filter(|_| sandbox.source.is_asset())
        {
            sandbox.bench.kit.tool = start.tool.unwrap_or(Tool::Paint);
            if let Some(layers) = &start.layers {
                sandbox.inspector.show_only(layers);
            }
        }
        sandbox
    }

    /// Takes in the materials and the scene, if they have just been saved.
    fn reload(&mut self, cx: &mut Context) {
        if cx.assets.changed(MATERIALS) {
            let refusal = self.bench.set_materials(cx.assets.materials()).err();
            cx.assets.report(MATERIALS_PROBLEM, refusal.map(|error| format!("{MATERIALS}: {error}")));
        }
        if let Some(outcome) = self.source.poll(&cx.assets) {
            if outcome.is_ok() {
                self.bench.replace(self.source.start.clone());
                cx.toast(format!("Reloaded {}", self.source.name));
            }
            cx.assets.report(SCENE_PROBLEM, outcome.err());
        }
    }

    fn advance(&mut self, cx: &mut Context) {
        self.stage.settle(self.bench.model(), &cx.assets);
        let is_due = !self.is_paused && (!self.is_slow || cx.steps().is_multiple_of(SLOWNESS));
        if std::mem::take(&mut self.is_nudged) || is_due {
            self.bench.step(&Tuning::load(&cx.assets), self.inspector.timer());
            self.stage.watch(self.bench.model(), self.camera, cx);
        }
    }
}

impl Screen for Sandbox {
    fn update(&mut self, input: &Input, cx: &mut Context) {
        self.reload(cx);
        let bars = Bars::new(cx.bounds());
        self.camera.fit(self.bench.model().size(), bars.stage);
        if self.dialog.is_none() {
            self.follow_keys(input, cx);
            self.follow_pointer(input, cx);
        }
        self.show_bars(&bars, cx);
        self.inspector.update(&self.bench.model().world, bars.stage, input, cx);
        for file in &input.files {
            match Source::file(file, &cx.assets) {
                Ok(source) => self.leave(Exit::Open(Box::new(source)), cx),
                Err(problem) => cx.toast(problem),
            }
        }
        if self.dialog.is_some() {
            self.bench.cancel();
            self.controls.hover = None;
            self.show_dialog(input, cx);
        } else {
            self.advance(cx);
            self.record(cx);
        }
        self.camera.fit(self.bench.model().size(), bars.stage);
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        self.draw_world(canvas, cx);
        cursor::draw(canvas, &self.bench, self.camera, self.controls.hover, &cx.assets);
    }

    fn draw_over(&mut self, canvas: &mut Canvas, _: &Context) {
        if let Some(Dialog::Gallery(gallery)) = &self.dialog {
            gallery.draw(canvas);
        }
    }

    fn has_unsaved_work(&self) -> bool {
        self.bench.has_unsaved_work()
    }

    fn save(&mut self, cx: &mut Context) -> bool {
        let is_saved = match self.bench.model().to_save() {
            Ok(bytes) => cx.offer_file(&format!("{}.sand", self.source.name), &bytes),
            Err(problem) => {
                cx.toast(problem);
                false
            }
        };
        if is_saved {
            self.bench.mark_saved();
        }
        is_saved
    }

    fn status(&self) -> Value {
        let (model, (undos, redos)) = (self.bench.model(), self.bench.depths());
        let (world, ledger) = (&model.world, model.world.ledger());
        let amount = |row: LedgerRow| (&world.materials().get(row.material).name, row.added - row.removed);
        json!({
            "screen": "sandbox",
            "scene": self.source.name,
            "size": <[f32; 2]>::from(model.size()),
            "steps": world.steps(),
            "hash": format!("{:016x}", world.hash()),
            "matter": ledger.iter().copied().map(amount).collect::<BTreeMap<_, _>>(),
            "astray": pixels_astray(&ledger),
            "bodies": world.bodies().count(),
            "joints": world.joints().count(),
            "figures": model.pieces.figures.len(),
            "tool": self.bench.kit.tool,
            "material": self.bench.kit.material(),
            "radius": self.bench.kit.radius(),
            "in_gesture": self.bench.gesture().is_some(),
            "undos": undos,
            "redos": redos,
            "unsaved": self.has_unsaved_work(),
            "paused": self.is_paused,
            "slow": self.is_slow,
            "zoom": self.camera.zoom(),
            "origin": <[f32; 2]>::from(self.camera.origin()),
            "recording": self.recording.is_some(),
            "inspector": self.inspector.status(),
        })
    }
}
