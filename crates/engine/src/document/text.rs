//! Text as people save it, and help with the names that they misspell.

/// Reads a text file's bytes as UTF-8, or as UTF-16 if a byte order mark says so. A byte that is neither reads as
/// U+FFFD, and every kind of line end becomes `\n`.
///
/// ```
/// assert_eq!(sandcastle_engine::decode_text(b"\xFF\xFEa\0\r\0\n\0"), "a\n");
/// assert_eq!(sandcastle_engine::decode_text(b"\xC3\xA9 \xE2"), "é \u{FFFD}");
/// ```
pub fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// A user's text, cut short and with control characters escaped, to stand in a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown = text.chars().take(LONGEST);
    let shown: String =
        shown.map(|c| if c.is_control() { c.escape_default().collect() } else { c.to_string() }).collect();
    let rest = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    let advice = if text.contains(char::REPLACEMENT_CHARACTER) { " (save the file as UTF-8)" } else { "" };
    format!("\"{shown}{rest}\"{advice}")
}

/// The known name that `wrong` is most likely a misspelling of, if any is close.
pub(crate) fn closest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong: String = wrong.chars().take(64).flat_map(char::to_lowercase).collect();
    let distances = known.into_iter().map(|name| (strsim::damerau_levenshtein(&wrong, &name.to_lowercase()), name));
    let (distance, name) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= name.len().div_ceil(3).max(1)).then_some(name)
}
