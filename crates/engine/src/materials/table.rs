//! The table of materials, built from a materials file.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::catalogue::Catalogue;
use super::chemistry::Chemistry;
use super::definitions::Definitions;
use super::properties::Properties;
use crate::base::cell::{Cell, Colour, Material};
use crate::base::error::Error;
use crate::document::{Document, Table};

const VERSION: u32 = 1;
/// The tables of a materials file, which a scene may have too.
pub(crate) const SECTIONS: &[&str] = &["materials", "reactions"];

/// Every material that a world can hold, and their reactions. A clone is cheap.
///
/// ```
/// use sandcastle_engine::{Kind, Materials};
///
/// let salt = "[materials.salt]\nkind = 'powder'\nsymbol = '%'\ndensity = 2.2\ncolours = ['#ffffff']";
/// let materials = Materials::builtin().with_overrides("salt.toml", salt)?;
/// assert_eq!(materials.find("salt")?.kind(), Kind::Powder);
/// # Ok::<(), sandcastle_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Materials(Arc<Built>);

struct Built {
    definitions: Definitions,
    /// The definitions as one file, which every snapshot holds.
    text: String,
    digest: u64,
    warnings: Vec<Error>,
    catalogue: Catalogue,
    chemistry: Chemistry,
}

impl Materials {
    /// The text of the built-in materials file.
    pub const BUILTIN_TOML: &str = include_str!("../../materials.toml");

    /// The materials that come with the engine.
    pub fn builtin() -> Self {
        static BUILTIN: LazyLock<Materials> = LazyLock::new(|| {
            Materials::from_toml("materials.toml", Materials::BUILTIN_TOML).expect("the built-in materials are valid")
        });
        BUILTIN.clone()
    }

    /// These materials with a file laid over them, key by key. `file` names it in errors.
    /// A [`Material`] found in the old table must be found again in the new one.
    pub fn with_overrides(&self, file: &str, text: &str) -> Result<Self, Error> {
        Self::read(self.0.definitions.clone(), file, text)
    }

    /// What was doubtful in the last file that was laid over these, though it opened.
    pub fn warnings(&self) -> &[Error] {
        &self.0.warnings
    }

    pub(crate) fn from_toml(file: &str, text: &str) -> Result<Self, Error> {
        Self::read(Definitions::default(), file, text)
    }

    /// These materials with the `[materials]` and `[reactions]` of a scene laid over them.
    pub(crate) fn under(&self, root: Table<'_>) -> Result<Self, Error> {
        match SECTIONS.iter().any(|section| root.has(section)) {
            true => Self::build(self.0.definitions.clone(), root, Vec::new()),
            false => Ok(self.clone()),
        }
    }

    fn read(base: Definitions, file: &str, text: &str) -> Result<Self, Error> {
        let document = Document::parse(file, text.as_bytes())?;
        let root = document.root();
        if let Some(version) = root.get::<u32>("version")?.filter(|&version| version != VERSION) {
            return Err(root.error("version", format!("this release reads version {VERSION}, not version {version}")));
        }
        root.allow(&[&["version"], SECTIONS])?;
        Self::build(base, root, document.warnings())
    }

    fn build(base: Definitions, root: Table<'_>, warnings: Vec<Error>) -> Result<Self, Error> {
        let definitions = base.under(root)?;
        let catalogue = Catalogue::new(&definitions.materials).map_err(|mistake| mistake.in_file(root))?;
        let chemistry = Chemistry::new(&definitions, &catalogue).map_err(|mistake| mistake.in_file(root))?;
        let text = format!("version = {VERSION}\n{}", definitions.to_toml_over(&Definitions::default()));
        let digest = xxhash_rust::xxh3::xxh3_64(text.as_bytes());
        Ok(Self(Arc::new(Built { definitions, text, digest, warnings, catalogue, chemistry })))
    }

    pub(crate) fn to_toml(&self) -> String {
        self.0.text.clone()
    }

    /// The tables that make these materials when they are laid over `base`.
    pub(crate) fn to_toml_over(&self, base: &Self) -> String {
        self.0.definitions.to_toml_over(&base.0.definitions)
    }

    /// The material of this name, in any letter case. `"air"` is one too.
    pub fn find(&self, name: &str) -> Result<Material, Error> {
        self.0.catalogue.find(name)
    }

    /// The material that this character stands for in a map. `.` is air.
    pub fn by_symbol(&self, symbol: char) -> Option<Material> {
        self.iter().chain([Material::AIR]).find(|&material| self.get(material).symbol == symbol)
    }

    /// Every material but air, in the order of the file.
    pub fn iter(&self) -> impl Iterator<Item = Material> {
        self.0.catalogue.in_file_order.iter().copied()
    }

    pub(crate) fn lightest_liquid(&self) -> Option<Material> {
        self.0.catalogue.lightest_liquid
    }

    /// What a material is like.
    #[inline]
    pub fn get(&self, material: Material) -> &Properties {
        &self.0.catalogue.properties[material.index()]
    }

    /// A new cell, with the shade that the material's pattern has at this place.
    #[inline]
    pub(crate) fn fresh(&self, material: Material, x: i32, y: i32) -> Cell {
        let has_shades = material.is_loose() || material.is_solid();
        Cell { material, extra: if has_shades { self.get(material).pattern.shade(x, y) } else { 0 } }
    }

    /// Like `fresh`, but loose cells differ from step to step. A spout that repeated its shades would build a striped heap.
    #[inline]
    pub(crate) fn poured(&self, material: Material, x: i32, y: i32, step: u64) -> Cell {
        let shift = if material.is_loose() { (step as i32).wrapping_mul(1 << 15) } else { 0 };
        self.fresh(material, x, y.wrapping_add(shift))
    }

    /// The shade for a solid that has a colour of its own. It shows only in its rubble, which is why that is matched.
    pub(crate) fn shade_under(&self, solid: Material, colour: Colour) -> u8 {
        let distance = |shade: &Colour| (0..3).map(|i| u32::from(shade[i].abs_diff(colour[i])).pow(2)).sum::<u32>();
        let shades = (0..).zip(&self.get(self.get(solid).rubble.unwrap_or(solid)).colours);
        shades.min_by_key(|(_, shade)| distance(shade)).map_or(0, |(place, _)| place)
    }

    /// Of the whole table.
    pub(crate) fn digest(&self) -> u64 {
        self.0.digest
    }

    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    #[inline]
    pub(crate) fn chemistry(&self) -> &Chemistry {
        &self.0.chemistry
    }
}

impl Default for Materials {
    fn default() -> Self {
        Self::builtin()
    }
}

impl fmt::Debug for Materials {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter().map(|material| &self.get(material).name)).finish()
    }
}
