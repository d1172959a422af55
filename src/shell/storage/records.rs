//! Progress and settings: one item of each, into which every window merges its own changes.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::backing::{Backing, Item};
use super::envelope::Envelope;
use crate::platform::numbered_names;

/// Give it `#[serde(default)]`, so that it can gain fields.
pub trait Stored: Serialize + DeserializeOwned + Default {
    const NAME: &str;
    const VERSION: u32;
    /// Whether losing it is worth a question.
    const IS_PRECIOUS: bool = true;
}

#[derive(Default)]
pub struct Records(BTreeMap<&'static str, Record>);

struct Record {
    /// What the store held when it was last read or written.
    in_store: Value,
    /// That, with the changes that the store has refused.
    latest: Value,
    /// What was last loaded or stored. A value's changes are its differences from this.
    handed_out: Value,
}

impl Records {
    pub fn load<T: Stored>(&mut self, backing: &mut Backing) -> T {
        let record = self.record::<T>();
        // If the store cannot be read, the user hears of it when there is something to keep.
        _ = record.refresh::<T>(backing);
        record.handed_out = record.latest.clone();
        T::deserialize(&record.latest).unwrap_or_default()
    }

    pub fn store<T: Stored>(&mut self, value: &T, backing: &mut Backing) {
        let (record, value) = (self.record::<T>(), to_json(value));
        let refreshed = record.refresh::<T>(backing);
        merge(&record.handed_out, &value, &mut record.latest);
        record.handed_out = value;
        let bytes = Envelope { version: T::VERSION, time: None, data: &record.latest }.to_bytes();
        let outcome = refreshed.and_then(|()| backing.store.write(T::NAME, &bytes));
        if outcome.is_ok() {
            record.in_store = record.latest.clone();
        }
        backing.note_write(T::NAME, &Item { bytes, is_precious: T::IS_PRECIOUS }, outcome);
    }

    fn record<T: Stored>(&mut self) -> &mut Record {
        let blank = || to_json(&T::default());
        self.0.entry(T::NAME).or_insert_with(|| Record { in_store: blank(), latest: blank(), handed_out: blank() })
    }
}

impl Record {
    /// Takes in what other windows have stored. Whatever a newer release, or damage, has put there is set aside.
    fn refresh<T: Stored>(&mut self, backing: &mut Backing) -> Result<(), String> {
        let Some(bytes) = backing.store.read(T::NAME)? else { return Ok(()) };
        match Envelope::<T>::parse(&bytes, T::VERSION) {
            Ok(envelope) => {
                let theirs = to_json(&envelope.data);
                let ours = std::mem::replace(&mut self.latest, theirs.clone());
                merge(&std::mem::replace(&mut self.in_store, theirs), &ours, &mut self.latest);
            }
            Err(fault) => {
                let place = set_aside(T::NAME, &bytes, backing)?;
                backing.warn(format!("Your {} file {fault}. It is set aside as {place}", T::NAME));
            }
        }
        Ok(())
    }
}

/// Moves an item out of the way, and returns where to.
fn set_aside(name: &str, bytes: &[u8], Backing { store, .. }: &Backing) -> Result<String, String> {
    let taken = store.names()?;
    let aside = numbered_names(&format!("{name}.unread"), "").find(|name| !taken.contains(name)).unwrap_or_default();
    store.write(&aside, bytes)?;
    store.remove(name).map(|()| store.location(&aside))
}

fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("stored types have only strings and numbers as keys")
}

/// A three-way merge: makes in `theirs` the changes that lead from `base` to `ours`. No record ever loses a key.
fn merge(base: &Value, ours: &Value, theirs: &mut Value) {
    match (ours, theirs) {
        _ if ours == base => {}
        (Value::Object(ours), Value::Object(theirs)) => {
            for (key, value) in ours {
                merge(&base[key], value, theirs.entry(key).or_insert_with(|| value.clone()));
            }
        }
        (_, theirs) => *theirs = ours.clone(),
    }
}
