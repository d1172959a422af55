//! The bytes around a save's parts. `docs/saves.md` gives the layout.

use xxhash_rust::xxh3::Xxh3;

const MAGIC: &[u8; 8] = b"SANDSAVE";
/// The newest version of the format, which is the one that is written.
const VERSION: u32 = 1;
/// The magic, the version, the packing, the unpacked length and the checksum.
const HEADER_BYTES: usize = 32;
const CHECKSUM_AT: usize = 24;
/// Twice what the cells of the largest world take.
pub(super) const MAX_UNPACKED_BYTES: usize = 1 << 29;
/// Deflate's higher levels take five times as long on speckled terrain, for a tenth less.
const DEFLATE_LEVEL: u8 = 3;

/// The name of a part.
pub(super) type Tag = [u8; 4];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    Plain = 0,
    Deflated = 1,
}

pub(super) struct SaveWriter {
    bytes: Vec<u8>,
}

impl SaveWriter {
    pub fn with_capacity(bytes: usize) -> Self {
        let mut writer = Self { bytes: Vec::with_capacity(HEADER_BYTES + bytes) };
        writer.bytes.resize(HEADER_BYTES, 0);
        writer
    }

    /// Adds a part of whatever `write` appends.
    pub fn part(&mut self, tag: Tag, write: impl FnOnce(&mut Vec<u8>)) {
        self.bytes.extend(tag);
        self.bytes.extend([0; 8]);
        let start = self.bytes.len();
        write(&mut self.bytes);
        let length = (self.bytes.len() - start) as u64;
        self.bytes[start - 8..start].copy_from_slice(&length.to_le_bytes());
    }

    pub fn unpacked_bytes(&self) -> usize {
        self.bytes.len() - HEADER_BYTES
    }

    pub fn finish(mut self, packing: Packing) -> Vec<u8> {
        let length = self.unpacked_bytes() as u64;
        if packing == Packing::Deflated {
            let packed = miniz_oxide::deflate::compress_to_vec(&self.bytes[HEADER_BYTES..], DEFLATE_LEVEL);
            self.bytes.truncate(HEADER_BYTES);
            self.bytes.extend(packed);
        }
        let header = [&MAGIC[..], &VERSION.to_le_bytes(), &(packing as u32).to_le_bytes(), &length.to_le_bytes()];
        self.bytes[..CHECKSUM_AT].copy_from_slice(&header.concat());
        let checksum = checksum(&self.bytes);
        self.bytes[CHECKSUM_AT..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
        self.bytes
    }
}

/// Of everything but its own place in the header.
fn checksum(file: &[u8]) -> u64 {
    let mut hasher = Xxh3::new();
    hasher.update(&file[..CHECKSUM_AT]);
    hasher.update(&file[HEADER_BYTES..]);
    hasher.digest()
}

pub(super) fn has_magic(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The parts of a save whose checksum is right.
pub(super) struct SaveParts<'a>(std::borrow::Cow<'a, [u8]>);

impl<'a> SaveParts<'a> {
    pub fn unpack(file: &'a [u8]) -> Result<Self, String> {
        if !has_magic(file) {
            return Err(if file.is_empty() { "it is empty" } else { "it is not a Sandcastle save" }.to_owned());
        }
        let (header, packed) = file.split_at_checked(HEADER_BYTES).ok_or("it is cut short")?;
        let (version, packing, length) = (number(&header[8..12]), number(&header[12..16]), number(&header[16..24]));
        if version > u64::from(VERSION) {
            return Err(format!("it is a save of version {version}, and this release reads up to {VERSION}: upgrade"));
        }
        if version == 0 || number(&header[CHECKSUM_AT..]) != checksum(file) {
            return Err("it is damaged or cut short: its checksum is wrong".to_owned());
        }
        if length > MAX_UNPACKED_BYTES as u64 {
            return Err(format!("it unpacks to {length} bytes, and the limit is {MAX_UNPACKED_BYTES}"));
        }
        let unpacked = match packing {
            0 => Some(packed.into()),
            1 => miniz_oxide::inflate::decompress_to_vec_with_limit(packed, length as usize).ok().map(Into::into),
            _ => None,
        };
        unpacked.map(Self).filter(|parts| parts.0.len() as u64 == length).ok_or("it does not unpack".to_owned())
    }

    /// Parts with other names are passed over, so that a later release may add some.
    pub fn get(&self, wanted: Tag) -> Option<&[u8]> {
        let mut rest = &self.0[..];
        loop {
            let (head, tail) = rest.split_at_checked(12)?;
            let (part, after) = tail.split_at_checked(number(&head[4..]).try_into().ok()?)?;
            if head[..4] == wanted {
                return Some(part);
            }
            rest = after;
        }
    }
}

/// Little-endian.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
