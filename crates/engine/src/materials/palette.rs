//! How a save names materials, whose bytes differ from one table to the next.

use super::table::Materials;
use crate::base::cell::Material;
use crate::base::error::Error;

/// The index of a cell that a body covers. No material has it.
const STAMP_INDEX: u8 = 255;

/// Turns materials into indices of a list of names, and back.
#[derive(Clone, Debug)]
pub(crate) struct Palette {
    materials: Vec<Material>,
    /// By material.
    indices: [u8; 256],
}

impl Palette {
    /// Air, and then every material.
    pub fn of(materials: &Materials) -> Self {
        Self::new([Material::AIR].into_iter().chain(materials.iter()).collect())
    }

    /// Takes what `names` gave, and finds each in `materials`.
    pub fn from_names(names: &[String], materials: &Materials) -> Result<Self, Error> {
        if names.len() > STAMP_INDEX.into() {
            return Err(Error::invalid("the list of materials", "is too long"));
        }
        names.iter().map(|name| materials.find(name)).collect::<Result<_, _>>().map(Self::new)
    }

    fn new(materials: Vec<Material>) -> Self {
        let mut indices = [STAMP_INDEX; 256];
        materials.iter().zip(0..STAMP_INDEX).for_each(|(material, index)| indices[material.index()] = index);
        Self { materials, indices }
    }

    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    pub fn names(&self, materials: &Materials) -> Vec<String> {
        self.materials.iter().map(|&material| materials.get(material).name.clone()).collect()
    }

    pub fn index(&self, material: Material) -> u8 {
        self.indices[material.index()]
    }

    /// Air or a material, never a stamp.
    pub fn material(&self, index: u8) -> Result<Material, Error> {
        let unlisted = || Error::invalid("material", format!("number {index} is not in the list of materials"));
        self.materials.get(usize::from(index)).copied().ok_or_else(unlisted)
    }
}
