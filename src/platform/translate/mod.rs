//! From winit's events to the game's.

mod keys;

use sandcastle_engine::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{self, Ime, KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{ModifiersState, NamedKey, PhysicalKey};

use super::event::{Event, Key, MouseButton};

/// About what a browser scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 100.0;

#[derive(Default)]
pub struct Translator {
    /// What each held key meant when it went down. Shift may have changed that by the time it comes up.
    held: Vec<(PhysicalKey, Key)>,
    modifiers: ModifiersState,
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
            WindowEvent::Ime(Ime::Commit(text)) => vec![Event::Text(text.replace(char::is_control, ""))],
            // An input method keeps all keys to itself while it composes, so no release would come.
            WindowEvent::Ime(Ime::Preedit(text, _)) if !text.is_empty() => {
                self.held.drain(..).map(|(_, key)| Event::KeyUp(key)).collect()
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                vec![Event::Modifiers { shift: self.modifiers.shift_key(), ctrl: self.is_shortcut() }]
            }
            WindowEvent::Focused(false) => {
                *self = Self::default();
                vec![Event::LostFocus]
            }
            _ => Vec::new(),
        }
    }

    pub fn is_paste(&self, event: &WindowEvent) -> bool {
        let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return false };
        let is_v = keys::meaning(&event.logical_key, event.physical_key) == Some(Key::Char('v'));
        let is_insert = event.logical_key == NamedKey::Insert;
        event.state.is_pressed() && (is_v && self.is_shortcut() || is_insert && self.modifiers.shift_key())
    }

    fn is_shortcut(&self) -> bool {
        // Windows reports AltGr, which types characters, as Ctrl and Alt together.
        (self.modifiers.control_key() && !self.modifiers.alt_key()) || self.modifiers.super_key()
    }

    fn translate_key(&mut self, event: KeyEvent) -> Vec<Event> {
        let was = self.held.iter().position(|&(place, _)| place == event.physical_key).map(|at| self.held.remove(at).1);
        if !event.state.is_pressed() {
            return Vec::from_iter(was.map(Event::KeyUp));
        }
        let key = was.or_else(|| keys::meaning(&event.logical_key, event.physical_key));
        self.held.extend(key.map(|key| (event.physical_key, key)));
        let text = event.text.filter(|text| !self.is_shortcut() && !text.contains(char::is_control));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_method_types_only_what_it_commits_and_leaves_no_key_held() {
        let held = vec![(winit::keyboard::KeyCode::ArrowLeft.into(), Key::Left)];
        let mut translator = Translator { held, ..Translator::default() };
        let composing = [Ime::Enabled, Ime::Preedit("´".into(), None), Ime::Commit("é\r".into()), Ime::Disabled];
        let events = composing.map(|ime| translator.translate(WindowEvent::Ime(ime), 1.0)).concat();
        assert_eq!(events, [Event::KeyUp(Key::Left), Event::Text("é".into())]);
    }
}
