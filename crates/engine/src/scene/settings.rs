//! The keys at the top of a scene, and `[terrain]`.

use serde::Deserialize;

use super::figure::blame;
use super::reader::Reader;
use crate::document::Table;
use crate::{Edges, Error, Hills, Settings};

pub(super) const KEYS: &[&str] = &["size", "seed", "gravity", "edges", "sand_passes", "sleep", "collapse"];
const TERRAIN_KEYS: &[&str] = &[
    "material",
    "level",
    "relief",
    "roughness",
    "slope",
    "turn_every",
    "top",
    "top_depth",
    "depth",
    "bedrock_depth",
    "flats",
];

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum EdgesWord {
    Closed,
    Open,
    Sky,
}

pub(super) fn read(root: Table<'_>) -> Result<Settings, Error> {
    let [width, height] = root.need("size")?;
    let mut settings = Settings::new(width, height);
    root.update("seed", &mut settings.seed)?;
    root.update("gravity", &mut settings.gravity)?;
    root.update("sand_passes", &mut settings.sand_passes)?;
    root.update("sleep", &mut settings.sleep)?;
    root.update("collapse", &mut settings.collapse)?;
    settings.edges = match root.get("edges")? {
        None | Some(EdgesWord::Closed) => Edges::Closed,
        Some(EdgesWord::Open) => Edges::Open,
        Some(EdgesWord::Sky) => Edges::Sky,
    };
    settings.check().map_err(|error| blame(root, error))?;
    Ok(settings)
}

pub(super) fn read_terrain(table: Table<'_>, reader: &Reader<'_>) -> Result<Hills, Error> {
    table.allow(&[TERRAIN_KEYS])?;
    let material = reader.material(table)?.map_or_else(|| reader.materials.find("earth"), Ok);
    let mut hills = Hills::new(material.map_err(|error| blame(table, error))?);
    hills.top = reader.material_at(table, "top")?;
    table.update("level", &mut hills.level)?;
    table.update("relief", &mut hills.relief)?;
    table.update("roughness", &mut hills.roughness)?;
    table.update("slope", &mut hills.slope)?;
    table.update("turn_every", &mut hills.turn_every)?;
    table.update("top_depth", &mut hills.top_depth)?;
    table.update("depth", &mut hills.depth)?;
    table.update("bedrock_depth", &mut hills.bedrock_depth)?;
    table.update("flats", &mut hills.flats)?;
    hills.check().map_err(|error| blame(table, error))?;
    Ok(hills)
}
