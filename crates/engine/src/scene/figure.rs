//! The keys that describe an area.

use super::raster::Raster;
use super::reader::{Reader, cells_in};
use crate::base::area::Figure;
use crate::document::Table;
use crate::{Area, Error, Material, Properties};

const FORMS: [&str; 6] = ["rect", "disc", "polygon", "line", "map", "picture"];
pub(super) const KEYS: &[&str] = &["rect", "disc", "polygon", "line", "map", "picture", "at"];

/// Far outside any world, and far from overflowing a cell's coordinates.
const MAX_OFFSET: u32 = 1 << 24;

/// Which form of area the table has, if any.
pub(super) fn key_in(table: Table<'_>) -> Option<&'static str> {
    FORMS.into_iter().find(|key| table.has(key))
}

/// The table's one area. Without a `material`, a map or a picture gives an area for each that it uses,
/// and a picture chooses among those that are `suitable`.
pub(super) fn read(
    table: Table<'_>,
    material: Option<Material>,
    suitable: fn(&Properties) -> bool,
    reader: &mut Reader<'_>,
) -> Result<Vec<(Area, Material)>, Error> {
    let key = only_key(table)?;
    if let "map" | "picture" = key {
        let at = read_offset(table, "at")?;
        let raster = match key {
            "map" => Raster::from_map(table, material, reader)?,
            _ => Raster::from_picture(table, material, suitable, reader)?,
        };
        return raster.masks(at, |pixels| reader.raster_pixels.charge(pixels, table, key));
    }
    if table.has("at") {
        return Err(table.error("at", format!("\"at\" places a map or a picture; a {key} gives its own place")));
    }
    let area = match key {
        "rect" => table.need(key).map(|[x, y, width, height]: [f64; 4]| Area::rect(x, y, width, height))?,
        "disc" => table.need(key).map(|[x, y, radius]: [f64; 3]| Area::disc(x, y, radius))?,
        "line" => table.need(key).map(|[x1, y1, x2, y2, radius]: [f32; 5]| Area::line([x1, y1], [x2, y2], radius))?,
        _ => Area::polygon(table.need::<Vec<[f32; 2]>>(key)?),
    };
    area.check().map_err(|error| blame(table, error))?;
    Ok(vec![(area, material.ok_or_else(|| table.error("", "the key \"material\" is missing"))?)])
}

pub(super) fn moved(area: &Area, [dx, dy]: [i32; 2]) -> Area {
    let shift = |[x, y]: [f64; 2]| [x + f64::from(dx), y + f64::from(dy)];
    let mut figure = area.0.clone();
    match &mut figure {
        Figure::Rect { x, y, .. } => [*x, *y] = shift([*x, *y]),
        Figure::Line { from, to, .. } => (*from, *to) = (shift(*from), shift(*to)),
        Figure::Polygon(corners) => corners.iter_mut().for_each(|corner| *corner = shift(*corner)),
        Figure::Mask { x, y, .. } => (*x, *y) = (x.saturating_add(dx), y.saturating_add(dy)),
    }
    Area(figure)
}

/// The area of a fill or an action, split by material. Only its part inside the world costs anything.
pub(super) fn read_in_world(
    table: Table<'_>,
    material: Option<Material>,
    reader: &mut Reader<'_>,
) -> Result<Vec<(Area, Material)>, Error> {
    let (areas, key) = (read(table, material, |_| true, reader)?, key_in(table).unwrap_or_default());
    let cells = areas.iter().map(|(area, _)| cells_in(area.bounds().intersection(reader.world))).sum();
    reader.painted_cells.charge(cells, table, key)?;
    if cells == 0 {
        reader.warn(table, key, format!("{key}: this is empty or outside the world, so it has no cells"));
    }
    Ok(areas)
}

/// Gives the engine's refusal the line of the key that it is about.
pub(super) fn blame(table: Table<'_>, error: Error) -> Error {
    match &error {
        Error::Invalid { what: "area", problem } => {
            let key = key_in(table).unwrap_or("area");
            table.error(key, format!("{key} {problem}"))
        }
        Error::Invalid { what, .. } => table.error(what, &error),
        _ => table.error("", &error),
    }
}

fn read_offset(table: Table<'_>, key: &str) -> Result<[i32; 2], Error> {
    let offset: [i32; 2] = table.need(key)?;
    match offset.iter().all(|part| part.unsigned_abs() <= MAX_OFFSET) {
        true => Ok(offset),
        false => Err(table.error(key, format!("{key}: expected numbers from -{MAX_OFFSET} to {MAX_OFFSET}"))),
    }
}

fn only_key(table: Table<'_>) -> Result<&'static str, Error> {
    let mut given = FORMS.into_iter().filter(|key| table.has(key));
    match (given.next(), given.next()) {
        (Some(key), None) => Ok(key),
        (Some(first), Some(second)) => {
            Err(table.error(second, format!("there are two areas here, {first} and {second}; keep one")))
        }
        (None, _) => Err(table.error("", format!("an area is missing; expected one of: {}", FORMS.join(", ")))),
    }
}
