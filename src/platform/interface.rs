//! Where a platform and the program that runs on it meet.

use super::event::Event;
use super::viewport::Viewport;

/// What runs in a window.
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "some of it only a page calls"))]
pub trait Application {
    fn event(&mut self, event: Event);

    /// `density` is the system's scale factor.
    fn resize(&mut self, width: u32, height: u32, density: f32);

    /// One sixtieth of a second.
    fn step(&mut self);

    /// Takes in the waiting events now, with steps that are borrowed from those to come. A phone's browser shows its
    /// keyboard or its file picker only while it is still handling the touch.
    fn catch_up(&mut self);

    /// Whether typed text is wanted, so that dead keys compose and a phone shows its keyboard.
    fn takes_text(&self) -> bool;

    /// Shows the user a message.
    fn tell(&mut self, message: String);

    /// The address has changed to this one, as by Back.
    fn go_to(&mut self, address: &str);

    fn frame(&mut self) -> Frame<'_>;

    /// Whether the window should fill the screen. The platform changes it when the user does so by other means.
    fn full_screen(&mut self) -> &mut bool;

    /// The user wants to close the window.
    fn ask_to_quit(&mut self);

    fn has_quit(&self) -> bool;

    /// The program may end now, with no more steps. Returns whether that would lose nothing.
    fn suspend(&mut self) -> bool;

    /// An object that tells its state, for tests that drive a window or a page.
    fn status(&self) -> serde_json::Value;
}

/// A picture to show.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The viewport's canvas, in rows.
    pub rgba: &'a [u8],
    pub viewport: Viewport,
}

/// What a speaker plays. Its copies share one state, so that a device's thread can have one.
pub trait Sound: Clone + Send + Sync + 'static {
    /// In samples a second.
    fn set_rate(&self, rate: u32);

    /// The next `count` samples for the left and the right, each from -1 to 1.
    fn render(&self, count: usize) -> Vec<[f32; 2]>;
}

/// A browser's address and history. A desktop's window has no such thing.
pub trait AddressBar {
    /// The page's own address.
    fn site(&self) -> String;

    /// `address` is what follows the site. Back leads from a new entry to the one before.
    fn show(&self, address: &str, is_new_entry: bool);

    /// Hands the user a whole address to pass on, and says so.
    fn share(&self, address: &str);
}

/// Named items that outlast the program, and that all of its windows or tabs share. Errors are for the user to read.
pub trait Store {
    fn names(&self) -> Result<Vec<String>, String>;

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String>;

    /// Whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String>;

    fn remove(&self, name: &str) -> Result<(), String>;

    /// Where the user would find an item.
    fn location(&self, name: &str) -> String;

    /// Names that this entry of a tab's history remembers through a reload. A desktop's window has no such thing.
    fn bookmarks(&self) -> Vec<String> {
        Vec::new()
    }

    fn set_bookmarks(&self, _names: &[String]) {}
}
