//! What the user does to a window.

use std::path::PathBuf;

use sandcastle_engine::Vec2;

/// Places are in the window's pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Move(Vec2),
    Leave,
    Button(MouseButton, bool),
    Wheel(Vec2),
    FingerDown(u64, Vec2),
    FingerMove(u64, Vec2),
    FingerUp(u64),
    /// The system took the touch for a gesture of its own.
    FingersCancelled,
    KeyDown(Key),
    KeyUp(Key),
    Text(String),
    Modifiers {
        shift: bool,
        ctrl: bool,
    },
    LostFocus,
    /// A file, or why it could not be read.
    File(Result<DroppedFile, String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    Right,
    Middle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// In lower case.
    Char(char),
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    F(u8),
}

/// A file that the user dropped or picked.
#[derive(Clone, Debug, PartialEq)]
pub struct DroppedFile {
    pub name: String,
    pub bytes: Vec<u8>,
    /// A browser gives none.
    pub path: Option<PathBuf>,
}
