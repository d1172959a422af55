//! What a screen says about a button.

use std::rc::Rc;

use super::{Colour, Rect, Sprite};
use crate::platform::Key;

#[derive(Clone)]
pub struct Button {
    pub(super) rect: Rect,
    pub(super) label: String,
    pub(super) icon: Option<Rc<Sprite>>,
    pub(super) icon_only: bool,
    pub(super) bare: bool,
    pub(super) swatch: Option<Colour>,
    pub(super) selected: bool,
    pub(super) enabled: bool,
    pub(super) primary: bool,
    pub(super) key: Option<Key>,
    pub(super) hint: Option<String>,
}

impl Button {
    pub fn new(rect: Rect, label: &str) -> Self {
        Self {
            rect,
            label: label.to_owned(),
            icon: None,
            icon_only: false,
            bare: false,
            swatch: None,
            selected: false,
            enabled: true,
            primary: false,
            key: None,
            hint: None,
        }
    }

    pub fn icon(self, icon: Rc<Sprite>) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// The label shows only as a hint.
    pub fn icon_only(self) -> Self {
        Self { icon_only: true, ..self }
    }

    /// For a part of the screen's own picture. Only the focus is drawn.
    pub fn bare(self) -> Self {
        Self { bare: true, ..self }
    }

    /// A square of colour in place of an icon.
    pub fn swatch(self, colour: Colour) -> Self {
        Self { swatch: Some(colour), ..self }
    }

    /// A key that presses the button, unless Ctrl is held.
    pub fn key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// The likeliest choice: it stands out, and a menu's focus starts on it.
    pub fn primary(self) -> Self {
        Self { primary: true, ..self }
    }

    /// Shown while the pointer or the focus rests on the button.
    pub fn hint(self, hint: &str) -> Self {
        Self { hint: Some(hint.to_owned()), ..self }
    }
}
