//! A parsed file: a tree of values that know their lines.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fault::Fault;
use super::text::quoted;

/// Real files nest four deep.
const MAX_DEPTH: usize = 32;
/// Words, marks, spaces and line ends. Each costs the parser up to 200 bytes, however short it is. A grid of 100 by 100
/// joints has 1.3 million.
const MAX_TOKENS: usize = 2_000_000;

#[derive(Clone, Debug)]
pub(super) struct TomlNode {
    /// Counted from 1. The whole file has none, nor has a value taken from another file.
    pub line: Option<u32>,
    pub value: Value,
    /// Text between `"""` in which a backslash that looks like part of a drawing was taken as an escape.
    pub lost_a_backslash: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(String),
    List(Vec<TomlNode>),
    /// In the file's order.
    Table(Vec<(String, TomlNode)>),
}

impl TomlNode {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        if text.contains('\0') {
            return Err(Fault::new("this is not a text file; if it is meant to be, save it as UTF-8"));
        }
        if toml_parser::Source::new(text).lex().nth(MAX_TOKENS).is_some() {
            return Err(Fault::new(format!("the file has more than the limit of {MAX_TOKENS} words and marks")));
        }
        let lines = Lines { text, ends: text.match_indices('\n').map(|(at, _)| at as u32).collect() };
        let table = DeTable::parse(text).map_err(|error| syntax_fault(text, &lines, &error))?;
        Ok(Self { line: None, value: lines.table(table.into_inner(), 0)?, lost_a_backslash: false })
    }

    pub fn entries(&self) -> &[(String, TomlNode)] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&TomlNode> {
        let any_case = || self.entries().iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        match &self.value {
            Value::List(items) => items.get(key.parse::<usize>().ok()?),
            _ => self.entries().iter().find(|(name, _)| name == key).or_else(any_case).map(|(_, node)| node),
        }
    }

    /// The first value at any depth that passes a test, with the key that it is under.
    pub fn find<'a>(&'a self, key: &'a str, passes: fn(&Self) -> bool) -> Option<(&'a str, &'a Self)> {
        match &self.value {
            _ if passes(self) => Some((key, self)),
            Value::List(items) => items.iter().find_map(|item| item.find(key, passes)),
            _ => self.entries().iter().find_map(|(key, node)| node.find(key, passes)),
        }
    }

    pub fn has_a_stray_byte(&self) -> bool {
        matches!(&self.value, Value::Text(text) if text.contains(char::REPLACEMENT_CHARACTER))
    }

    /// The deepest node along a dotted path, and whether that is the path's end.
    pub fn follow(&self, path: &str) -> (&TomlNode, bool) {
        let mut node = self;
        for key in path.split('.').filter(|key| !key.is_empty()) {
            match node.get(key) {
                Some(inner) => node = inner,
                None => return (node, false),
            }
        }
        (node, true)
    }

    pub fn fill_from(&mut self, defaults: &TomlNode) {
        let Value::Table(entries) = &mut self.value else { return };
        for (key, default) in defaults.entries() {
            let is_respelt = |name: &str| {
                name.eq_ignore_ascii_case(key) && defaults.entries().iter().all(|(other, _)| other != name)
            };
            let exact = entries.iter().position(|(name, _)| name == key);
            match exact.or_else(|| entries.iter().position(|(name, _)| is_respelt(name))) {
                Some(index) => {
                    entries[index].0.clone_from(key);
                    entries[index].1.fill_from(default);
                }
                None => entries.push((key.clone(), default.without_lines())),
            }
        }
    }

    fn without_lines(&self) -> Self {
        let value = match &self.value {
            Value::List(items) => Value::List(items.iter().map(Self::without_lines).collect()),
            Value::Table(all) => {
                Value::Table(all.iter().map(|(key, node)| (key.clone(), node.without_lines())).collect())
            }
            plain => plain.clone(),
        };
        Self { line: None, value, lost_a_backslash: false }
    }

    /// What this is, for "expected …, found …".
    pub fn description(&self) -> String {
        match &self.value {
            Value::Bool(value) => value.to_string(),
            Value::Integer(value) => value.to_string(),
            Value::Float(value) => format!("{value:?}").to_lowercase(),
            Value::Text(text) => format!("the text {}", quoted(text)),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table".to_owned(),
        }
    }
}

fn syntax_fault(text: &str, lines: &Lines<'_>, error: &toml::de::Error) -> Fault {
    let message = error.message().trim().replace('\n', "; ");
    if message.contains("recurs") {
        return too_deep().on_line(error.span().map(|span| lines.at(span.start)));
    }
    let Some(span) = error.span() else { return Fault::new(message) };
    let line = lines.at(span.start.min(text.trim_end().len()));
    let source = text.lines().nth(line as usize - 1).unwrap_or_default().trim_ascii();
    Fault::new(format!("{message}, in {}{}", quoted(source), hint(source))).on_line(Some(line))
}

/// What web pages, word processors and Windows paths put in a line that looks right.
fn hint(source: &str) -> &'static str {
    let has = |characters: &[char]| source.contains(characters);
    if has(&['\u{A0}', '\u{202F}', '\u{3000}', '\u{200B}', '\u{FEFF}']) {
        "; it holds a no-break or invisible space, so type it again"
    } else if has(&['“', '”', '„', '‘', '’']) {
        "; use straight quotation marks"
    } else if has(&['−', '–']) {
        "; use - for a minus sign"
    } else if has(&['\\']) {
        "; write / in a path, and put a plan or a map between '''"
    } else {
        ""
    }
}

fn too_deep() -> Fault {
    Fault::new(format!("lists and tables are nested deeper than the limit of {MAX_DEPTH}"))
}

struct Lines<'a> {
    text: &'a str,
    /// In bytes.
    ends: Vec<u32>,
}

impl Lines<'_> {
    fn at(&self, offset: usize) -> u32 {
        self.ends.partition_point(|&end| (end as usize) < offset) as u32 + 1
    }

    fn table(&self, table: DeTable<'_>, depth: usize) -> Result<Value, Fault> {
        let mut entries: Vec<_> = table.into_iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let nodes =
            entries.into_iter().map(|(key, value)| Ok((key.into_inner().into_owned(), self.node(value, depth)?)));
        nodes.collect::<Result<_, _>>().map(Value::Table)
    }

    fn node(&self, value: Spanned<DeValue<'_>>, depth: usize) -> Result<TomlNode, Fault> {
        let line = Some(self.at(value.span().start));
        let unreadable = |number: &str| Fault::new(format!("the number {} is too long", quoted(number))).on_line(line);
        if depth >= MAX_DEPTH {
            return Err(too_deep().on_line(line));
        }
        let source = self.text.get(value.span()).filter(|source| source.starts_with(r#"""""#)).unwrap_or_default();
        // Prose is broken after a space.
        let lost_a_backslash = source.contains(r"\\") || source.replace(" \\\n", "").contains("\\\n");
        let value = match value.into_inner() {
            DeValue::Boolean(value) => Value::Bool(value),
            DeValue::Integer(n) => {
                Value::Integer(i128::from_str_radix(n.as_str(), n.radix()).map_err(|_| unreadable(n.as_str()))?)
            }
            DeValue::Float(n) => Value::Float(n.as_str().parse().map_err(|_| unreadable(n.as_str()))?),
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => {
                Value::List(items.into_iter().map(|item| self.node(item, depth + 1)).collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => self.table(table, depth + 1)?,
        };
        Ok(TomlNode { line, value, lost_a_backslash })
    }
}
