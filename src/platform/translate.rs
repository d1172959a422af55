//! From winit's events to the game's.

use sandcastle_engine::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{self, KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{self, NamedKey, PhysicalKey};

use super::event::{Event, Key, MouseButton};

/// About what a browser scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 100.0;

#[derive(Default)]
pub struct Translator {
    /// What each held key meant when it went down. Shift may have changed that by the time it comes up.
    held: Vec<(PhysicalKey, Key)>,
    is_shortcut: bool,
}

impl Translator {
    pub fn translate(&mut self, event: WindowEvent, density: f32) -> Vec<Event> {
        match event {
            WindowEvent::CursorMoved { position, .. } => vec![Event::Move(point(position))],
            WindowEvent::CursorLeft { .. } => vec![Event::Leave],
            WindowEvent::MouseInput { state, button, .. } => {
                Vec::from_iter(mouse_button(button).map(|button| Event::Button(button, state.is_pressed())))
            }
            WindowEvent::MouseWheel { delta, .. } => vec![Event::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
                MouseScrollDelta::PixelDelta(pixels) => point(pixels) * (1.0 / (PIXELS_PER_NOTCH * density)),
            })],
            WindowEvent::Touch(Touch { id, phase, location, .. }) => match phase {
                TouchPhase::Started => vec![Event::FingerDown(id, point(location))],
                TouchPhase::Moved => vec![Event::FingerMove(id, point(location))],
                TouchPhase::Ended => vec![Event::FingerMove(id, point(location)), Event::FingerUp(id)],
                TouchPhase::Cancelled => vec![Event::FingersCancelled],
            },
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.translate_key(event),
            WindowEvent::ModifiersChanged(modifiers) => {
                let keys = modifiers.state();
                // Windows reports AltGr, which types characters, as Ctrl and Alt together.
                self.is_shortcut = (keys.control_key() && !keys.alt_key()) || keys.super_key();
                vec![Event::Modifiers { shift: keys.shift_key(), ctrl: self.is_shortcut }]
            }
            WindowEvent::Focused(false) => {
                *self = Self::default();
                vec![Event::LostFocus]
            }
            _ => Vec::new(),
        }
    }

    fn translate_key(&mut self, event: KeyEvent) -> Vec<Event> {
        let was = self.held.iter().position(|&(place, _)| place == event.physical_key).map(|at| self.held.remove(at).1);
        if !event.state.is_pressed() {
            return Vec::from_iter(was.map(Event::KeyUp));
        }
        let key = was.or_else(|| key(&event.logical_key));
        self.held.extend(key.map(|key| (event.physical_key, key)));
        let text = event.text.filter(|text| !self.is_shortcut && !text.contains(char::is_control));
        // macOS reports no release of a key that went down under Command, so each stroke stands alone.
        let release = key.filter(|_| was.is_some() && !event.repeat).map(Event::KeyUp);
        release
            .into_iter()
            .chain(text.map(|text| Event::Text(text.to_string())))
            .chain(key.map(Event::KeyDown))
            .collect()
    }
}

fn point(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    match button {
        event::MouseButton::Left => Some(MouseButton::Left),
        event::MouseButton::Right => Some(MouseButton::Right),
        event::MouseButton::Middle => Some(MouseButton::Middle),
        _ => None,
    }
}

fn key(key: &keyboard::Key) -> Option<Key> {
    use NamedKey::{F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12};
    let named = match key {
        keyboard::Key::Character(text) => return text.chars().flat_map(char::to_lowercase).next().map(Key::Char),
        keyboard::Key::Named(named) => named,
        _ => return None,
    };
    Some(match named {
        NamedKey::Space => Key::Space,
        NamedKey::Enter => Key::Enter,
        NamedKey::Escape => Key::Escape,
        NamedKey::Tab => Key::Tab,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        other => Key::F([F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12].iter().position(|f| f == other)? as u8 + 1),
    })
}
