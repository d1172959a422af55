//! The grid as a save holds it.
//!
//! Every later release must read [`GridRecord`], so its fields, order and meaning never change,
//! whatever becomes of the structs. A [`GridCache`] is for the release that wrote it.

use serde::{Deserialize, Serialize};

use crate::base::cell::Material;
use crate::base::error::Error;
use crate::base::settings::Settings;
use crate::grid::storage::Grid;
use crate::materials::Palette;

/// Both planes have a byte for each cell, row by row from the top.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GridRecord {
    width: u32,
    height: u32,
    /// An index into the names, or 255 under a body.
    #[serde(with = "serde_bytes")]
    materials: Vec<u8>,
    /// The shade, from 0 to 7, plus 8 times the age in 32nds of a lifetime.
    #[serde(with = "serde_bytes")]
    shades_and_ages: Vec<u8>,
}

/// What is awake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GridCache {
    masks: Vec<u32>,
    chunks: Vec<u32>,
}

impl Grid {
    pub fn to_record(&self, palette: &Palette) -> GridRecord {
        let Settings { width, height, .. } = self.settings;
        let [mut materials, mut shades_and_ages] = [(); 2].map(|()| Vec::with_capacity((width * height) as usize));
        for y in self.bounds().rows() {
            materials.extend(self.row(y).iter().map(|&byte| palette.index(Material::from_byte(byte))));
            shades_and_ages.extend_from_slice(self.extras(y));
        }
        GridRecord { width, height, materials, shades_and_ages }
    }

    pub fn to_cache(&self) -> GridCache {
        GridCache { masks: self.awake_masks().collect(), chunks: self.awake_chunks().to_vec() }
    }

    /// With its cache, the grid goes on exactly as the original does. Without it, everything wakes.
    pub fn from_record(
        record: &GridRecord,
        cache: Option<&GridCache>,
        settings: &Settings,
        palette: &Palette,
    ) -> Result<Self, Error> {
        record.check(settings, palette)?;
        let bytes: [u8; 256] =
            std::array::from_fn(|index| palette.material(index as u8).unwrap_or(Material::STAMP).byte());
        let (mut grid, width) = (Self::new(settings), settings.width as usize);
        for (y, (indices, extras)) in
            record.materials.chunks(width).zip(record.shades_and_ages.chunks(width)).enumerate()
        {
            let row = grid.materials.row_mut(y).iter_mut();
            row.zip(indices).for_each(|(byte, &index)| *byte = bytes[usize::from(index)]);
            grid.extras.row_mut(y)[..width].copy_from_slice(extras);
        }
        match cache {
            Some(cache) => grid.wake_as(cache)?,
            None => grid.wake_all(),
        }
        Ok(grid)
    }

    fn wake_as(&mut self, cache: &GridCache) -> Result<(), Error> {
        let rows = self.settings.height as usize + 1;
        let chunks = self.chunks().count();
        if cache.masks.len() != self.dirty.len() * rows
            || !cache.chunks.is_sorted_by(|a, b| a < b)
            || cache.chunks.last().is_some_and(|&last| last as usize >= chunks)
        {
            return Err(Error::invalid("the list of awake cells", "does not fit the grid"));
        }
        for (strip, masks) in self.dirty.iter_mut().zip(cache.masks.chunks(rows)) {
            masks.iter().enumerate().filter(|&(_, &mask)| mask != 0).for_each(|(y, &mask)| strip.mark(y, mask));
        }
        self.awake_chunks.clone_from(&cache.chunks);
        Ok(())
    }
}

impl GridRecord {
    /// Comes before any allocation, so that a grid is never much larger than the bytes that it was read from.
    fn check(&self, settings: &Settings, palette: &Palette) -> Result<(), Error> {
        settings.check()?;
        let Settings { width, height, .. } = *settings;
        if (self.width, self.height) != (width, height)
            || [&self.materials, &self.shades_and_ages].iter().any(|plane| plane.len() != (width * height) as usize)
        {
            return Err(Error::invalid("the grid", format!("does not have the world's {width}×{height} cells")));
        }
        // Adding one turns the stamp's index into the lowest.
        match self.materials.iter().fold(0, |most, index| index.wrapping_add(1).max(most)).checked_sub(1) {
            Some(highest) => palette.material(highest).map(drop),
            None => Ok(()),
        }
    }
}
