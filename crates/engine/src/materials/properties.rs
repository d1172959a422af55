//! What one material is like, from its keys and their defaults.

use super::entry::{Entry, Mistake};
use super::game_table::GameTable;
use super::keys::{KindWord, MaterialKeys, number_or};
use super::pattern::Pattern;
use crate::base::cell::{Cell, Kind, Material};
use crate::document::quoted;

/// That of a gas. A body with no mass would have no answer to a force.
const LEAST_DENSITY: f32 = 0.001;
/// A solid that gives no `overhang` or `pillar` has these for each unit of its `strength`, as the built-in ones about do.
const OVERHANG_FOR_STRENGTH: f32 = 0.125;
const PILLAR_FOR_STRENGTH: f32 = 12.0;
/// One that splinters has fibres, and is so many times as strong. An unbreakable one is as strong as steel.
const FIBRE_GAIN: f32 = 3.0;
const STEEL_OVERHANG_AND_PILLAR: (f32, f32) = (160.0, 10_000.0);
/// With no strength at all across level faces, rounding alone would crack them.
const LEAST_BEDDING: f32 = 0.01;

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
    /// How far a ledge of it that is 8 pixels thick reaches before it snaps, in a world with collapse.
    pub overhang: f32,
    /// The height at which a pillar of it crushes its own foot, in pixels.
    pub pillar: f32,
    /// The share of its strength in tension that it has across level faces.
    pub bedding: f32,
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
    /// Its `game` table.
    pub game: GameTable,
    /// Steps that a cell lasts, on average. 0 is for ever.
    pub(crate) lifetime: f32,
    /// How thin a liquid is, relative to water.
    pub(crate) flow: f32,
    pub(super) pattern: Pattern,
}

impl Properties {
    pub(super) fn air() -> Self {
        Self {
            name: "air".into(),
            symbol: '.',
            kind: Kind::Air,
            density: 0.0,
            friction: 0.6,
            restitution: 0.0,
            strength: f32::INFINITY,
            overhang: 0.0,
            pillar: 0.0,
            bedding: 1.0,
            permanent: false,
            splinters: false,
            rubble: None,
            colours: vec![[0; 4]; Cell::SHADES.into()],
            glow: 0.0,
            hot: false,
            game: GameTable::default(),
            lifetime: 0.0,
            flow: 1.0,
            pattern: Pattern::Speckle,
        }
    }

    /// All but `rubble`, which needs the other materials.
    pub(super) fn read(entry: &Entry<MaterialKeys>) -> Result<Self, Mistake> {
        let keys = &entry.keys;
        if entry.name == "air" {
            return Err(entry.mistake("", "this name is kept for empty cells"));
        }
        let kind = match entry.require("kind", &keys.kind)? {
            KindWord::Solid => Kind::Solid,
            KindWord::Powder => Kind::Powder,
            KindWord::Liquid => Kind::Liquid,
            KindWord::Gas => Kind::Gas,
        };
        let lifetime = number_or(keys.lifetime, 0.0);
        if kind == Kind::Gas && lifetime == 0.0 {
            return Err(entry.mistake("lifetime", "a gas needs a lifetime, in steps, to fade in").or_in(entry, "kind"));
        }
        let density = number_or(keys.density, if kind == Kind::Gas { LEAST_DENSITY } else { 1.0 });
        if density < LEAST_DENSITY {
            return Err(entry.mistake("density", format!("expected at least {LEAST_DENSITY}, found {density}")));
        }
        let permanent = keys.permanent == Some(true);
        let is_unbreakable = permanent || keys.unbreakable == Some(true);
        let strength = number_or(keys.strength, 200.0);
        let (overhang, pillar) = match strength * if keys.splinters == Some(true) { FIBRE_GAIN } else { 1.0 } {
            _ if is_unbreakable => STEEL_OVERHANG_AND_PILLAR,
            strength => (strength * OVERHANG_FOR_STRENGTH, strength * PILLAR_FOR_STRENGTH),
        };
        Ok(Self {
            name: entry.name.clone(),
            symbol: read_symbol(entry)?,
            kind,
            density,
            friction: number_or(keys.friction, 0.6),
            restitution: number_or(keys.restitution, 0.0),
            strength: if is_unbreakable { f32::INFINITY } else { strength },
            overhang: number_or(keys.overhang, overhang),
            pillar: number_or(keys.pillar, pillar),
            bedding: number_or(keys.bedding, 1.0).max(LEAST_BEDDING),
            permanent,
            splinters: keys.splinters == Some(true),
            rubble: None,
            colours: read_colours(entry)?,
            glow: number_or(keys.glow, 0.0),
            hot: keys.hot == Some(true),
            game: read_game(entry)?,
            lifetime,
            flow: number_or(keys.flow, 1.0),
            pattern: keys.pattern.unwrap_or(Pattern::Speckle),
        })
    }
}

fn read_game(entry: &Entry<MaterialKeys>) -> Result<GameTable, Mistake> {
    let Some(table) = entry.keys.game.clone() else { return Ok(GameTable::default()) };
    GameTable::from_inline(&format!("the game table of {}", entry.name), &toml::Value::Table(table).to_string())
        .map_err(|error| entry.mistake("game", error))
}

fn read_symbol(entry: &Entry<MaterialKeys>) -> Result<char, Mistake> {
    let text = entry.require("symbol", &entry.keys.symbol)?;
    let symbol = text.parse().ok().filter(|&c: &char| c != '.' && !c.is_whitespace() && !c.is_control());
    symbol.ok_or_else(|| {
        entry.mistake("symbol", format!("expected one visible character other than \".\", found {}", quoted(text)))
    })
}

/// Stretches the list over the eight shades.
fn read_colours(entry: &Entry<MaterialKeys>) -> Result<Vec<[u8; 4]>, Mistake> {
    let (texts, shades) = (&entry.require("colours", &entry.keys.colours)?.0, usize::from(Cell::SHADES));
    if !(1..=shades).contains(&texts.len()) {
        return Err(entry.mistake("colours", format!("expected 1 to {shades} colours, found {}", texts.len())));
    }
    let colour = |shade: usize| {
        let text = &texts[shade * texts.len() / shades];
        let expected = "expected a colour such as \"#d9a066\", or \"#639bffc0\" with alpha";
        parse_colour(text).ok_or_else(|| entry.mistake("colours", format!("{expected}, found {}", quoted(text))))
    };
    (0..shades).map(colour).collect()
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
