//! The keys that give a fill or a body its own colours: `art`, a picture, or `colours`, the same as text.

use std::fmt::Write;

use super::raster::read_picture;
use super::reader::Reader;
use crate::base::area::Figure;
use crate::base::cell::{Colour, NO_COLOUR};
use crate::base::math::Rect;
use crate::document::{Table, quoted};
use crate::picture::{Art, OPAQUE_ALPHA, check_size};
use crate::{Area, Error, Material, Picture};

pub(super) const KEYS: &[&str] = &["art", "colours"];

/// Its top left corner lies at the table's `at`, or else on that of the box round its areas.
pub(super) fn read(
    table: Table<'_>,
    areas: &[(Area, Material)],
    reader: &mut Reader<'_>,
) -> Result<Option<Art>, Error> {
    let picture = match (table.has("art"), table.has("colours")) {
        (false, false) => return Ok(None),
        (true, true) => return Err(table.error("colours", "\"art\" and \"colours\" do the same job; keep one")),
        (true, false) => read_picture(table, "art", reader)?,
        (false, true) => {
            let refuse = |cause: String| table.error("colours", format!("colours: {cause}"));
            let rows = parse_rows(&table.need::<String>("colours")?).map_err(refuse)?;
            let width = rows.iter().map(|runs| runs.iter().map(|&(_, count)| u64::from(count)).sum()).max();
            let (width, height) = (width.unwrap_or(0), rows.len() as u64);
            let pixels = check_size(width.min(u32::MAX.into()), height).map_err(refuse)?;
            reader.raster_pixels.charge(pixels, table, "colours")?;
            unpack(&rows, width as usize)?
        }
    };
    let key = if table.has("art") { "art" } else { "colours" };
    if !areas.iter().any(|(_, material)| material.is_solid()) {
        reader.warn(table, key, format!("{key}: only solids take paint, and this has none"));
    } else if picture.colours().iter().all(|colour| colour[3] < OPAQUE_ALPHA) {
        reader.warn(table, key, format!("{key}: it has no opaque pixel, so it paints nothing"));
    }
    let bounds = box_round(areas);
    Ok(Some(Art { at: table.get("at")?.unwrap_or([bounds.left, bounds.top]), picture }))
}

/// Without the margin that the bounds of a stroke have.
pub(super) fn box_round(areas: &[(Area, Material)]) -> Rect {
    let bounds_of = |area: &Area| match area.0 {
        Figure::Line { from, to, radius } => {
            let [x, y] = [0, 1].map(|axis| from[axis].min(to[axis]) - radius);
            let [width, height] = [0, 1].map(|axis| (from[axis] - to[axis]).abs() + 2.0 * radius);
            Area::rect(x, y, width, height).bounds()
        }
        _ => area.bounds(),
    };
    let solids = areas.iter().filter(|(_, material)| *material != Material::AIR);
    solids.fold(Rect::EMPTY, |bounds, (area, _)| bounds.union(bounds_of(area)))
}

/// A colour, and how many pixels in a row have it.
type Run = (Colour, u32);

fn parse_rows(text: &str) -> Result<Vec<Vec<Run>>, String> {
    let parse_row = |(number, row): (usize, &str)| {
        let refuse = |word: &str| format!("{} in row {number} is not like ff8000, ff8000*3, . or .*3", quoted(word));
        row.split_whitespace().map(|word| parse_run(word).ok_or_else(|| refuse(word))).collect()
    };
    (1..).zip(text.trim_end().lines()).map(parse_row).collect()
}

fn parse_run(word: &str) -> Option<Run> {
    let (colour, count) = word.split_once('*').unwrap_or((word, "1"));
    let colour = match colour.strip_prefix('#').unwrap_or(colour) {
        "." => NO_COLOUR,
        digits if digits.len() == 6 && !digits.starts_with('+') => {
            (u32::from_str_radix(digits, 16).ok()? << 8 | 0xFF).to_be_bytes()
        }
        _ => return None,
    };
    Some((colour, count.parse().ok()?))
}

fn unpack(rows: &[Vec<Run>], width: usize) -> Result<Picture, Error> {
    let mut colours = Vec::with_capacity(width * rows.len());
    for (number, runs) in (1..).zip(rows) {
        runs.iter().for_each(|&(colour, count)| colours.resize(colours.len() + count as usize, colour));
        colours.resize(number * width, NO_COLOUR);
    }
    Picture::new(width as u32, rows.len() as u32, colours.into_flattened())
}

/// The value of `colours` for a picture. `None` if it is empty.
pub(super) fn to_text(picture: &Picture) -> Option<String> {
    let is_opaque = |colour: &Colour| colour[3] >= OPAQUE_ALPHA;
    picture.colours().iter().any(is_opaque).then(|| {
        let mut text = String::new();
        for row in picture.colours().chunks(picture.width() as usize) {
            // An empty first row would be mistaken for the line end after the opening quotes.
            let end = row.iter().rposition(is_opaque).unwrap_or(0);
            for run in row[..=end].chunk_by(|a, b| a == b) {
                let [r, g, b, _] = run[0];
                _ = if is_opaque(&run[0]) { write!(text, "{r:02x}{g:02x}{b:02x}") } else { write!(text, ".") };
                _ = if run.len() > 1 { write!(text, "*{} ", run.len()) } else { write!(text, " ") };
            }
            text.pop();
            text.push('\n');
        }
        text
    })
}
