//! The table of materials, built from a materials file.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::definitions::{Definitions, Entry, Field, plain_name};
use super::pattern::Pattern;
use super::reactions::Chemistry;
use crate::base::cell::{Cell, FIRST_CLINGING, FIRST_FALLING, FIRST_GAS, FIRST_SOLID, Kind, Material};
use crate::base::error::Error;
use crate::document::closest;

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
pub struct Materials(Arc<Table>);

struct Table {
    definitions: Definitions,
    catalogue: Catalogue,
    chemistry: Chemistry,
}

/// The materials without their reactions.
pub(super) struct Catalogue {
    pub in_file_order: Vec<Material>,
    /// One for every byte. Those of unused bytes are air's.
    pub properties: Vec<Properties>,
}

/// What a material is like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Properties {
    /// In lower case, with underscores.
    pub name: String,
    /// Its character in a map.
    pub symbol: char,
    /// How it moves.
    pub kind: Kind,
    /// Relative to water.
    pub density: f32,
    /// The coefficient of friction.
    pub friction: f32,
    /// The share of its speed that a body keeps in a bounce.
    pub restitution: f32,
    /// The speed of impact, in pixels per second, at which a solid starts to break. Infinite if it never does.
    pub strength: f32,
    /// Nothing digs or changes it.
    pub permanent: bool,
    /// It breaks into long pieces.
    pub splinters: bool,
    /// The powder that a solid crumbles into.
    pub rubble: Option<Material>,
    /// Red, green, blue and alpha for each of the eight shades.
    pub colours: Vec<[u8; 4]>,
    /// How much light it gives, from 0 to 1.
    pub glow: f32,
    /// It burns whoever touches it.
    pub hot: bool,
    /// Steps that a cell lasts, on average. 0 is for ever.
    pub(crate) lifetime: f32,
    /// How fast a liquid levels, relative to water.
    pub(crate) flow: f32,
    pub(super) pattern: Pattern,
}

const KEYS: [&str; 23] = [
    "kind",
    "symbol",
    "density",
    "friction",
    "restitution",
    "strength",
    "unbreakable",
    "permanent",
    "splinters",
    "rubble",
    "colours",
    "pattern",
    "glow",
    "hot",
    "flow",
    "clings",
    "lifetime",
    "leaves",
    "emits",
    "smothered",
    "blast_radius",
    "blast_chance",
    "rise",
];
const KINDS: [(&str, Kind); 4] =
    [("solid", Kind::Solid), ("powder", Kind::Powder), ("liquid", Kind::Liquid), ("gas", Kind::Gas)];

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
        Self::build(self.0.definitions.clone(), file, text)
    }

    pub(crate) fn from_toml(file: &str, text: &str) -> Result<Self, Error> {
        Self::build(Definitions::default(), file, text)
    }

    fn build(mut definitions: Definitions, file: &str, text: &str) -> Result<Self, Error> {
        definitions.merge(file, text)?;
        let catalogue = Catalogue::new(&definitions.materials)?;
        let chemistry = Chemistry::new(&definitions, &catalogue)?;
        Ok(Self(Arc::new(Table { definitions, catalogue, chemistry })))
    }

    pub(crate) fn to_toml(&self) -> String {
        self.0.definitions.to_toml()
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

impl Catalogue {
    fn new(entries: &[Entry]) -> Result<Self, Error> {
        let described = entries.iter().map(Properties::read).collect::<Result<Vec<_>, _>>()?;
        let in_file_order = assign_bytes(entries, &described)?;
        check_symbols(entries, &described)?;
        let mut catalogue = Self { in_file_order, properties: vec![Properties::air(); 256] };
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

    fn read_rubble(&self, entry: &Entry, entries: &[Entry]) -> Result<Material, Error> {
        let field = entry.require("rubble")?;
        let rubble = self.named_in(field, field.text()?)?;
        if rubble.kind() == Kind::Powder {
            return Ok(rubble);
        }
        let name = &self.properties[rubble.index()].name;
        let kind = entries.iter().find(|other| other.name == *name).and_then(|other| other.get("kind"));
        Err(field
            .later(kind.unwrap_or(field))
            .error(format!("{name} must be a powder, as the rubble of {}", entry.name)))
    }

    fn find(&self, name: &str) -> Result<Material, Error> {
        let plain = plain_name(name);
        let all = self.in_file_order.iter().copied().chain([Material::AIR]);
        let name_of = |material: Material| self.properties[material.index()].name.as_str();
        all.clone().find(|&material| name_of(material) == plain).ok_or_else(|| Error::UnknownMaterial {
            name: name.into(),
            suggestion: closest(&plain, all.map(name_of)).map(String::from),
        })
    }

    pub fn named_in(&self, field: &Field, name: &str) -> Result<Material, Error> {
        self.find(name).map_err(|error| field.error(error))
    }
}

/// Gives each material the byte that tells its kind and, for those that fall, its rank in density.
fn assign_bytes(entries: &[Entry], described: &[Properties]) -> Result<Vec<Material>, Error> {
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
            Kind::Powder if entries[index].flag("clings")? => (clinging.next(), "powders that cling"),
            kind => (falling.find(|&byte| Material::from_byte(byte).kind() == kind), "powders and liquids"),
        };
        let newest = || entries.iter().zip(described).rfind(|(_, other)| other.kind == described[index].kind);
        let full = || newest().map_or(&entries[index], |(entry, _)| entry).error(format!("there are too many {group}"));
        materials[index] = Material::from_byte(byte.ok_or_else(full)?);
    }
    Ok(materials)
}

