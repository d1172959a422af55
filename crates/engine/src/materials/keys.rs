//! The keys of a materials file. Each is optional here, because a file may change one key of another's material.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::pattern::Pattern;

/// `[materials.NAME]`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct MaterialKeys {
    pub kind: Option<KindWord>,
    pub symbol: Option<String>,
    pub density: Option<Within<0, 1000>>,
    pub friction: Option<Within<0, 10>>,
    pub restitution: Option<Within<0, 1>>,
    pub strength: Option<Within<1, 100_000>>,
    pub unbreakable: Option<bool>,
    pub overhang: Option<Within<1, 10_000>>,
    pub pillar: Option<Within<1, 1_000_000>>,
    pub bedding: Option<Within<0, 1>>,
    pub permanent: Option<bool>,
    pub splinters: Option<bool>,
    pub rubble: Option<String>,
    #[serde(alias = "colors")]
    pub colours: Option<Texts>,
    pub pattern: Option<Pattern>,
    pub glow: Option<Within<0, 1>>,
    pub hot: Option<bool>,
    pub flow: Option<Within<0, 4>>,
    pub clings: Option<bool>,
    pub lifetime: Option<Within<0, 100_000>>,
    pub leaves: Option<Shares>,
    pub emits: Option<Shares>,
    pub smothered: Option<String>,
    pub blast_radius: Option<Within<0, 128>>,
    pub blast_chance: Option<Within<0, 1>>,
    pub rise: Option<Within<0, 1>>,
    pub gives_way: Option<bool>,
    pub game: Option<toml::Table>,
}

/// `[reactions.NAME]`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct ReactionKeys {
    pub of: Option<Texts>,
    pub with: Option<Texts>,
    pub becomes: Option<String>,
    pub other_becomes: Option<String>,
    pub chance: Option<Within<0, 1>>,
    pub shares_age: Option<bool>,
}

impl MaterialKeys {
    /// Whether these keys make a material with no help from another file.
    pub fn stand_alone(&self) -> bool {
        self.kind.is_some() && self.symbol.is_some() && self.colours.is_some()
    }

    pub fn rename_material(&mut self, rename: impl Fn(&mut String)) {
        self.rubble.iter_mut().chain(&mut self.smothered).for_each(&rename);
        for shares in self.leaves.iter_mut().chain(&mut self.emits) {
            let mut all = shares.all();
            all.iter_mut().for_each(|(name, _)| rename(name));
            *shares = Shares::Several(all.into_iter().collect());
        }
    }
}

impl ReactionKeys {
    pub fn rename_material(&mut self, rename: impl Fn(&mut String)) {
        self.becomes.iter_mut().chain(&mut self.other_becomes).for_each(&rename);
        self.of.iter_mut().chain(&mut self.with).flat_map(|texts| &mut texts.0).for_each(&rename);
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum KindWord {
    Solid,
    Powder,
    Liquid,
    Gas,
}

/// A number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub(super) struct Within<const MIN: u32, const MAX: u32>(f64);

impl<const MIN: u32, const MAX: u32> TryFrom<f64> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        match (MIN as f32..=MAX as f32).contains(&(number as f32)) {
            true => Ok(Self(number)),
            false => Err(format!("expected a number from {MIN} to {MAX}, found {number}")),
        }
    }
}

pub(super) fn number_or<const MIN: u32, const MAX: u32>(given: Option<Within<MIN, MAX>>, default: f32) -> f32 {
    given.map_or(default, |number| number.0 as f32)
}

/// A list of texts, which may be written as one alone.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(from = "OneOrMore")]
pub(super) struct Texts(pub Vec<String>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text in quotes, or a list of it")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl From<OneOrMore> for Texts {
    fn from(texts: OneOrMore) -> Self {
        match texts {
            OneOrMore::One(text) => Self(vec![text]),
            OneOrMore::More(texts) => Self(texts),
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a material, or shares such as { smoke = 0.3, ash = 0.1 }")]
pub(super) enum Shares {
    One(String),
    Several(BTreeMap<String, f64>),
}

impl Shares {
    pub fn all(&self) -> Vec<(String, f64)> {
        match self {
            Self::One(name) => vec![(name.clone(), 1.0)],
            Self::Several(shares) => shares.clone().into_iter().collect(),
        }
    }
}
