//! What a key means as a shortcut, on any layout. What it types is another matter.

use winit::keyboard::{self, KeyCode, NamedKey, PhysicalKey};

use crate::platform::event::Key;

/// A key with a Latin letter on it means that letter, so Ctrl+Z is where a French or German user looks for it. Any other
/// key that types means what an American keyboard has in its place.
pub fn meaning(label: &keyboard::Key, place: PhysicalKey) -> Option<Key> {
    let typed = match label {
        keyboard::Key::Named(named) => return named_key(*named),
        keyboard::Key::Character(text) => text.chars().flat_map(char::to_lowercase).next(),
        keyboard::Key::Dead(_) | keyboard::Key::Unidentified(_) => None,
    };
    let character = match (typed, american(place)) {
        (Some('a'..='z'), _) | (_, None) => typed,
        // That letter has a key of its own elsewhere.
        (Some(sign), Some('a'..='z')) if sign.is_ascii() => typed,
        (_, by_place) => by_place,
    };
    character.map(Key::Char)
}

fn american(place: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    const ROWS: [(&str, &[KeyCode]); 4] = [
        (
            "1234567890-=",
            &[Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal],
        ),
        ("qwertyuiop[]", &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight]),
        ("asdfghjkl;'\\", &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote, Backslash]),
        ("zxcvbnm,./`", &[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash, Backquote]),
    ];
    let mut keys = ROWS.iter().flat_map(|(characters, codes)| characters.chars().zip(*codes));
    keys.find(|&(_, &code)| place == code).map(|(character, _)| character)
}

fn named_key(named: NamedKey) -> Option<Key> {
    use NamedKey::{F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12};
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
        other => {
            Key::F([F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12].iter().position(|&f| f == other)? as u8 + 1)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_reaches_the_shortcuts() {
        use KeyCode::*;
        let russian = [("я", KeyZ, 'z'), ("М", KeyV, 'v'), ("х", BracketLeft, '['), ("ю", Period, '.')];
        let french = [("&", Digit1, '1'), ("é", Digit2, '2'), ("-", Digit6, '6'), (")", Minus, '-'), (",", KeyM, ',')];
        let moved_letters = [("z", KeyW, 'z'), ("Z", KeyY, 'z'), ("m", Semicolon, 'm')];
        let keypad = [("+", NumpadAdd, '+'), ("7", Numpad7, '7')];
        for (label, place, expected) in [&russian[..], &french, &moved_letters, &keypad].concat() {
            let label = keyboard::Key::Character(label.into());
            assert_eq!(meaning(&label, place.into()), Some(Key::Char(expected)), "{label:?}");
        }
        assert_eq!(meaning(&keyboard::Key::Dead(Some('^')), BracketLeft.into()), Some(Key::Char('[')));
        assert_eq!(meaning(&NamedKey::Escape.into(), CapsLock.into()), Some(Key::Escape));
    }
}
