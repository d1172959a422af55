//! Everything outside itself that a screen can use.

use super::storage::Storage;
use super::toasts::Toasts;
use super::{Link, Screen, Settings, Stored};
use crate::shell::assets::Assets;
use crate::shell::audio::Audio;
use crate::shell::ui::{Rect, Ui};
use crate::{platform, routes};

pub struct Context {
    pub assets: Assets,
    pub ui: Ui,
    /// A change is applied and kept.
    pub settings: Settings,
    pub(super) bounds: Rect,
    pub(super) steps: u64,
    pub(super) next_screen: Option<Box<dyn Screen>>,
    pub(super) wants_to_quit: bool,
    pub(super) toasts: Toasts,
    pub(super) storage: Storage,
    /// Only a live context has any.
    audio: Option<Audio>,
}

impl Context {
    /// For recordings, tests and benchmarks: it is silent, and touches none of the user's files.
    pub fn headless(assets: Assets) -> Self {
        Self {
            assets,
            ui: Ui::default(),
            settings: Settings::default(),
            bounds: Rect::new(0, 0, 640, 360),
            steps: 0,
            next_screen: None,
            wants_to_quit: false,
            toasts: Toasts::default(),
            storage: Storage::default(),
            audio: None,
        }
    }

    /// For a player: with sound, kept progress and hot reload.
    pub fn live(assets: Assets) -> Self {
        let mut storage = Storage::on(platform::Shelf::usual());
        Self { settings: storage.load(), storage, audio: Some(Audio::default()), ..Self::headless(assets.watched()) }
    }

    pub fn is_live(&self) -> bool {
        self.audio.is_some()
    }

    /// The canvas.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Steps since the game started.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Changes screen at the end of this step.
    pub fn go(&mut self, screen: impl Screen + 'static) {
        self.next_screen = Some(Box::new(screen));
    }

    pub fn go_home(&mut self) {
        self.next_screen = Some(routes::home(self));
    }

    /// Goes to the start of a mode, such as `sandbox`.
    pub fn open(&mut self, mode: &str) {
        match routes::open(&Link { mode: mode.to_owned(), ..Link::default() }, self) {
            Ok(screen) => self.next_screen = Some(screen),
            Err(problem) => self.toast(problem),
        }
    }

    pub fn quit(&mut self) {
        self.wants_to_quit = self.can_quit();
    }

    /// A page cannot close itself.
    pub fn can_quit(&self) -> bool {
        platform::CAN_QUIT
    }

    /// Shows a message for a few seconds.
    pub fn toast(&mut self, message: impl Into<String>) {
        self.toasts.add(message.into());
    }

    /// Plays a sound from `sounds.toml`.
    pub fn play(&mut self, name: &str) {
        self.play_at(name, 1.0, 0.0);
    }

    /// `loudness` is from 0 to 1, and `pan` from -1 on the left to 1 on the right.
    pub fn play_at(&mut self, name: &str, loudness: f32, pan: f32) {
        self.play_first_of(&[name], loudness, pan);
    }

    /// The material's own sound, if it has one.
    pub fn play_impact(&mut self, material: &str, loudness: f32, pan: f32) {
        self.play_first_of(&[&format!("impact_{material}"), "impact"], loudness, pan);
    }

    fn play_first_of(&mut self, names: &[&str], loudness: f32, pan: f32) {
        if let Some(audio) = &mut self.audio {
            // The ear hears the square as an even rise.
            let gain = loudness.clamp(0.0, 1.0) * self.settings.volume.clamp(0.0, 1.0).powi(2);
            audio.play(&self.assets, names, gain, pan, self.steps);
        }
    }

    /// The default, if nothing readable is kept.
    pub fn load<T: Stored>(&mut self) -> T {
        self.storage.load()
    }

    pub fn store<T: Stored>(&mut self, value: &T) {
        self.storage.store(value);
    }

    /// Hands the user a new file, or a download, and says so. Returns whether it worked.
    pub fn offer_file(&mut self, name: &str, bytes: &[u8]) -> bool {
        let outcome = if self.is_live() { platform::offer_file(name, bytes) } else { Ok(name.to_owned()) };
        let worked = outcome.is_ok();
        self.toast(outcome.map_or_else(|problem| problem, |name| format!("Saved {name}")));
        worked
    }

    /// Lets the user choose a file, which arrives later as a dropped one does.
    pub fn pick_file(&mut self) {
        if self.is_live() {
            platform::pick_file();
        }
    }
}
