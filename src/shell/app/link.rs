//! Names for screens, and the addresses that spell them.

use super::parcel;
use crate::platform::DroppedFile;

/// A way into one of the game's modes, as in `?mode=siege&level=3`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub mode: String,
    pub level: Option<String>,
    pub text: Option<String>,
    /// A creation that the address holds after its `#`. One that came from an address has no path.
    pub file: Option<DroppedFile>,
    /// In a list of levels, the number of the one to offer. An address leaves it out.
    pub selected: Option<usize>,
}

impl Link {
    pub fn to(mode: &str) -> Self {
        Self { mode: mode.to_owned(), ..Self::default() }
    }

    pub fn to_level(mode: &str, level: impl ToString) -> Self {
        Self { level: Some(level.to_string()), ..Self::to(mode) }
    }

    pub fn holding(mode: &str, name: &str, bytes: &[u8]) -> Self {
        Self { file: Some(DroppedFile { name: name.to_owned(), bytes: bytes.to_vec(), path: None }), ..Self::to(mode) }
    }

    /// Whether a text is meant as an address, though it may be a broken one.
    pub fn is_address(text: &str) -> bool {
        let text = unwrapped(text);
        has_scheme(text) || Self::holds_creation(text)
    }

    /// Whether a text is one address, which begins to hold a creation.
    pub fn holds_creation(text: &str) -> bool {
        let parts = unwrapped(text).split_once('#');
        parts.is_some_and(|(site, fragment)| !site.contains(char::is_whitespace) && parcel::is_parcel(fragment))
    }

    /// The site is passed over. Every error has the word "link" in it.
    pub fn from_address(address: &str) -> Result<Self, String> {
        let address = unwrapped(address);
        let (rest, fragment) = address.split_once('#').unwrap_or((address, ""));
        let query = rest.split_once('?').map_or("", |(_, query)| query);
        let value = |key: &str| {
            form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == key).map(|(_, value)| value.into_owned())
        };
        let text = value("text");
        let mode = value("mode").or_else(|| text.is_some().then(|| "fall".to_owned()));
        // Some sites add a `#` of their own to the addresses that pass through them.
        if fragment.is_empty() || (mode.is_some() && !parcel::is_parcel(fragment)) {
            return Ok(Self { mode: mode.unwrap_or_default(), level: value("level"), text, ..Self::default() });
        }
        let (mode, file) = parcel::unpack(fragment)?;
        Ok(Self { mode, file: Some(file), ..Self::default() })
    }

    /// What follows the site in its address. The error says why the creation does not fit.
    pub fn to_address(&self) -> Result<String, String> {
        if let Some(file) = &self.file {
            return Ok(format!("#{}", parcel::pack(&self.mode, file)?));
        }
        if self.mode.is_empty() {
            return Ok(String::new());
        }
        let pairs = [("mode", Some(&self.mode)), ("level", self.level.as_ref()), ("text", self.text.as_ref())];
        let pairs = pairs.into_iter().filter_map(|(key, value)| Some((key, value?)));
        Ok(format!("?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()))
    }
}

/// The page that links lead to, from an address as a user gives it.
pub fn site_of(address: &str) -> Result<&str, String> {
    let site = unwrapped(address).split(['#', '?']).next().unwrap_or_default();
    let has_host = site.split_once("://").is_some_and(|(_, rest)| !rest.is_empty() && !rest.starts_with('/'));
    // Any of these would end the link early in a message.
    let breaks_link = |letter: char| letter.is_whitespace() || letter.is_control() || "<>\"".contains(letter);
    match has_scheme(site) && has_host && !site.contains(breaks_link) {
        true => Ok(site),
        false => Err("a site is the address of the game's page, such as https://example.org/sandcastle/".to_owned()),
    }
}

fn has_scheme(text: &str) -> bool {
    let is_web = |scheme: &str| scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("http");
    text.split_once("://").is_some_and(|(scheme, _)| is_web(scheme))
}

/// Without the spaces, brackets and quotes that a message puts before it, and the spaces after.
fn unwrapped(text: &str) -> &str {
    text.trim().trim_start_matches(['<', '(', '"', '\'', '`'])
}