fn check_symbols(entries: &[Entry], described: &[Properties]) -> Result<(), Error> {
    for (index, this) in described.iter().enumerate() {
        if let Some(other) = described[..index].iter().position(|other| other.symbol == this.symbol) {
            let field = entries[index].require("symbol")?.later(entries[other].require("symbol")?);
            return Err(
                field.error(format!("{} and {} both have \"{}\"", described[other].name, this.name, this.symbol))
            );
        }
    }
    Ok(())
}

impl Properties {
    fn air() -> Self {
        Self {
            name: "air".into(),
            symbol: '.',
            kind: Kind::Air,
            density: 0.0,
            friction: 0.6,
            restitution: 0.0,
            strength: f32::INFINITY,
            permanent: false,
            splinters: false,
            rubble: None,
            colours: vec![[0; 4]; Cell::SHADES.into()],
            glow: 0.0,
            hot: false,
            lifetime: 0.0,
            flow: 1.0,
            pattern: Pattern::Speckle,
        }
    }

    fn read(entry: &Entry) -> Result<Self, Error> {
        entry.check(&KEYS)?;
        if entry.name == "air" {
            return Err(entry.error("this name is kept for empty cells"));
        }
        let kind_field = entry.require("kind")?;
        let kind = kind_field.choice(&KINDS)?;
        let lifetime = entry.number("lifetime", 0.0..=100_000.0, 0.0)?;
        if kind == Kind::Gas && lifetime == 0.0 {
            return Err(entry
                .get("lifetime")
                .unwrap_or(kind_field)
                .error("a gas needs a lifetime, in steps, to fade in"));
        }
        let permanent = entry.flag("permanent")?;
        let strength = entry.number("strength", 1.0..=100_000.0, 200.0)?;
        Ok(Self {
            name: entry.name.clone(),
            symbol: read_symbol(entry.require("symbol")?)?,
            kind,
            density: entry.number("density", 0.001..=1000.0, if kind == Kind::Gas { 0.001 } else { 1.0 })?,
            friction: entry.number("friction", 0.0..=10.0, 0.6)?,
            restitution: entry.number("restitution", 0.0..=1.0, 0.0)?,
            strength: if entry.flag("unbreakable")? || permanent { f32::INFINITY } else { strength },
            permanent,
            splinters: entry.flag("splinters")?,
            rubble: None,
            colours: read_colours(entry.require("colours")?)?,
            glow: entry.number("glow", 0.0..=1.0, 0.0)?,
            hot: entry.flag("hot")?,
            lifetime,
            flow: entry.number("flow", 0.0..=4.0, 1.0)?,
            pattern: entry.get("pattern").map_or(Ok(Pattern::Speckle), |field| field.choice(&Pattern::NAMED))?,
        })
    }
}

fn read_symbol(field: &Field) -> Result<char, Error> {
    let mut letters = field.text()?.chars();
    match (letters.next(), letters.next()) {
        (Some(symbol), None) if symbol != '.' && !symbol.is_whitespace() && !symbol.is_control() => Ok(symbol),
        _ => Err(field.expected("one visible character other than \".\"")),
    }
}

/// Stretches the list over the eight shades.
fn read_colours(field: &Field) -> Result<Vec<[u8; 4]>, Error> {
    let shades = usize::from(Cell::SHADES);
    let colours: Option<Vec<[u8; 4]>> = field.texts()?.into_iter().map(parse_colour).collect();
    let colours = colours.filter(|colours| (1..=shades).contains(&colours.len()));
    let colours =
        colours.ok_or_else(|| field.expected("1 to 8 colours such as \"#d9a066\", or \"#639bffc0\" with alpha"))?;
    Ok((0..shades).map(|shade| colours[shade * colours.len() / shades]).collect())
}

fn parse_colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        6 => Some((value << 8 | 0xFF).to_be_bytes()),
        8 => Some(value.to_be_bytes()),
        _ => None,
    }
}
