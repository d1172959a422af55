//! Maps of symbols and pictures, as a material for each pixel.

use std::collections::BTreeMap;

use super::reader::{Reader, cells_in};
use crate::base::math::Rect;
use crate::document::{Table, quoted};
use crate::picture::{OPAQUE_ALPHA, check_size, decode, is_truncated_jpeg};
use crate::{Area, Error, Material, Materials, Picture, Properties};

pub(super) struct Raster {
    width: usize,
    cells: Vec<Option<Material>>,
}

impl Raster {
    pub fn from_map(table: Table<'_>, material: Option<Material>, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let text: String = table.need("map")?;
        let rows = || text.trim_end().lines().map(str::trim_end);
        let indents =
            rows().filter(|row| !row.is_empty()).map(|row| row.chars().take_while(|c| c.is_whitespace()).count());
        let indent = indents.min().unwrap_or(0);
        let width = rows().map(|row| row.chars().skip(indent).count()).max().unwrap_or(0).max(1);
        let pixels =
            check_size(width as u64, rows().count() as u64).map_err(|e| table.error("map", format!("map: {e}")))?;
        reader.raster_pixels.charge(pixels, table, "map")?;

        if let Some(row) = row_with_a_stray_tab(rows(), indent) {
            reader.warn(table, "map", format!("map: row {row} has a tab, which counts as one cell; use spaces"));
        }

        let mut cells = vec![None; pixels as usize];
        let mut symbols = BTreeMap::new();
        for (y, row) in rows().enumerate() {
            for (x, symbol) in row.chars().skip(indent).enumerate().filter(|&(_, c)| c != '.' && !c.is_whitespace()) {
                let known =
                    material.or_else(|| *symbols.entry(symbol).or_insert_with(|| reader.materials.by_symbol(symbol)));
                if known.is_none() {
                    let (symbol, row, column) = (quoted(&symbol.to_string()), y + 1, x + 1);
                    let cause = format!("map: no material has the symbol {symbol}, in row {row} at column {column}");
                    return Err(table.error("map", format!("{cause}; give a \"material\" to use any symbol")));
                }
                cells[y * width + x] = known;
            }
        }
        Ok(Self { width, cells })
    }

    pub fn from_picture(
        table: Table<'_>,
        material: Option<Material>,
        suitable: fn(&Properties) -> bool,
        reader: &mut Reader<'_>,
    ) -> Result<Self, Error> {
        let picture = read_picture(table, "picture", reader)?;
        let mut matcher = ColourMatcher::new(reader.materials, suitable);
        let cells = picture.colours().iter().map(|&[r, g, b, alpha]| match alpha >= OPAQUE_ALPHA {
            true => material.or_else(|| matcher.nearest([r, g, b])),
            false => None,
        });
        Ok(Self { width: picture.width().max(1) as usize, cells: cells.collect() })
    }

    /// One mask for each material, with the raster's top left at `at`. `charge` hears of each before it is made.
    pub fn masks(
        &self,
        at: [i32; 2],
        mut charge: impl FnMut(u64) -> Result<(), Error>,
    ) -> Result<Vec<(Area, Material)>, Error> {
        let mut boxes: BTreeMap<Material, Rect> = BTreeMap::new();
        for (y, row) in (0..).zip(self.cells.chunks(self.width)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if let Some(material) = run[0] {
                    let bounds = boxes.entry(material).or_default();
                    *bounds = bounds.union(Rect::new(x, y, run.len() as i32, 1));
                }
                x += run.len() as i32;
            }
        }
        charge(boxes.values().map(|&bounds| cells_in(bounds)).sum())?;
        let mask = |(material, bounds): (Material, Rect)| {
            let cells = bounds.cells().map(|(x, y)| self.cells[y as usize * self.width + x as usize] == Some(material));
            (Area::mask(at[0] + bounds.left, at[1] + bounds.top, bounds.width() as usize, cells.collect()), material)
        };
        Ok(boxes.into_iter().map(mask).collect())
    }
}

/// The picture that a key names.
pub(super) fn read_picture(table: Table<'_>, key: &str, reader: &mut Reader<'_>) -> Result<Picture, Error> {
    let name: String = table.need(key)?;
    let refuse = |cause: String| table.error(key, format!("{key} {}: {cause}", quoted(&name)));
    let bytes = (reader.pictures)(&name).map_err(|error| refuse(format!("cannot read it: {error}")))?;
    let picture = decode(&bytes).map_err(|error| refuse(error.to_string()))?;
    reader.raster_pixels.charge(picture.colours().len().max(bytes.len()) as u64, table, key)?;
    if is_truncated_jpeg(&bytes) {
        reader.warn(table, key, format!("{key} {}: it ends too early, so the rest is grey", quoted(&name)));
    }
    reader.picture_names.push(name);
    Ok(picture)
}

/// Counted from 1. Tabs in an indent that every row shares do no harm.
fn row_with_a_stray_tab<'a>(rows: impl Iterator<Item = &'a str>, indent: usize) -> Option<usize> {
    let mut shared = None;
    let (number, _) = (1..).zip(rows).filter(|(_, row)| !row.is_empty()).find(|(_, row)| {
        let tabs = row.matches('\t').count();
        row.chars().skip(indent).any(|symbol| symbol == '\t') || tabs != *shared.get_or_insert(tabs)
    })?;
    Some(number)
}

struct ColourMatcher {
    /// Materials' commonest shades come first, and so win a tie.
    shades: Vec<([u8; 3], Material)>,
    /// Recent answers, in the slots that their colours hash to.
    recent: Vec<Option<([u8; 3], Material)>>,
}

impl ColourMatcher {
    const SLOT_BITS: u32 = 14;

    fn new(materials: &Materials, suitable: fn(&Properties) -> bool) -> Self {
        let mut shades = Vec::new();
        for material in materials.iter().filter(|&material| suitable(materials.get(material))) {
            let colours = &materials.get(material).colours;
            for colour @ &[r, g, b, _] in colours {
                let uses = colours.iter().filter(|&other| other == colour).count();
                shades.push((std::cmp::Reverse(uses), material, [r, g, b]));
            }
        }
        shades.sort_unstable();
        shades.dedup();
        let shades = shades.into_iter().map(|(_, material, colour)| (colour, material)).collect();
        Self { shades, recent: vec![None; 1 << Self::SLOT_BITS] }
    }

    fn nearest(&mut self, colour @ [r, g, b]: [u8; 3]) -> Option<Material> {
        let hash = u32::from_le_bytes([r, g, b, 0]).wrapping_mul(0x9E37_79B1);
        let slot = &mut self.recent[(hash >> (32 - Self::SLOT_BITS)) as usize];
        if slot.is_none_or(|(seen, _)| seen != colour) {
            let distance = |shade: [u8; 3]| (0..3).map(|i| u32::from(shade[i].abs_diff(colour[i])).pow(2)).sum::<u32>();
            *slot =
                self.shades.iter().min_by_key(|(shade, _)| distance(*shade)).map(|&(_, material)| (colour, material));
        }
        slot.map(|(_, material)| material)
    }
}
