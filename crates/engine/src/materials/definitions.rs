//! Materials files laid over one another key by key, and written out again as one.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::entry::{Entry, plain_name};
use super::keys::{MaterialKeys, ReactionKeys};
use crate::base::error::Error;
use crate::document::Table;

/// In one section of one file: well above what the materials that fit in a byte can use.
const MAX_ENTRIES: usize = 2048;

#[derive(Clone, Debug, Default)]
pub(super) struct Definitions {
    pub materials: Vec<Entry<MaterialKeys>>,
    pub reactions: Vec<Entry<ReactionKeys>>,
}

impl Definitions {
    /// These, with the `[materials]` and `[reactions]` of a file laid over them.
    pub fn under(mut self, root: Table<'_>) -> Result<Self, Error> {
        let materials = read(root, "materials")?;
        self.give_way_to(&materials);
        merge(&mut self.materials, materials);
        merge(&mut self.reactions, read(root, "reactions")?);
        Ok(self)
    }

    /// The tables that make these when they are laid over `base`.
    pub fn to_toml_over(&self, base: &Self) -> String {
        let mut base = base.clone();
        base.give_way_to(&self.materials);
        write(&self.materials, &base.materials) + &write(&self.reactions, &base.reactions)
    }

    /// A file that is older than a built-in material may use its name or its symbol for something else.
    fn give_way_to(&mut self, newcomers: &[Entry<MaterialKeys>]) {
        let claims = || newcomers.iter().filter(|entry| entry.keys.gives_way.is_none());
        for index in 0..self.materials.len() {
            let Entry { name, keys, .. } = self.materials[index].clone();
            if keys.gives_way != Some(true) {
                continue;
            }
            if claims().any(|claim| claim.name == name && claim.keys.stand_alone()) {
                self.rename(&name, &format!("built_in_{name}"));
            }
            let name = &self.materials[index].name;
            if claims().any(|claim| claim.keys.symbol == keys.symbol && claim.name != *name) {
                let all = || self.materials.iter().chain(newcomers);
                let is_free = |symbol: &String| all().all(|entry| entry.keys.symbol.as_ref() != Some(symbol));
                self.materials[index].keys.symbol = ('À'..).map(String::from).find(is_free);
            }
        }
    }

    fn rename(&mut self, old: &str, new: &str) {
        let rename = |name: &mut String| {
            if plain_name(name) == old {
                new.clone_into(name);
            }
        };
        for entry in &mut self.materials {
            rename(&mut entry.name);
            entry.keys.rename_material(rename);
        }
        self.reactions.iter_mut().for_each(|entry| entry.keys.rename_material(rename));
    }
}

fn read<Keys: DeserializeOwned>(root: Table<'_>, section: &'static str) -> Result<Vec<Entry<Keys>>, Error> {
    let tables = root.named_tables(section)?;
    if tables.len() > MAX_ENTRIES {
        return Err(root.error(section, format!("the limit is {MAX_ENTRIES} {section}")));
    }
    let entry = |(spelling, table): (&str, Table<'_>)| {
        let name = plain_name(spelling);
        if !(1..=40).contains(&name.len()) || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            let rule = "a name is 1 to 40 letters from a to z, digits or underscores";
            return Err(table.error("", format!("{}: {rule}", name.escape_debug())));
        }
        Ok(Entry { section, name, keys: table.read()? })
    };
    tables.into_iter().map(entry).collect()
}

fn merge<Keys: Serialize + DeserializeOwned>(entries: &mut Vec<Entry<Keys>>, newcomers: Vec<Entry<Keys>>) {
    for newcomer in newcomers {
        match entries.iter_mut().find(|entry| entry.name == newcomer.name) {
            Some(entry) => entry.take_keys_of(&newcomer),
            None => entries.push(newcomer),
        }
    }
}

fn write<Keys: Serialize + DeserializeOwned>(entries: &[Entry<Keys>], base: &[Entry<Keys>]) -> String {
    let changes = |entry: &Entry<Keys>| {
        let old = base.iter().find(|old| old.name == entry.name).map(Entry::table).unwrap_or_default();
        let changed = entry.table().into_iter().filter(|(key, value)| old.get(key) != Some(value));
        let lines: String = changed.map(|(key, value)| format!("{key} = {value}\n")).collect();
        (!lines.is_empty()).then(|| format!("\n[{}.{}]\n{lines}", entry.section, entry.name))
    };
    entries.iter().filter_map(changes).collect()
}
