//! `assets/sandbox.toml`.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Deserializer};

use super::rules::Tool;
use crate::inspector::Layer;
use crate::shell::assets::Assets;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "version", deserialize_with = "first_version")]
    _version: (),
    pub opening: String,
    pub first_in_gallery: Vec<String>,
    pub paints: Vec<String>,
    pub shots: Vec<String>,
    pub solids: Vec<String>,
    pub scenes: BTreeMap<String, Start>,
}

/// How one of the gallery's scenes opens.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub tool: Option<Tool>,
    pub layers: Option<Vec<Layer>>,
}

impl Config {
    pub fn load(assets: &Assets) -> Rc<Self> {
        assets.toml("sandbox.toml")
    }
}

fn first_version<'de, D: Deserializer<'de>>(reader: D) -> Result<(), D::Error> {
    match u32::deserialize(reader)? {
        1 => Ok(()),
        other => Err(serde::de::Error::custom(format!("this release reads version 1, not {other}"))),
    }
}
