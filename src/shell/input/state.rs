//! What the user did since the last step, as a screen sees it.

use sandcastle_engine::Vec2;

use crate::platform::{DroppedFile, Key};

/// At most one button or key goes down or up in a step, so the pointer is exactly where that happened.
#[derive(Clone, Debug, Default)]
pub struct Input {
    pub pointer: Pointer,
    /// In notches; positive y is away from the user.
    pub wheel: Vec2,
    /// Present while two fingers are down.
    pub pinch: Option<Pinch>,
    /// The focus was lost, a second finger landed or a dialog came. Buttons are up without having been released.
    pub cancelled: bool,
    /// The cancelled stroke was the start of a pinch. The screen takes back all that it did, and keeps what Redo had.
    pub retracted: bool,
    pub lost_focus: bool,
    /// Typed or pasted, with `\n` for each line break and no other control character.
    pub text: String,
    pub shift: bool,
    /// Ctrl, or Command on a Mac.
    pub ctrl: bool,
    pub files: Vec<DroppedFile>,
    pub(super) held: Vec<Key>,
    pub(super) struck: Option<Key>,
    pub(super) is_repeat: bool,
}

impl Input {
    pub fn pressed(&self, key: Key) -> bool {
        self.repeated(key) && !self.is_repeat
    }

    /// Pressed, or held long enough to repeat.
    pub fn repeated(&self, key: Key) -> bool {
        self.struck == Some(key)
    }

    pub fn held(&self, key: Key) -> bool {
        self.held.contains(&key) || self.repeated(key)
    }

    /// The direction of the held arrow keys, from -1 to 1 on each axis.
    pub fn arrows(&self) -> Vec2 {
        let axis = |less: Key, more: Key| f32::from(i8::from(self.held(more)) - i8::from(self.held(less)));
        Vec2::new(axis(Key::Left, Key::Right), axis(Key::Up, Key::Down))
    }

    /// For a widget that has used this step's key.
    pub fn forget_key(&mut self) {
        self.struck = None;
        self.text.clear();
    }

    /// For a widget that has the keyboard to itself.
    pub fn forget_keyboard(&mut self) {
        self.forget_key();
        self.held.clear();
    }
}

/// The mouse or the first finger, in canvas pixels.
#[derive(Clone, Debug, Default)]
pub struct Pointer {
    /// May be outside the canvas during a drag.
    pub position: Vec2,
    pub motion: Vec2,
    /// The last step's position and every one since. Only the new one when a finger lands.
    pub path: Vec<Vec2>,
    /// Also a finger.
    pub left: Press,
    pub right: Press,
    pub middle: Press,
    /// Where `left` went down, until the step in which it comes up.
    pub origin: Vec2,
    /// `left` came up without having strayed. What cannot be taken back waits for this: a press may begin a pinch.
    pub tapped: bool,
    pub is_touch: bool,
    /// A mouse is over the window, or a finger is down.
    pub is_inside: bool,
    pub over_ui: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Press {
    pub down: bool,
    pub pressed: bool,
    pub released: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pinch {
    pub centre: Vec2,
    pub motion: Vec2,
    /// How many times further apart the fingers are than in the last step.
    pub zoom: f32,
}
