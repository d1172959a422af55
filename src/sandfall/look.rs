//! The CPC's look: its colours, text in 8×8 cells, and plain buttons.

use super::SAND;
use super::effect::{Fall, Pixel, PixelMap, Rgb};
use super::font::{self, Font, GLYPH};
use crate::shell::app::{Context, Input, Key};
use crate::shell::ui::{Button, Canvas, Colour, Rect};

// Each channel of the CPC's 27 colours is off, half or full.
pub const BLACK: Colour = [0x00, 0x00, 0x00, 0xFF];
pub const BLUE: Colour = [0x00, 0x00, 0x80, 0xFF];
pub const BRIGHT_BLUE: Colour = [0x00, 0x00, 0xF0, 0xFF];
pub const SKY: Colour = [0x00, 0x80, 0xF0, 0xFF];
pub const PASTEL_BLUE: Colour = [0x80, 0x80, 0xF0, 0xFF];
pub const CYAN: Colour = [0x00, 0xF0, 0xF0, 0xFF];
pub const GREEN: Colour = [0x00, 0xF0, 0x00, 0xFF];
pub const ORANGE: Colour = [0xF0, 0x80, 0x00, 0xFF];
pub const MAGENTA: Colour = [0x80, 0x00, 0x80, 0xFF];
pub const PINK: Colour = [0xF0, 0x80, 0x80, 0xFF];
pub const GREY: Colour = [0x80, 0x80, 0x80, 0xFF];
pub const YELLOW: Colour = opaque(SAND);
pub const WHITE: Colour = [0xFF; 4];

pub const BUTTON_HEIGHT: i32 = 20;
/// From one line of running text to the next.
pub const LINE: i32 = 9;

pub const fn opaque([red, green, blue]: Rgb) -> Colour {
    [red, green, blue, u8::MAX]
}

/// What to show behind a screen: the CPC's blue, or a lighter one if that hides fewer of its grains.
pub fn paper(map: &PixelMap) -> Colour {
    /// Colours whose luminances are closer than this factor are hard to tell apart.
    const LEAST_CONTRAST: f32 = 2.0;
    let cells = || (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| map.get(x, y)));
    let hidden_by = |paper: Colour| {
        let unseen = luminance(paper) / LEAST_CONTRAST..luminance(paper) * LEAST_CONTRAST;
        cells().filter(|&pixel| matches!(pixel, Pixel::Grain(it) if unseen.contains(&luminance(opaque(it))))).count()
    };
    if hidden_by(SKY) < hidden_by(BLUE) { SKY } else { BLUE }
}

/// Much as WCAG's contrast ratio has it, with the light that a display reflects.
fn luminance([red, green, blue, _]: Colour) -> f32 {
    let light = |channel: u8| (f32::from(channel) / 255.0).powi(2);
    0.05 + 0.21 * light(red) + 0.72 * light(green) + 0.07 * light(blue)
}

/// The effect's screen. Plain sand is white while it moves; a picture's grains keep their colours.
pub fn picture(fall: &Fall, paper: Colour) -> Canvas {
    let mut canvas = Canvas::new(fall.width(), fall.height());
    canvas.clear(paper);
    fall.fixed_cells().for_each(|(x, y)| canvas.pixel(x, y, YELLOW));
    for grain in fall.grains() {
        let colour = if grain.has_moved && grain.colour == SAND { WHITE } else { opaque(grain.colour) };
        canvas.pixel(grain.x, grain.y, colour);
    }
    canvas
}

pub fn text_width(line: &str) -> i32 {
    line.chars().count() as i32 * GLYPH
}

pub fn write(canvas: &mut Canvas, line: &str, left: i32, top: i32, colour: Colour) {
    Font::default().pixels(line).for_each(|(x, y)| canvas.pixel(left + x, top + y, colour));
}

/// Wraps the text, and centres it both ways.
pub fn write_in(canvas: &mut Canvas, text: &str, area: Rect, colour: Colour) {
    let lines = font::wrap(text, (area.w / GLYPH) as usize);
    let top = area.centred(0, lines.len() as i32 * LINE - 2).y;
    for (line, row) in lines.iter().zip(0..) {
        write(canvas, line, area.centred(text_width(line), 0).x, top + row * LINE, colour);
    }
}

/// A button, before it has a place.
#[derive(Clone)]
pub struct Keycap {
    pub label: String,
    pub key: Option<Key>,
    pub is_lit: bool,
    pub is_enabled: bool,
    /// The width of its longest label.
    room: i32,
}

impl Keycap {
    pub fn new(label: &str) -> Self {
        Self { label: label.to_owned(), key: None, is_lit: false, is_enabled: true, room: text_width(label) }
    }

    pub fn key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    /// For a button whose label changes, so that it and its neighbours stay where they are.
    pub fn with_room_for(self, label: &str) -> Self {
        Self { room: self.room.max(text_width(label)), ..self }
    }

    pub fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }
}

/// The game's buttons, which bring the focus, the keys and the clicks, painted over in the CPC's look.
#[derive(Default)]
pub struct Buttons(Vec<(Rect, Keycap, bool)>);

impl Buttons {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn press(&mut self, rect: Rect, keycap: Keycap, input: &Input, cx: &mut Context) -> bool {
        let mut button = Button::new(rect, &keycap.label).enabled(keycap.is_enabled);
        button = keycap.key.into_iter().fold(button, Button::key);
        button = if keycap.is_lit { button.primary() } else { button };
        self.0.push((rect, keycap, input.pointer.is_inside && rect.contains(input.pointer.position)));
        cx.ui.press(button)
    }

    /// Shares a strip among buttons, equally if their labels fit, and gives the action of the one that is pressed.
    pub fn row<A: Copy>(&mut self, strip: Rect, buttons: &[(Keycap, A)], input: &Input, cx: &mut Context) -> Option<A> {
        const GAP: i32 = 2;
        const RIM: i32 = 1;
        const WIDEST: i32 = 72;
        let (count, rooms) = (buttons.len() as i32, || buttons.iter().map(|(keycap, _)| keycap.room));
        let equal = (strip.w / count - GAP).min(WIDEST);
        let widths: Vec<i32> = match rooms().all(|room| room + 2 * RIM <= equal) {
            true => vec![equal; buttons.len()],
            false => rooms().map(|room| room + (strip.w + GAP - rooms().sum::<i32>()) / count - GAP).collect(),
        };
        let mut strip = strip.centred(widths.iter().sum::<i32>() + (count - 1) * GAP, strip.h);
        let mut pressed = None;
        for (width, (keycap, action)) in widths.into_iter().zip(buttons) {
            pressed = self.press(strip.cut_left(width), keycap.clone(), input, cx).then_some(*action).or(pressed);
            strip.cut_left(GAP);
        }
        pressed
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (rect, keycap, is_hovered) in &self.0 {
            let (paper, pen, rim) = match (keycap.is_enabled, keycap.is_lit, is_hovered) {
                (false, ..) => (BLACK, GREY, BLUE),
                (true, true, false) => (YELLOW, BLUE, ORANGE),
                (true, true, true) => (WHITE, BLUE, YELLOW),
                (true, false, false) => (BLUE, YELLOW, BRIGHT_BLUE),
                (true, false, true) => (BRIGHT_BLUE, WHITE, SKY),
            };
            canvas.rect(*rect, paper);
            canvas.frame(*rect, rim);
            write_in(canvas, &keycap.label, rect.moved(1, 0), pen);
        }
    }
}
