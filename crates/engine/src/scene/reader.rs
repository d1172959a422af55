//! What reading one scene needs throughout: its materials, its pictures, and a tally of what it would cost.

use std::io;

use super::figure;
use crate::base::math::Rect;
use crate::document::{Table, quoted};
use crate::{Area, Error, Material, Materials, Settings};

pub(super) type Pictures<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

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
    painted_cells: Budget,
    world: Rect,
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

    /// The area of a fill or an action, split by material. Only its part inside the world costs anything.
    pub fn areas_in_world(
        &mut self,
        table: Table<'_>,
        material: Option<Material>,
    ) -> Result<Vec<(Area, Material)>, Error> {
        let areas = figure::read(table, material, |_| true, self)?;
        let cells = areas.iter().map(|(area, _)| figure::cells_in(area.bounds().intersection(self.world))).sum();
        self.painted_cells.charge(cells, table, figure::key_in(table).unwrap_or_default())?;
        Ok(areas)
    }
}
