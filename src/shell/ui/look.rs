//! How widgets look: slate panels with brass rivets, and buttons of wood that sink when pressed.

use super::field::Field;
use super::palette::{self, BARK, BLACK, BROWN, GREEN, INK, LIME, MOSS, NAVY, ORANGE, SILVER, TAN, WHITE, YELLOW};
use super::{Button, Canvas, Colour, Rect, Stance, Text};

/// What the pointer and the keyboard are doing to a widget.
#[derive(Clone, Copy, Default)]
pub struct Touch {
    pub hovered: bool,
    pub held: bool,
    pub focused: bool,
}

const LABEL: Text = Text::new(WHITE).shadow(INK);
/// The height of a capital letter, by which a label is centred.
const CAPITAL: i32 = 7;

impl Canvas {
    pub fn panel(&mut self, rect: Rect) {
        self.rounded(rect.moved(0, 2), palette::fade(BLACK, 0.3));
        self.rounded(rect, INK);
        self.rounded(rect.inset(1), NAVY);
        self.rect(Rect::new(rect.x + 2, rect.y + 1, rect.w - 4, 1), palette::mix(NAVY, palette::BLUE, 0.6));
        self.rounded(rect.inset(3), palette::mix(INK, NAVY, 0.3));
        if rect.w.min(rect.h) >= 48 {
            for (x, y) in
                [rect.x + 1, rect.right() - 4].into_iter().flat_map(|x| [(x, rect.y + 1), (x, rect.bottom() - 4)])
            {
                self.rect(Rect::new(x, y, 3, 3), palette::BRASS);
                self.rect(Rect::new(x, y, 2, 2), TAN);
            }
        }
    }

    /// A message in a small box, with the middle of its bottom edge at `x`, `bottom`. Returns its top.
    pub fn note(&mut self, text: &str, x: i32, bottom: i32, colour: Colour) -> i32 {
        let style = note_style(self.width());
        let (w, h) = style.measure(text);
        let left = (x - w / 2 - 6).min(self.width() - w - 14).max(2);
        let rect = Rect::new(left, (bottom - h - 8).max(2), w + 12, h + 8);
        self.rounded(rect.inset(-1), INK);
        self.rounded(rect, colour);
        self.text(text, rect.centre().0, rect.y + 5, style);
        rect.y
    }

    pub fn note_height(text: &str, canvas_width: i32) -> i32 {
        note_style(canvas_width).measure(text).1 + 8
    }

    pub(super) fn button(&mut self, button: &Button, touch: Touch) {
        if button.bare {
            return self.row(button.rect, "", touch);
        }
        let shades = match button {
            Button { enabled: false, .. } => [palette::CHARCOAL, palette::SLATE, palette::ASH],
            Button { selected: true, .. } => [BROWN, ORANGE, YELLOW],
            Button { primary: true, .. } => [MOSS, palette::TEAL, GREEN],
            _ => [BARK, BROWN, TAN],
        };
        let mut face = self.raised(button.rect, shades, touch);
        let label = if button.icon_only { "" } else { &button.label };
        let style = if button.enabled { LABEL } else { Text::new(SILVER) };
        let picture_w = button.icon.as_ref().map(|icon| icon.width()).or(button.swatch.map(|_| 10));
        let gap = if picture_w.is_some() && !label.is_empty() { 4 } else { 0 };
        let style = style.wrap(face.w - picture_w.unwrap_or(0) - gap);
        let (label_w, label_h) = style.measure(label);
        face = face.centred(picture_w.unwrap_or(0) + gap + label_w, face.h);

        let picture = face.cut_left(picture_w.unwrap_or(0));
        if let Some(icon) = &button.icon {
            let (x, y) = icon.centred_in(picture);
            let opacity = if button.enabled { 1.0 } else { 0.45 };
            self.sprite(icon, x, y, Stance::default().opacity(opacity));
        } else if let Some(colour) = button.swatch {
            self.rounded(picture.centred(12, 12), INK);
            self.rect(picture.centred(10, 10), colour);
        }
        face.cut_left(gap);
        self.text(label, face.centre().0, face.centred(0, label_h - 2).y, style.centred());
    }

