//! The game's name, in letters of sand that trickle.

use sandcastle_engine::Vec2;

use super::art::noise::chance;
use crate::shell::ui::palette::{self, BROWN, INK, SKIN, TAN, WHITE};
use crate::shell::ui::{Canvas, Rect, Text};

const NAME: &str = "SANDCASTLE";
const LETTER_ROWS: i32 = 7;
/// How far a grain falls before it is gone.
const TRICKLE: f32 = 26.0;

/// Draws it as large as fits `width`, up to `largest` pixels for each of the font's. Returns what it covers.
pub fn draw_logo(canvas: &mut Canvas, top: i32, largest: i32, steps: u64) -> Rect {
    let (columns, _) = Text::new(WHITE).measure(NAME);
    let scale = ((canvas.width() - 24) / columns).clamp(1, largest);
    let mut letters = Canvas::new(columns, LETTER_ROWS);
    letters.text(NAME, 0, 0, Text::new(WHITE));
    let area = Rect::new((canvas.width() - columns * scale) / 2, top, columns * scale, LETTER_ROWS * scale);
    // The strokes are a little fatter than the font's, which makes them walls.
    let block = |x: i32, y: i32| Rect::new(area.x + x * scale, top + y * scale, scale + scale / 3, scale + scale / 3);
    let is_set = |x, y| letters.get(x, y) == WHITE;
    let blocks = || (0..LETTER_ROWS).flat_map(|y| (0..columns).map(move |x| (x, y))).filter(|&(x, y)| is_set(x, y));

    blocks().for_each(|(x, y)| canvas.rect(block(x, y).moved(0, 2).inset(-2), INK));
    blocks().for_each(|(x, y)| canvas.rect(block(x, y).inset(-2), INK));
    blocks().for_each(|(x, y)| canvas.rect(block(x, y).moved(0, 2), BROWN));
    blocks().for_each(|(x, y)| canvas.rect(block(x, y), [255, 246, 214, 255]));
    for (x, y) in blocks() {
        let mut face = block(x, y);
        face.cut_top(i32::from(!is_set(x, y - 1)));
        fill_with_sand(canvas, face, area);
    }
    for x in (0..columns).filter(|&x| is_set(x, LETTER_ROWS - 1) && chance(x, 30) < 0.3) {
        for grain in 0..5 {
            let fallen = ((steps % 6000) as f32 / 60.0 + chance(x, 31 + grain)).fract().powi(2);
            let at = Vec2::new(block(x, 0).x as f32 + 3.0 * chance(x, 40 + grain), area.bottom() as f32 + 4.0);
            let (x, y) = (at + Vec2::new(0.0, fallen * TRICKLE)).cell();
            canvas.rect(Rect::new(x, y, 1, 2), palette::fade(TAN, 2.0 - 2.0 * fallen));
        }
    }
    area
}

/// Speckled, and darker toward the bottom of `area`.
fn fill_with_sand(canvas: &mut Canvas, face: Rect, area: Rect) {
    let tones =
        [[250, 226, 164, 255], palette::mix(SKIN, palette::YELLOW, 0.2), TAN, palette::mix(TAN, palette::ORANGE, 0.5)];
    for y in face.y..face.bottom() {
        for x in face.x..face.right() {
            let depth = (y - area.y) as f32 / area.h as f32 * 2.6 + chance(x, y as u32) * 0.9;
            canvas.pixel(x, y, tones[(depth as usize).min(3)]);
        }
    }
}
