//! Screens as text: `.` is empty, `o` a grain, `#` a fixed cell, and `*` a grain that just moved.

use sandcastle_engine::decode_text;

use super::size::LONGEST_SIDE;
use crate::sandfall::SAND;
use crate::sandfall::effect::{Fall, Pixel, PixelMap};

/// Short lines are filled up with empty cells. An empty line is an empty row, except after the last row.
pub fn read(file: &str, bytes: &[u8]) -> Result<PixelMap, String> {
    let text = decode_text(bytes);
    // Old DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches(|character: char| character.is_whitespace() || character == '\x1a');
    let rows = || text.lines().map(str::trim_end);
    let (width, height) = (rows().map(|row| row.chars().count()).max().unwrap_or(0), rows().count());
    let mut map = PixelMap::new(width.min(LONGEST_SIDE as usize) as i32, height.min(LONGEST_SIDE as usize) as i32);
    for (row, y) in rows().zip(0..map.height()) {
        for (symbol, x) in row.chars().zip(0..map.width()) {
            let pixel = pixel(symbol).ok_or_else(|| {
                let legend = "a text map has . for empty, o for a grain and # for a fixed cell";
                format!("{file}:{}: unknown symbol {symbol:?} in column {}; {legend}", y + 1, x + 1)
            })?;
            map.set(x, y, pixel);
        }
    }
    match width.max(height) {
        0 => Err(format!("{file}: the file is empty")),
        side if side > LONGEST_SIDE as usize => {
            Err(format!("{file}: the map is {width}×{height}, and the limit is {LONGEST_SIDE} a side"))
        }
        _ => Ok(map),
    }
}

fn pixel(symbol: char) -> Option<Pixel> {
    match symbol {
        '.' | ' ' | '\u{a0}' => Some(Pixel::Empty),
        'o' | 'O' | '*' => Some(Pixel::Grain(SAND)),
        '#' => Some(Pixel::Fixed),
        _ => None,
    }
}

pub fn write(fall: &Fall) -> String {
    let mut rows = vec![vec!['.'; fall.width() as usize]; fall.height() as usize];
    fall.fixed_cells().for_each(|(x, y)| rows[y as usize][x as usize] = '#');
    fall.grains().for_each(|grain| rows[grain.y as usize][grain.x as usize] = if grain.has_moved { '*' } else { 'o' });
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}
