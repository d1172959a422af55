//! The materials without their reactions: a byte for each, and no two with one symbol.

use super::entry::{Entry, Mistake, plain_name};
use super::keys::MaterialKeys;
use super::properties::Properties;
use crate::base::cell::{FIRST_CLINGING, FIRST_FALLING, FIRST_GAS, FIRST_SOLID, Kind, Material};
use crate::base::error::Error;
use crate::document::{closest, quoted};

pub(super) struct Catalogue {
    pub in_file_order: Vec<Material>,
    /// One for every byte. Those of unused bytes are air's.
    pub properties: Vec<Properties>,
    pub lightest_liquid: Option<Material>,
}

impl Catalogue {
    pub fn new(entries: &[Entry<MaterialKeys>]) -> Result<Self, Mistake> {
        let described = entries.iter().map(Properties::read).collect::<Result<Vec<_>, _>>()?;
        let in_file_order = assign_bytes(entries, &described)?;
        check_symbols(entries, &described)?;
        let lightest_liquid = in_file_order.iter().copied().filter(|material| material.is_liquid()).min();
        let mut catalogue = Self { in_file_order, properties: vec![Properties::air(); 256], lightest_liquid };
        for (properties, material) in described.into_iter().zip(&catalogue.in_file_order) {
            catalogue.properties[material.index()] = properties;
        }
        for (entry, material) in entries.iter().zip(catalogue.in_file_order.clone()) {
            if material.is_solid() && !catalogue.properties[material.index()].permanent {
                catalogue.properties[material.index()].rubble = Some(catalogue.read_rubble(entry, entries)?);
            }
        }
        Ok(catalogue)
    }

    fn read_rubble(&self, entry: &Entry<MaterialKeys>, entries: &[Entry<MaterialKeys>]) -> Result<Material, Mistake> {
        let rubble = self.named_in(entry, "rubble", entry.require("rubble", &entry.keys.rubble)?)?;
        if rubble.kind() == Kind::Powder {
            return Ok(rubble);
        }
        let name = &self.properties[rubble.index()].name;
        let mistake = entry.mistake("rubble", format!("{name} must be a powder, as the rubble of {}", entry.name));
        Err(entries.iter().filter(|other| other.name == *name).fold(mistake, |all, other| all.or_in(other, "kind")))
    }

    pub fn find(&self, name: &str) -> Result<Material, Error> {
        let plain = plain_name(name);
        let all = self.in_file_order.iter().copied().chain([Material::AIR]);
        let name_of = |material: Material| self.properties[material.index()].name.as_str();
        all.clone().find(|&material| name_of(material) == plain).ok_or_else(|| Error::UnknownMaterial {
            name: name.into(),
            suggestion: closest(&plain, all.map(name_of)).map(String::from),
        })
    }

    /// The material that an entry names under `key`.
    pub fn named_in<Keys>(&self, entry: &Entry<Keys>, key: &'static str, name: &str) -> Result<Material, Mistake> {
        self.find(name).map_err(|error| entry.mistake(key, error))
    }
}

/// Gives each material the byte that tells its kind and, for those that fall, its rank in density.
fn assign_bytes(entries: &[Entry<MaterialKeys>], described: &[Properties]) -> Result<Vec<Material>, Mistake> {
    let mut order: Vec<usize> = (0..described.len()).collect();
    let weight = |index: usize| match described[index].kind {
        Kind::Liquid | Kind::Powder => described[index].density,
        _ => 0.0,
    };
    order.sort_by(|&a, &b| weight(a).total_cmp(&weight(b)));
    let (mut gases, mut falling) = (FIRST_GAS..FIRST_FALLING, FIRST_FALLING..FIRST_CLINGING);
    let (mut clinging, mut solids) = (FIRST_CLINGING..FIRST_SOLID, FIRST_SOLID..Material::STAMP.byte());
    let mut materials = vec![Material::AIR; described.len()];
    for index in order {
        let (byte, group) = match described[index].kind {
            Kind::Solid => (solids.next(), "solids"),
            Kind::Gas | Kind::Air => (gases.next(), "gases"),
            Kind::Powder if entries[index].keys.clings == Some(true) => (clinging.next(), "powders that cling"),
            kind => (falling.find(|&byte| Material::from_byte(byte).kind() == kind), "powders and liquids"),
        };
        let newest = || entries.iter().zip(described).rfind(|(_, other)| other.kind == described[index].kind);
        let full =
            || newest().map_or(&entries[index], |(entry, _)| entry).mistake("", format!("there are too many {group}"));
        materials[index] = Material::from_byte(byte.ok_or_else(full)?);
    }
    Ok(materials)
}

fn check_symbols(entries: &[Entry<MaterialKeys>], described: &[Properties]) -> Result<(), Mistake> {
    for (index, this) in described.iter().enumerate() {
        if let Some(other) = described[..index].iter().position(|other| other.symbol == this.symbol) {
            let symbol = quoted(&this.symbol.to_string());
            let cause = format!("{} and {} both have {symbol}", described[other].name, this.name);
            return Err(entries[index].mistake("symbol", cause).or_in(&entries[other], "symbol"));
        }
    }
    Ok(())
}
