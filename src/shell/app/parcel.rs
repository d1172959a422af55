//! A creation as the part of an address after its `#`: `sand1.MODE.DATA.CHECK`. `docs/links.md` gives the format.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use crate::platform::DroppedFile;

const MARK: &str = "sand";
/// The newest version of the format, which is the one that is written.
const VERSION: u32 = 1;
/// With the site, this stays below the 131,072 bytes that Linux allows one argument of a command.
const MOST_CHARACTERS: usize = 128_000;
/// The size of the largest scene.
const MOST_FILE_BYTES: usize = 8 << 20;
/// A name goes into those of new files, which may have 255 bytes.
const MOST_NAME_BYTES: usize = 120;
const MOST_MODE_LETTERS: usize = 16;
const DEFLATE_LEVEL: u8 = 9;

const CUT_SHORT: &str = "This link is cut short or damaged. Ask for the whole of it, or for the file.";

pub fn is_parcel(fragment: &str) -> bool {
    fragment.strip_prefix(MARK).is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()))
}

pub fn pack(mode: &str, file: &DroppedFile) -> Result<String, String> {
    if file.bytes.len() > MOST_FILE_BYTES {
        return Err(format!("it is too large for a link, which holds up to {} MiB", MOST_FILE_BYTES >> 20));
    }
    let content = [plain_name(&file.name).as_bytes(), b"\n", &file.bytes].concat();
    let data = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(&content, DEFLATE_LEVEL));
    let parcel = sealed(&format!("{MARK}{VERSION}.{mode}.{data}"));
    match parcel.len() {
        ..=MOST_CHARACTERS => Ok(parcel),
        length => Err(format!("its link would have {length} characters, and the limit is {MOST_CHARACTERS}")),
    }
}

/// With the mode that it is for.
pub fn unpack(fragment: &str) -> Result<(String, DroppedFile), String> {
    // A sentence may end after a link, and a mail may break it into lines.
    let letters = fragment.trim_end_matches(|letter: char| !letter.is_alphanumeric()).chars();
    let parcel: String = letters.filter(|letter| !letter.is_whitespace()).take(MOST_CHARACTERS + 1).collect();
    let version = parcel.split_once('.').and_then(|(head, _)| head.strip_prefix(MARK)?.parse::<u32>().ok());
    if let Some(newer) = version.filter(|&version| version > VERSION) {
        return Err(format!("This link is of version {newer}, and this release reads up to {VERSION}: upgrade."));
    }
    if parcel.len() > MOST_CHARACTERS {
        return Err(format!("This link is longer than the limit of {MOST_CHARACTERS} characters."));
    }
    let checked = parcel.rsplit_once('.').map(|(body, _)| body).filter(|body| sealed(body) == parcel);
    let fields: Vec<&str> = checked.unwrap_or_default().split('.').collect();
    let (Some(VERSION), [_, mode, data]) = (version, &fields[..]) else { return Err(CUT_SHORT.to_owned()) };
    // Messages quote the mode.
    if mode.len() > MOST_MODE_LETTERS || !mode.bytes().all(|letter| letter.is_ascii_lowercase()) {
        return Err(CUT_SHORT.to_owned());
    }
    let content = inflate(&URL_SAFE_NO_PAD.decode(data).map_err(|_| CUT_SHORT)?)?;
    let end_of_name = content.iter().take(MOST_NAME_BYTES + 1).position(|&byte| byte == b'\n').ok_or(CUT_SHORT)?;
    let name = plain_name(&String::from_utf8_lossy(&content[..end_of_name]));
    Ok(((*mode).to_owned(), DroppedFile { name, bytes: content[end_of_name + 1..].to_vec(), path: None }))
}

/// The check comes last, so that no cut keeps it and no link ends in a mark that a chat program would drop.
fn sealed(body: &str) -> String {
    format!("{body}.{:08x}", crc32fast::hash(body.as_bytes()))
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>, String> {
    decompress_to_vec_with_limit(packed, MOST_NAME_BYTES + 1 + MOST_FILE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => format!("This link holds more than the limit of {} MiB.", MOST_FILE_BYTES >> 20),
        _ => CUT_SHORT.to_owned(),
    })
}

/// The end of a name, which tells nothing of the sender's folders and cannot steer a terminal or a new file's place.
fn plain_name(name: &str) -> String {
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default().replace(char::is_control, " ");
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(MOST_NAME_BYTES))..];
    match name.trim_start_matches(['.', '-', ' ']) {
        "" => "shared".to_owned(),
        name => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parcel_of(content: &[u8]) -> String {
        let data = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(content, 1));
        sealed(&format!("sand1.sandbox.{data}"))
    }

    #[test]
    fn a_name_is_never_a_path_or_a_command() {
        let long = format!("{}.toml", "é".repeat(200));
        for (given, kept) in [
            ("../../.ssh/.config", "config"),
            ("C:\\Users\\me\\é <b>.toml", "é <b>.toml"),
            ("--help\u{1b}[2J", "help [2J"),
            ("/", "shared"),
        ] {
            assert_eq!(unpack(&parcel_of(format!("{given}\nx").as_bytes())).unwrap().1.name, kept);
        }
        let file = DroppedFile { name: long.clone(), bytes: b"a\nb".into(), path: Some("/home/me".into()) };
        let (_, back) = unpack(&pack("fall", &file).unwrap()).unwrap();
        assert!(long.ends_with(&back.name) && back.name.len() == MOST_NAME_BYTES - 1, "{}", back.name);
        assert_eq!((back.bytes, back.path), (file.bytes, None));
    }

    #[test]
    fn what_is_past_a_limit_or_newer_is_refused() {
        let bomb = parcel_of(&[b"bomb\n".to_vec(), vec![0; MOST_FILE_BYTES + 200]].concat());
        let file = DroppedFile { name: "a".into(), bytes: Vec::new(), path: None };
        for (parcel, cause) in [
            (bomb, "more than the limit of 8 MiB"),
            (format!("sand1.sandbox.{}", "A".repeat(10 << 20)), "longer than the limit"),
            ("sand2.whatever".to_owned(), "version 2"),
            (parcel_of(b"no end to the name"), "damaged"),
            (sealed("sand1.sandbox.____"), "damaged"),
            (pack("\u{1b}[2J", &file).unwrap(), "damaged"),
            (pack(&"a".repeat(999), &file).unwrap(), "damaged"),
        ] {
            assert!(unpack(&parcel).is_err_and(|problem| problem.contains(cause)), "{cause}");
        }
    }
}
