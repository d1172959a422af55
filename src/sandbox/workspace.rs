//! One open world, with all that shows it, runs it and keeps it.

use std::collections::{BTreeMap, BTreeSet};

use sandcastle_engine::{LedgerRow, Vec2};
use serde_json::{Value, json};

use super::autosave::{Autosave, Reopened};
use super::camera::Camera;
use super::capture::Recording;
use super::config::Config;
use super::rules::{Bench, Kit, Model, Mounted, Tool, motors};
use super::source::Source;
use super::stage::{Look, Stage};
use crate::inspector::{Inspector, pixels_astray};
use crate::recording::{self, RecordingError};
use crate::shell::app::{Context, Occasion};
use crate::shell::assets::MATERIALS;
use crate::shell::storage::Draft;
use crate::shell::ui::{Canvas, Rect};
use crate::siege::kit::{Trial, Tuning};

/// In slow motion the world takes one step in this many.
const SLOWNESS: u64 = 5;
/// The keys under which the sandbox lists what is wrong with its files.
const SCENE_PROBLEM: &str = "the sandbox's scene";
const MATERIALS_PROBLEM: &str = "the sandbox's materials";

pub struct Workspace {
    pub bench: Bench,
    pub source: Source,
    pub camera: Camera,
    pub inspector: Inspector,
    pub recording: Option<Recording>,
    /// The user wants to play it, which the screen sees to at the end of the step.
    pub trial: Option<Trial>,
    pub is_paused: bool,
    pub is_slow: bool,
    pub shows_stress: bool,
    /// The user has done what these say, so they are no longer shown over the sky.
    pub helps_heeded: BTreeSet<&'static str>,
    /// One step has been asked for while paused.
    is_nudged: bool,
    /// The part of the canvas that the buttons leave free.
    area: Rect,
    stage: Stage,
    autosave: Autosave,
}

impl Workspace {
    /// A user's file opens paused, or the moment that it holds would be gone before it was seen.
    pub fn new(source: Source, cx: &mut Context) -> Self {
        let bench = Bench::new(source.start.clone(), Kit::default());
        Self { is_paused: !source.is_asset(), ..Self::with(bench, Draft::default(), source, cx) }
    }

    /// With the work in a draft, paused.
    pub fn resumed(Reopened { draft, source, bench }: Reopened, cx: &mut Context) -> Self {
        cx.storage.resume(&draft);
        cx.toast(match bench.work().is_some_and(|work| work.is_behind_restart) {
            true => "Undo brings back your work from before the restart",
            false => "Your work is back. Play goes on with it, and the menu has Restart",
        });
        Self::with(bench, draft, source, cx)
    }

    fn with(mut bench: Bench, draft: Draft, source: Source, cx: &mut Context) -> Self {
        let mut inspector = Inspector::default();
        if let Some(start) = Config::load(&cx.assets).scenes.get(&source.name).filter(|_| source.is_asset()) {
            bench.kit.tool = start.tool.unwrap_or(Tool::Paint);
            start.layers.iter().for_each(|layers| inspector.show_only(layers));
        }
        Self {
            autosave: Autosave::new(draft, &bench),
            bench,
            source,
            // Any real world differs in size, so the first step aims it.
            camera: Camera::new(Vec2::ZERO, cx.bounds()),
            inspector,
            recording: None,
            trial: None,
            is_paused: true,
            is_slow: false,
            shows_stress: false,
            helps_heeded: BTreeSet::new(),
            is_nudged: false,
            area: cx.bounds(),
            stage: Stage::new(&cx.assets),
        }
    }

    /// Call it before it gives way to another, or to another screen.
    pub fn close(&mut self, cx: &mut Context) {
        if self.recording.is_some() {
            self.start_or_stop_recording(cx);
        }
        [SCENE_PROBLEM, MATERIALS_PROBLEM].into_iter().for_each(|key| cx.assets.report(key, None));
    }

    pub fn fit(&mut self, area: Rect) {
        self.area = area;
        let model = self.bench.model();
        self.camera.fit(model.size(), area, || driven_places(model).next());
    }

    /// Works the motors that keys drive. That sets time going, and the camera keeps up with the nearest of them.
    pub fn drive(&mut self, keys: Vec2) {
        self.bench.drive(keys);
        self.is_paused &= keys == Vec2::ZERO;
        let middle = self.camera.to_world(self.camera.centre());
        let nearer = |a: &Vec2, b: &Vec2| (*a - middle).length().total_cmp(&(*b - middle).length());
        if keys.x != 0.0
            && let Some(place) = driven_places(self.bench.model()).min_by(nearer)
        {
            self.camera.follow(place);
        }
    }

    /// Takes in the materials and the scene, if they have just been saved.
    pub fn reload(&mut self, cx: &mut Context) {
        if cx.assets.changed(MATERIALS) {
            let refusal = self.source.materials(&cx.assets).and_then(|new| self.bench.set_materials(new)).err();
            cx.assets.report(MATERIALS_PROBLEM, refusal.map(|error| format!("{MATERIALS}: {error}")));
        }
        if let Some(outcome) = self.source.poll(&cx.assets) {
            if outcome.is_ok() {
                self.autosave.forget_start();
                self.restart();
                cx.toast(format!("Reloaded {}", self.source.name));
            }
            cx.assets.report(SCENE_PROBLEM, outcome.err());
        }
    }

