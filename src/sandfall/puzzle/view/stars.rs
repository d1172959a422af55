//! A result, in stars.

use crate::sandfall::font::GLYPH;
use crate::sandfall::look;
use crate::shell::ui::{Canvas, Colour, Rect};

/// The leftmost pixel is bit 0.
const STAR: [u8; 7] = [0x08, 0x08, 0x7F, 0x3E, 0x1C, 0x36, 0x22];

/// Three stars in the middle of `area`, of which some are earned.
pub fn draw_stars(canvas: &mut Canvas, area: Rect, earned: u8, scale: i32, unearned: Colour) {
    let row = area.centred((3 * GLYPH - 1) * scale, STAR.len() as i32 * scale);
    for star in 0..3 {
        let colour = if star < i32::from(earned) { look::YELLOW } else { unearned };
        for (bits, y) in STAR.into_iter().zip(0..) {
            for x in (0..GLYPH).filter(|x| (bits >> x) & 1 == 1) {
                canvas.rect(Rect::new(row.x + (star * GLYPH + x) * scale, row.y + y * scale, scale, scale), colour);
            }
        }
    }
}
