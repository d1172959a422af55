//! `[[grains]]`: loose matter in flight.

use super::figure::blame;
use super::reader::Reader;
use crate::document::{Table, quoted};
use crate::{Error, Material, Vec2, World};

/// The grains of one table.
#[derive(Clone)]
pub(super) struct Grains {
    material: Material,
    /// Each a place and a velocity.
    flights: Vec<[f32; 4]>,
}

impl Grains {
    /// They are rows of text, because a list would reach the limit on a file's words after one large blast.
    pub fn read(table: Table<'_>, reader: &Reader<'_>) -> Result<Self, Error> {
        table.allow(&[&["material", "rows"]])?;
        let material = reader.material(table)?.ok_or_else(|| table.error("", "the key \"material\" is missing"))?;
        let flight = |(number, row): (usize, &str)| {
            let numbers: Option<Vec<f32>> = row.split_whitespace().map(|word| word.parse().ok()).collect();
            numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
                table
                    .error("rows", format!("rows: expected x, y and a velocity in row {number}, found {}", quoted(row)))
            })
        };
        let text: String = table.need("rows")?;
        let rows = (1..).zip(text.lines()).filter(|(_, row)| !row.trim().is_empty());
        Ok(Self { material, flights: rows.map(flight).collect::<Result<_, _>>()? })
    }

    pub fn throw(&self, table: Table<'_>, world: &mut World) -> Result<(), Error> {
        let mut throw =
            |&[x, y, right, down]: &[f32; 4]| world.throw_grain(self.material, Vec2::new(x, y), Vec2::new(right, down));
        self.flights.iter().try_for_each(&mut throw).map_err(|error| blame(table, error))
    }
}
