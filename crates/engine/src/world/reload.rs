//! Changing the materials of a running world.

use super::World;
use crate::{Error, Material, Materials};

impl World {
    /// Changes the materials while the world runs. Cells keep their material by its name, and one that the new set
    /// lacks keeps its old definition, so that no cell is lost. Look up every [`Material`] again afterwards.
    ///
    /// A material that has been in the world cannot change between solid and loose.
    pub fn set_materials(&mut self, materials: Materials) -> Result<(), Error> {
        let (old, text) = (self.materials().clone(), materials.to_toml());
        if old.to_toml() == text {
            return Ok(());
        }
        let mut in_use: Vec<Material> =
            old.iter().filter(|&material| self.sim.matter.ledger.added(material) > 0).collect();
        in_use
            .extend(self.schedule.iter_mut().flat_map(|entry| entry.action.materials_mut()).map(|material| *material));
        let lacks_some = in_use.iter().any(|&material| materials.find(&old.get(material).name).is_err());
        let new = if lacks_some { old.with_overrides("materials", &text)? } else { materials };
        let mut renamed = [Material::AIR; 256];
        renamed[Material::STAMP.index()] = Material::STAMP;
        for material in in_use {
            let name = &old.get(material).name;
            renamed[material.index()] = new.find(name)?;
            if renamed[material.index()].is_solid() != material.is_solid() {
                return Err(Error::invalid(
                    "material",
                    format!("\"{name}\" is in use, so it cannot change between solid and loose"),
                ));
            }
        }
        self.rename_materials(new, &renamed);
        Ok(())
    }

    fn rename_materials(&mut self, new: Materials, renamed: &[Material; 256]) {
        for material in self.schedule.iter_mut().flat_map(|entry| entry.action.materials_mut()) {
            *material = renamed[material.index()];
        }
        self.sim.set_materials(new, renamed);
    }
}
