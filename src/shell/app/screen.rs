//! A screen, and everything outside itself that it can use. Each names the other, so they share a file.

use super::link::{Link, site_of};
use super::settings::Settings;
use super::toasts::Toasts;
use crate::platform::{self, AddressBar, Layout, LocalStore, Store};
use crate::shell::assets::Assets;
use crate::shell::audio::Audio;
use crate::shell::input::Input;
use crate::shell::storage::{MemoryStore, Storage, Stored};
use crate::shell::ui::{Canvas, Rect, Ui};

/// One mode of the game. It knows nothing of windows, so it also runs in tests and recordings.
pub trait Screen {
    /// One sixtieth of a second. Widgets are asked for here, and drawn over the screen for it.
    fn update(&mut self, input: &Input, cx: &mut Context);

    /// Covers the whole canvas. It is called any number of times a step, and never before the first.
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context);

    /// Draws on top of the widgets.
    fn draw_over(&mut self, _canvas: &mut Canvas, _cx: &Context) {}

    fn layout(&self) -> Layout {
        Layout::Wide
    }

    /// What would open this screen again: where it began, not what has been done in it since, which drafts keep.
    /// The page's address follows it, and each change is one more press of Back. None leaves the address as it is.
    fn link(&self) -> Option<Link> {
        None
    }

    /// Keeps the user's work in storage, if it has changed. It is called twice a second, and on every way out.
    fn autosave(&mut self, _occasion: Occasion, _cx: &mut Context) {}

    /// Whether it has work that no file holds. If storage is full too, `save` is offered before the window closes.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// Saves that work to a file, and returns whether it could.
    fn save(&mut self, _cx: &mut Context) -> bool {
        false
    }

    /// What to ask before the window closes or a link takes its place, while it holds something that is never kept.
    fn question_before_leaving(&self) -> Option<&'static str> {
        None
    }

    /// An object that names the screen and tells its state, for tests that drive a window or a page.
    fn status(&self) -> serde_json::Value;
}

/// What is left of the old screen while the new one starts.
pub trait Transition {
    /// Returns whether it goes on.
    fn step(&mut self) -> bool;

    /// Draws over the new screen.
    fn draw(&self, canvas: &mut Canvas);
}

/// Why a screen is asked to keep the user's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// A little time has passed.
    Routine,
    /// The screen is being left or hidden, and there may be no other chance.
    Leaving,
}

/// The game's screens, by their links.
#[derive(Clone, Copy)]
pub struct Routes {
    /// A link with no mode is the first screen.
    pub open: fn(&Link, &mut Context) -> Opened,
    /// How an old screen, of which this is the last picture, gives way to the next.
    pub transition: fn(&Canvas) -> Option<Box<dyn Transition>>,
}

type Opened = Result<Box<dyn Screen>, String>;

impl Routes {
    const NONE: Self = Self { open: |_, _| Err("There is no other screen".to_owned()), transition: |_| None };
}

pub struct Context {
    pub assets: Assets,
    pub ui: Ui,
    /// A change is applied and kept.
    pub settings: Settings,
    pub storage: Storage,
    pub(super) bounds: Rect,
    pub(super) steps: u64,
    pub(super) next_screen: Option<Box<dyn Screen>>,
    pub(super) wants_to_quit: bool,
    pub(super) toasts: Toasts,
    pub(super) routes: Routes,
    pub(super) address_bar: Option<Box<dyn AddressBar>>,
    /// Only a live context has any.
    audio: Option<Audio>,
    /// A test writes no file, and looks here instead.
    #[cfg(test)]
    pub last_offered: Vec<u8>,
    /// A test leaves the clipboard alone, and looks here instead.
    #[cfg(test)]
    pub last_copied: String,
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
            storage: Storage::new(MemoryStore::default()),
            routes: Routes::NONE,
            address_bar: None,
            audio: None,
            #[cfg(test)]
            last_offered: Vec::new(),
            #[cfg(test)]
            last_copied: String::new(),
        }
    }

    /// For a player: with sound, kept work and hot reload.
    pub fn live(assets: Assets, routes: Routes) -> Self {
        let silent = Self::headless(assets.watched()).with_routes(routes);
        Self { audio: Some(Audio::default()), ..silent }.with_store(LocalStore::usual())
    }

    pub fn with_routes(self, routes: Routes) -> Self {
        Self { routes, ..self }
    }

    pub fn with_store(self, store: impl Store + 'static) -> Self {
        let mut storage = Storage::new(store);
        Self { settings: storage.load(), storage, ..self }
    }

    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn with_address_bar(self, bar: impl AddressBar + 'static) -> Self {
        Self { address_bar: Some(Box::new(bar)), ..self }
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
        self.follow(&Link::default());
    }

    /// Goes to the start of a mode, such as `sandbox`.
    pub fn open(&mut self, mode: &str) {
        self.follow(&Link::to(mode));
    }

    pub fn follow(&mut self, link: &Link) {
        match (self.routes.open)(link, self) {
            Ok(screen) => self.next_screen = Some(screen),
            Err(problem) => self.toast(problem),
        }
    }

    /// The screen that an address names. If it is wrong, the user is told why and gets the first screen.
    pub fn screen_at(&mut self, address: &str) -> Opened {
        let open = self.routes.open;
        Link::from_address(address).and_then(|link| open(&link, self)).or_else(|problem| {
            self.toast(problem);
            open(&Link::default(), self)
        })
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

    /// Call it in every step until it says that the user has closed it.
    pub fn settings_dialog(&mut self) -> bool {
        let volume = self.settings.volume;
        let is_closed = self.settings.dialog(&mut self.ui, self.address_bar.is_none());
        if self.settings.volume != volume {
            self.play("click");
        }
        is_closed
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
        #[cfg(test)]
        bytes.clone_into(&mut self.last_offered);
        let outcome = if self.is_live() { platform::offer_file(name, bytes) } else { Ok(name.to_owned()) };
        let worked = outcome.is_ok();
        self.toast(outcome.map_or_else(|problem| problem, |name| format!("Saved {name}")));
        worked
    }

    /// Hands the user a link that opens this file in a mode, and says so. With no site, or if the link would be too
    /// long, it offers the file. Returns whether either worked.
    pub fn share(&mut self, mode: &str, name: &str, bytes: &[u8]) -> bool {
        let Err(problem) = self.hand_over(&Link::holding(mode, name, bytes)) else { return true };
        self.toast(format!("Share the file instead: {problem}"));
        self.offer_file(name, bytes)
    }

    fn hand_over(&mut self, link: &Link) -> Result<(), String> {
        if let Some(bar) = &self.address_bar {
            return link.to_address().map(|address| bar.share(&(bar.site() + &address)));
        }
        if self.settings.site.trim().is_empty() {
            return Err("a link needs a site, which Settings can name".to_owned());
        }
        let address = site_of(&self.settings.site)?.to_owned() + &link.to_address()?;
        #[cfg(test)]
        self.last_copied.clone_from(&address);
        if self.is_live() {
            platform::copy_text(&address)?;
        }
        self.toast("The link is copied");
        Ok(())
    }

    /// Whether a file that is dropped on the window arrives, so that the game may advise it.
    pub fn takes_drops(&self) -> bool {
        platform::takes_drops()
    }

    /// Lets the user choose a file, which arrives later as a dropped one does.
    pub fn pick_file(&mut self) {
        if self.is_live() {
            platform::pick_file();
        }
    }
}