    pub(super) fn toggle(&mut self, mut rect: Rect, label: &str, is_on: bool, touch: Touch) {
        self.row(rect, label, touch);
        let mut track = rect.cut_right(32).centred(26, 12);
        self.rounded(track, INK);
        self.rounded(track.inset(1), if is_on { GREEN } else { palette::SLATE });
        let knob = if is_on { track.cut_right(13) } else { track.cut_left(13) };
        self.knob(knob.centred(13, 14), touch);
        self.rect(track.centred(if is_on { 1 } else { 4 }, 4), if is_on { LIME } else { palette::ASH });
    }

    pub(super) fn slider(&mut self, rect: Rect, label: &str, value: f32, touch: Touch) {
        self.row(rect, label, touch);
        let track = slider_track(rect, label);
        let filled = (track.w as f32 * value).round() as i32;
        self.rounded(track.inset(-1), INK);
        self.rect(track, palette::SLATE);
        self.rect(Rect { w: filled, ..track }, ORANGE);
        self.rect(Rect { w: filled, h: 1, ..track }, YELLOW);
        self.knob(Rect::new(track.x + filled, track.y, 0, track.h).centred(8, 14), touch);
    }

    pub(super) fn field(&mut self, field: &Field, touch: Touch) {
        let mut rect = field.rect;
        self.row(rect, &field.label, touch);
        // Short labels take the same room, so that their fields line up.
        rect.cut_left(LABEL.measure(&field.label).0.max(24) + 10);
        let well = rect.inset(2);
        self.rounded(well, if field.caret.is_some() { YELLOW } else { palette::SLATE });
        self.rounded(well.inset(1), if touch.hovered { palette::mix(INK, NAVY, 0.5) } else { INK });

        // A text that is too long shows the part before its caret.
        let (line, characters) = (well.centred(well.w - 10, CAPITAL), field.text.chars().collect::<Vec<_>>());
        let width = |from: usize, to: usize| LABEL.measure(&String::from_iter(&characters[from..to])).0;
        let caret = field.caret.unwrap_or(0);
        let first = (0..caret).rev().take_while(|&first| width(first, caret) <= line.w).last().unwrap_or(caret);
        let end = (caret..=characters.len()).take_while(|&end| width(first, end) <= line.w).last().unwrap_or(caret);
        if field.is_selected {
            self.rect(Rect::new(line.x - 1, line.y - 2, width(first, end) + 1, CAPITAL + 4), YELLOW);
        }
        let style = Text::new(if field.is_selected { INK } else { WHITE });
        self.text(&String::from_iter(&characters[first..end]), line.x, line.y, style);
        if field.caret.is_some() {
            self.rect(Rect::new(line.x + width(first, caret), line.y - 2, 1, CAPITAL + 4), YELLOW);
        }
    }

    fn row(&mut self, rect: Rect, label: &str, touch: Touch) {
        if touch.focused {
            self.frame(rect, YELLOW);
        }
        self.text(label, rect.x + 4, rect.centred(0, CAPITAL).y, LABEL);
    }

    fn knob(&mut self, rect: Rect, touch: Touch) {
        self.raised(
            rect,
            [palette::GREY, SILVER, WHITE],
            Touch { hovered: touch.hovered || touch.held, ..Touch::default() },
        );
    }

    /// A block lit from above. Returns its face.
    fn raised(&mut self, mut rect: Rect, [dark, middle, light]: [Colour; 3], touch: Touch) -> Rect {
        if touch.held {
            rect.cut_top(1);
        }
        if touch.focused {
            self.rounded(rect.inset(-1), YELLOW);
        }
        self.rounded(rect, INK);
        let mut face = rect.inset(1);
        self.rect(face.cut_bottom(if touch.held { 1 } else { 2 }), dark);
        self.rect(face, palette::mix(middle, light, if touch.hovered { 0.3 } else { 0.0 }));
        self.rect(Rect::new(face.x + 1, face.y, face.w - 2, 1), light);
        face
    }

    /// A rectangle without its corner pixels.
    fn rounded(&mut self, mut rect: Rect, colour: Colour) {
        for edge in [rect.cut_top(1), rect.cut_bottom(1)] {
            self.rect(Rect::new(edge.x + 1, edge.y, edge.w - 2, 1), colour);
        }
        self.rect(rect, colour);
    }
}

fn note_style(canvas_width: i32) -> Text {
    LABEL.centred().wrap((canvas_width - 24).min(420))
}

/// The part of a slider along which its knob moves.
pub fn slider_track(mut rect: Rect, label: &str) -> Rect {
    rect.cut_left(LABEL.measure(label).0 + 8);
    rect.centred((rect.w - 14).max(1), 4)
}
