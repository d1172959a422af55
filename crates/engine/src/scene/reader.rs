//! What reading one scene needs throughout: its materials, its pictures, its warnings and a tally of its cost.

use std::fmt::Display;
use std::io;

use crate::base::math::Rect;
use crate::document::{Table, quoted};
use crate::{Edges, Error, Material, Materials, Settings};

pub(super) type Pictures<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// Enough to show what kind of slip a file has. One that a program wrote may have thousands.
const MAX_WARNINGS: usize = 8;

pub(super) fn cells_in(bounds: Rect) -> u64 {
    bounds.width() as u64 * bounds.height() as u64
}

/// A few lines can ask for any amount of time or memory, so each cost is charged before it is spent.
pub(super) struct Budget {
    limit: u64,
    spent: u64,
    what: &'static str,
}

impl Budget {
    const fn new(limit: u64, what: &'static str) -> Self {
        Self { limit, spent: 0, what }
    }

    pub fn charge(&mut self, amount: u64, table: Table<'_>, key: &str) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(amount);
        match self.spent <= self.limit {
            true => Ok(()),
            false => {
                Err(table
                    .error(key, format!("{key}: this takes the scene past its limit of {} {}", self.limit, self.what)))
            }
        }
    }
}

pub(super) struct Reader<'a> {
    pub materials: &'a Materials,
    pub pictures: Pictures<'a>,
    pub bodies: Budget,
    pub body_pixels: Budget,
    pub raster_pixels: Budget,
    pub painted_cells: Budget,
    pub world: Rect,
    pub edges: Edges,
    pub picture_names: Vec<String>,
    pub warnings: Vec<Error>,
}

impl<'a> Reader<'a> {
    pub fn new(materials: &'a Materials, settings: &Settings, pictures: Pictures<'a>) -> Self {
        Self {
            materials,
            pictures,
            bodies: Budget::new(50_000, "bodies and parts of bodies"),
            body_pixels: Budget::new(1 << 25, "pixels in the boxes around its bodies"),
            raster_pixels: Budget::new(1 << 27, "pixels in maps and pictures"),
            painted_cells: Budget::new(4 * Settings::MAX_CELLS, "cells in fills and actions"),
            world: Rect::new(0, 0, settings.width as i32, settings.height as i32),
            edges: settings.edges,
            picture_names: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Notes a likely slip in a scene that opens all the same.
    pub fn warn(&mut self, table: Table<'_>, key: &str, cause: impl Display) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(table.error(key, cause));
        }
    }

    /// The table's `material`, if it has one.
    pub fn material(&self, table: Table<'_>) -> Result<Option<Material>, Error> {
        self.material_at(table, "material")
    }

    pub fn material_at(&self, table: Table<'_>, key: &str) -> Result<Option<Material>, Error> {
        let Some(name) = table.get::<String>(key)? else { return Ok(None) };
        self.materials.find(name.trim()).map(Some).map_err(|error| {
            let hint = match error {
                Error::UnknownMaterial { suggestion: Some(known), .. } => format!("; did you mean \"{known}\"?"),
                _ => {
                    let names: Vec<&str> = self.materials.iter().map(|m| self.materials.get(m).name.as_str()).collect();
                    format!("; expected one of: air, {}", names.join(", "))
                }
            };
            table.error(key, format!("there is no material {}{hint}", quoted(&name)))
        })
    }
}
