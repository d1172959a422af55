//! What a screen has asked for in a step, and how it is drawn.

use std::rc::Rc;

use sandcastle_engine::Vec2;

use super::field::Field;
use super::look::Touch;
use super::{Button, Canvas, Colour, Rect, Sprite, Stance, Text, palette};

pub enum Item {
    Button(Button, Touch),
    Toggle(Rect, String, bool, Touch),
    Slider(Rect, String, f32, Touch),
    Field(Field, Touch),
    Panel(Rect),
    Block(Rect),
    Fill(Rect, Colour),
    Label(String, i32, i32, Text),
    Sprite(Rc<Sprite>, i32, i32, Stance),
    Modal,
}

impl Item {
    /// The place and label of something that can be worked.
    pub fn control(&self) -> Option<(Rect, &str)> {
        match self {
            Self::Button(button, _) => button.enabled.then_some((button.rect, &button.label)),
            Self::Toggle(rect, label, ..) | Self::Slider(rect, label, ..) => Some((*rect, label)),
            Self::Field(field, _) => Some((field.rect, &field.label)),
            _ => None,
        }
    }

    /// The place of a control, even while it cannot be worked.
    pub fn widget(&self) -> Option<Rect> {
        match self {
            Self::Button(button, _) => Some(button.rect),
            other => other.control().map(|(rect, _)| rect),
        }
    }

    pub fn covers(&self, point: Vec2) -> bool {
        match self {
            Self::Panel(rect) | Self::Block(rect) => rect.contains(point),
            Self::Modal => true,
            other => other.widget().is_some_and(|rect| rect.contains(point)),
        }
    }
}

/// Those that no dialog has deadened.
pub fn live(items: &[Item]) -> &[Item] {
    &items[items.iter().rposition(|item| matches!(item, Item::Modal)).unwrap_or(0)..]
}

/// `rested_on` is the button whose hint the pointer has waited for.
pub fn draw(items: &[Item], rested_on: Option<Rect>, canvas: &mut Canvas) {
    let mut hint = None;
    for item in items {
        match item {
            Item::Button(button, touch) => {
                canvas.button(button, *touch);
                let is_asked = rested_on == Some(button.rect) || touch.focused;
                let text = button.hint.as_ref().or(button.icon_only.then_some(&button.label));
                hint = text.filter(|_| is_asked).map(|text| (text, button.rect)).or(hint);
            }
            Item::Toggle(rect, label, is_on, touch) => canvas.toggle(*rect, label, *is_on, *touch),
            Item::Slider(rect, label, value, touch) => canvas.slider(*rect, label, *value, *touch),
            Item::Field(field, touch) => canvas.field(field, *touch),
            Item::Panel(rect) => canvas.panel(*rect),
            Item::Block(_) => {}
            Item::Fill(rect, colour) => canvas.rect(*rect, *colour),
            Item::Label(text, x, y, style) => _ = canvas.text(text, *x, *y, *style),
            Item::Sprite(sprite, x, y, stance) => canvas.sprite(sprite, *x, *y, *stance),
            Item::Modal => {
                canvas.rect(canvas.bounds(), palette::fade(palette::INK, 0.55));
                hint = None;
            }
        }
    }
    if let Some((text, rect)) = hint {
        let below = rect.bottom() + 4 + Canvas::note_height(text, canvas.width());
        let bottom = if rect.y < canvas.height() / 2 { below } else { rect.y - 4 };
        canvas.note(text, rect.centre().0, bottom, palette::NAVY);
    }
}
