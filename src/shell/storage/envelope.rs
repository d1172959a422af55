//! The form of every stored item: `{"version": 1, "data": ...}`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

#[derive(Serialize, Deserialize)]
pub struct Envelope<T> {
    pub version: u32,
    /// When a draft was written, in milliseconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<u64>,
    pub data: T,
}

impl<T: Serialize> Envelope<T> {
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("stored types have only strings and numbers as keys")
    }
}

impl<T: DeserializeOwned> Envelope<T> {
    /// The error goes on from "The item".
    pub fn parse(bytes: &[u8], newest_version: u32) -> Result<Self, &'static str> {
        const DAMAGED: &str = "is damaged";
        let text = sandcastle_engine::decode_text(bytes);
        let Envelope::<Value> { version, time, data } = serde_json::from_str(&text).map_err(|_| DAMAGED)?;
        if version > newest_version {
            return Err("is from a newer release");
        }
        Ok(Self { version, time, data: serde_json::from_value(data).map_err(|_| DAMAGED)? })
    }
}

/// Bytes that are stored in Base64, since a browser keeps only text.
#[derive(Clone, PartialEq)]
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        STANDARD.decode(String::deserialize(reader)?).map(Self).map_err(D::Error::custom)
    }
}
