//! A disc in AMSDOS's data format, holding one program, in the `.dsk` container that emulators read.

use crate::sandfall::font::AMSDOS_HEADER_BYTES;

/// User 0, then a name of 8 and an extension of 3. `RUN"SAND` tries `.BIN` by itself.
const NAME: &[u8; 12] = b"\0SAND    BIN";
const BINARY_FILE: u8 = 2;

const TRACKS: usize = 40;
const SECTORS: usize = 9;
const SECTOR_BYTES: usize = 512;
/// Stands for 512 bytes.
const SIZE_CODE: u8 = 2;
const FIRST_SECTOR_ID: u8 = 0xC1;
const GAP: u8 = 0x4E;
/// What formatting leaves. In the directory it marks an unused entry.
const FILLER: u8 = 0xE5;
/// The size of the container's headers: one for the disc and one for each track.
const INFO_BYTES: usize = 256;

const RECORD_BYTES: usize = 128;
const BLOCK_BYTES: usize = 1024;
const DIRECTORY_BLOCKS: usize = 2;
const ENTRY_BYTES: usize = 32;
/// One directory entry lists this many blocks.
const EXTENT_BLOCKS: usize = 16;

pub fn with_program(program: &[u8], origin: u16) -> Vec<u8> {
    container(&sectors(&[&header(program.len() as u16, origin)[..], program].concat()))
}

fn header(length: u16, origin: u16) -> [u8; AMSDOS_HEADER_BYTES] {
    let mut header = [0; AMSDOS_HEADER_BYTES];
    header[..NAME.len()].copy_from_slice(NAME);
    header[18] = BINARY_FILE;
    for (at, word) in [(21, origin), (24, length), (26, origin), (64, length)] {
        header[at..at + 2].copy_from_slice(&word.to_le_bytes());
    }
    let sum: u16 = header[..67].iter().copied().map(u16::from).sum();
    header[67..69].copy_from_slice(&sum.to_le_bytes());
    header
}

/// All of the disc's sectors, in order: the directory, and then the file.
fn sectors(file: &[u8]) -> Vec<u8> {
    let mut sectors = vec![FILLER; TRACKS * SECTORS * SECTOR_BYTES];
    for (number, extent) in file.chunks(EXTENT_BLOCKS * BLOCK_BYTES).enumerate() {
        let first_block = DIRECTORY_BLOCKS + number * EXTENT_BLOCKS;
        let mut entry = NAME.to_vec();
        entry.extend([number as u8, 0, 0, extent.len().div_ceil(RECORD_BYTES) as u8]);
        entry.extend((first_block as u8..).take(extent.len().div_ceil(BLOCK_BYTES)));
        entry.resize(ENTRY_BYTES, 0);
        sectors[number * ENTRY_BYTES..][..ENTRY_BYTES].copy_from_slice(&entry);
    }
    sectors[DIRECTORY_BLOCKS * BLOCK_BYTES..][..file.len()].copy_from_slice(file);
    sectors
}

fn container(sectors: &[u8]) -> Vec<u8> {
    let mut image = b"MV - CPCEMU Disk-File\r\nDisk-Info\r\nSandcastle".to_vec();
    image.resize(0x30, 0);
    image.extend([TRACKS as u8, 1]);
    image.extend(((INFO_BYTES + SECTORS * SECTOR_BYTES) as u16).to_le_bytes());
    image.resize(INFO_BYTES, 0);
    for (data, track) in sectors.chunks(SECTORS * SECTOR_BYTES).zip(0..) {
        let mut info = b"Track-Info\r\n".to_vec();
        info.resize(0x10, 0);
        info.extend([track, 0, 0, 0, SIZE_CODE, SECTORS as u8, GAP, FILLER]);
        info.extend((FIRST_SECTOR_ID..).take(SECTORS).flat_map(|id| [track, 0, id, SIZE_CODE, 0, 0, 0, 0]));
        info.resize(INFO_BYTES, 0);
        image.extend(info);
        image.extend(data);
    }
    image
}