    pub fn restart(&mut self) {
        self.bench.replace(self.source.start.clone());
    }

    pub fn step_once(&mut self) {
        (self.is_paused, self.is_nudged) = (true, true);
    }

    pub fn advance(&mut self, cx: &mut Context) {
        self.stage.settle(self.bench.model(), &cx.assets);
        let is_due = !self.is_paused && (!self.is_slow || cx.steps().is_multiple_of(SLOWNESS));
        if std::mem::take(&mut self.is_nudged) || is_due {
            self.bench.step(&Tuning::load(&cx.assets), self.inspector.timer());
            self.stage.watch(self.bench.model(), self.camera, cx);
        }
        self.record(cx);
    }

    /// Covers the canvas with what the camera sees.
    pub fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let model = self.bench.model();
        let look = Look { is_steady: self.inspector.is_open, shows_stress: self.shows_stress };
        self.stage.draw(canvas, model, self.camera, look, &cx.assets);
        self.inspector.draw_layers(canvas, &model.world, self.camera.origin(), self.camera.zoom());
    }

    pub fn autosave(&mut self, occasion: Occasion, cx: &mut Context) {
        self.autosave.run(occasion, &self.bench, &self.source, cx);
    }

    pub fn draft(&self) -> &Draft {
        &self.autosave.draft
    }

    pub fn discard_draft(&mut self, cx: &mut Context) {
        self.autosave.discard(&self.bench, cx);
    }

    /// Saves what is on the screen.
    pub fn save(&mut self, cx: &mut Context) {
        match self.bench.work() {
            Some(work) if !work.is_behind_restart => _ = self.save_work(cx),
            _ => _ = self.offer_save(self.bench.model(), cx),
        }
    }

    /// Saves what the user has made, which after a restart is not on the screen. Returns whether it could.
    pub fn save_work(&mut self, cx: &mut Context) -> bool {
        let is_saved = self.bench.work().is_none_or(|work| self.offer_save(&work.model(), cx));
        if is_saved {
            self.bench.mark_saved();
        }
        is_saved
    }

    fn offer_save(&self, model: &Model, cx: &mut Context) -> bool {
        let bytes = model.to_save().map_err(|problem| cx.toast(problem));
        bytes.is_ok_and(|bytes| cx.offer_file(&format!("{}.sand", self.source.name), &bytes))
    }

    pub fn take_screenshot(&self, cx: &mut Context) {
        let mut frame = self.blank_frame();
        self.draw(&mut frame, cx);
        self.offer_picture("png", recording::png(frame.bytes(), frame.width() as u32, frame.height() as u32), cx);
    }

    pub fn start_or_stop_recording(&mut self, cx: &mut Context) {
        match self.recording.take() {
            Some(recording) => self.offer_picture("gif", recording.finish(), cx),
            None => {
                self.recording = Recording::new(self.blank_frame()).map_err(|error| cx.toast(error.to_string())).ok()
            }
        }
    }

    fn record(&mut self, cx: &mut Context) {
        let Some(mut recording) = self.recording.take() else { return };
        match recording.step(|frame| self.draw(frame, cx)) {
            Ok(()) if recording.is_full() => self.offer_picture("gif", recording.finish(), cx),
            Ok(()) => self.recording = Some(recording),
            Err(error) => cx.toast(error.to_string()),
        }
    }

    /// The canvas down to the tray.
    fn blank_frame(&self) -> Canvas {
        Canvas::new(self.area.right(), self.area.bottom())
    }

    fn offer_picture(&self, extension: &str, bytes: Result<Vec<u8>, RecordingError>, cx: &mut Context) {
        match bytes {
            Ok(bytes) => _ = cx.offer_file(&format!("{}.{extension}", self.source.name), &bytes),
            Err(error) => cx.toast(error.to_string()),
        }
    }

    pub fn status(&self) -> Value {
        let (model, (undos, redos)) = (self.bench.model(), self.bench.depths());
        let (world, ledger) = (&model.world, model.world.ledger());
        let amount = |row: LedgerRow| (&world.materials().get(row.material).name, row.added - row.removed);
        let motor = |Mounted { joint, motor, .. }: &Mounted| json!({"at": <[f32; 2]>::from(joint.anchors[0]), "control": motor.control, "speed": motor.speed});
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
            "motors": motors(world).iter().map(motor).collect::<Vec<_>>(),
            "title": model.rules.as_ref().map(|rules| &rules.title),
            "figures": model.pieces.figures.len(),
            "tool": self.bench.kit.tool,
            "material": self.bench.kit.material(),
            "radius": self.bench.kit.radius(),
            "in_gesture": self.bench.gesture().is_some(),
            "undos": undos,
            "redos": redos,
            "unsaved": self.bench.has_unsaved_work(),
            "paused": self.is_paused,
            "slow": self.is_slow,
            "zoom": self.camera.zoom(),
            "origin": <[f32; 2]>::from(self.camera.origin()),
            "recording": self.recording.is_some(),
            "stress": self.shows_stress,
            "inspector": self.inspector.status(),
        })
    }
}

/// Where the motors are that keys drive.
fn driven_places(model: &Model) -> impl Iterator<Item = Vec2> + use<> {
    motors(&model.world).into_iter().filter(|each| each.motor.control.is_keys()).map(|each| each.joint.anchors[0])
}
