//! The real program in a window on a desktop of its own, worked by xdotool. Places are in canvas pixels.
//!
//! Every action waits until the game has taken it in, so that a busy machine only makes a test slower.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use image::RgbImage;
use serde_json::{Value, json};

use crate::desktop::Desktop;
use crate::process::{Process, eventually};

/// Hides every Vulkan driver.
pub const NO_GPU: (&str, &str) = ("VK_ICD_FILENAMES", "/nonexistent");

pub struct Game {
    program: Process,
    pub desktop: Desktop,
    /// X's number for it. Wayland has none.
    window: String,
}

impl Game {
    /// Draws without a GPU, which is far quicker than with an emulated one.
    pub fn start(arguments: &[&str]) -> Self {
        Self::start_with(arguments, &[])
    }

    pub fn start_with(arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        Self::start_on(Desktop::x11(), arguments, environment)
    }

    /// An empty value unsets its variable.
    pub fn start_on(desktop: Desktop, arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        let root = desktop.folder();
        fs::create_dir(root.join("files")).unwrap();
        let mut program = desktop.command(env!("CARGO_BIN_EXE_sandcastle"));
        program.args(arguments).current_dir(root.join("files")).envs([("WINIT_X11_SCALE_FACTOR", "1"), NO_GPU]);
        program.env("SANDCASTLE_DATA", root.join("data")).env("SANDCASTLE_STATUS", root.join("status.json"));
        program.stderr(fs::File::create(root.join("errors.txt")).unwrap());
        for &(name, value) in environment {
            if value.is_empty() {
                program.env_remove(name)
            } else {
                program.env(name, value)
            };
        }

        let mut game = Self { program: Process::start(&mut program), desktop, window: String::new() };
        game.wait_for("the first frame", Value::is_object);
        if !game.desktop.is_wayland() {
            game.window = game.desktop.focus("^Sandcastle$");
            game.resize(1280, 720);
        }
        game
    }

    /// The program's current folder, which starts empty.
    pub fn folder(&self) -> PathBuf {
        self.desktop.folder().join("files")
    }

    /// Null before the first frame.
    pub fn status(&self) -> Value {
        fs::read(self.desktop.folder().join("status.json"))
            .map_or(Value::Null, |json| serde_json::from_slice(&json).unwrap())
    }

    pub fn wait_for(&self, what: &str, mut condition: impl FnMut(&Value) -> bool) -> Value {
        let errors = || fs::read_to_string(self.desktop.folder().join("errors.txt")).unwrap();
        let has_failed = || errors().contains("panicked") || errors().starts_with("error:");
        let mut status = Value::Null;
        let has_ended = eventually(|| {
            status = self.status();
            has_failed() || condition(&status)
        });
        assert!(has_ended && !has_failed(), "waited in vain for {what}\n{status}\n{}", errors());
        status
    }

    pub fn steps(&self) -> u64 {
        self.status()["app"]["steps"].as_u64().unwrap()
    }

    pub fn wait_steps(&self, count: u64) {
        let end = self.steps() + count;
        self.wait_for("steps to pass", |status| status["app"]["steps"].as_u64() >= Some(end));
    }

    /// Freezes the program for a while, as a sleeping computer does.
    pub fn stall(&self, time: Duration) {
        self.program.signal("STOP");
        std::thread::sleep(time);
        self.program.signal("CONT");
    }

    /// Waits for a widget with this label.
    pub fn place_of(&self, label: &str) -> (i32, i32) {
        let find = |status: &Value| status["app"]["widgets"].as_array()?.iter().find(|w| w["label"] == label).cloned();
        let widget = find(&self.wait_for(&format!("a widget \"{label}\""), |status| find(status).is_some())).unwrap();
        serde_json::from_value(widget["at"].clone()).unwrap()
    }

    pub fn click(&self, label: &str) {
        let (x, y) = self.place_of(label);
        self.click_at(x, y);
    }

    /// With the mouse's own timing, where other actions wait for the game.
    pub fn double_click(&self, label: &str, gap: Duration) {
        let (x, y) = self.place_of(label);
        self.move_to(x, y);
        self.press(&["click", "--repeat", "2", "--delay", &gap.as_millis().to_string(), "1"]);
    }

    pub fn click_at(&self, x: i32, y: i32) {
        self.drag((x, y), (x, y));
    }

    pub fn drag(&self, from: (i32, i32), to: (i32, i32)) {
        self.move_to(from.0, from.1);
        self.mouse_down(1);
        self.move_to(to.0, to.1);
        self.mouse_up(1);
    }

    /// Outside the window, a button must be down.
    pub fn move_to(&self, x: i32, y: i32) {
        let scale = self.status()["app"]["scale"].as_i64().unwrap() as i32;
        self.move_in_window(x * scale, y * scale);
        self.wait_for("the pointer", |status| status["app"]["pointer"] == json!([x, y]));
    }

    /// In the window's pixels. Does not wait.
    pub fn move_in_window(&self, x: i32, y: i32) {
        self.desktop.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
    }

    /// 1 is left, 2 middle and 3 right.
    pub fn mouse_down(&self, button: u8) {
        self.press(&["mousedown", &button.to_string()]);
    }

    pub fn mouse_up(&self, button: u8) {
        self.act(&["mouseup", &button.to_string()]);
    }

    /// As xdotool names it, such as `Return` or `ctrl+z`.
    pub fn key(&self, key: &str) {
        self.press(&["key", key]);
    }

    pub fn type_text(&self, text: &str) {
        self.press(&["type", "--", text]);
        self.wait_steps(text.len() as u64);
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.on_window("windowsize", &[], &[&width.to_string(), &height.to_string()]);
        self.wait_for("the new size", |status| status["app"]["window"] == json!([width, height]));
        // The widgets move in the next step.
        self.wait_steps(1);
    }

    /// Runs one of xdotool's commands that take a window.
    pub fn on_window(&self, command: &str, flags: &[&str], values: &[&str]) {
        self.desktop.xdotool(&[&[command], flags, &[&self.window], values].concat());
    }

    /// The window's pixels, which are also written to `target/screenshots/NAME.png`.
    pub fn screenshot(&self, name: &str) -> RgbImage {
        self.settle();
        let [width, height] = serde_json::from_value(self.status()["app"]["window"].clone()).unwrap();
        let picture = self.desktop.screenshot(width, height);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("screenshots");
        fs::create_dir_all(&folder).unwrap();
        picture.save(folder.join(format!("{name}.png"))).unwrap();
        picture
    }

    pub fn act(&self, arguments: &[&str]) {
        self.desktop.xdotool(arguments);
        self.settle();
    }

    /// A new screen takes no press at first.
    fn press(&self, arguments: &[&str]) {
        self.wait_for("the screen to take presses", |status| status["app"]["guarded"] != true);
        self.act(arguments);
    }

    /// Up to five steps may have been under way, and so not have seen what was just done.
    fn settle(&self) {
        self.wait_steps(11);
    }
}
