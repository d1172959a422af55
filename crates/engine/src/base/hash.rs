//! A part's state as the world's hash takes it.

use serde::Serialize;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

/// Hashes what a save would hold, so that the hash cannot leave out what a save keeps.
pub(crate) fn hash_record(hasher: &mut Xxh3, record: &impl Serialize) {
    hasher.update(&digest_of_record(record).to_le_bytes());
}

pub(crate) fn digest_of_record(record: &impl Serialize) -> u64 {
    let mut bytes = Vec::new();
    append_record(&mut bytes, record);
    xxh3_64(&bytes)
}

pub(crate) fn append_record(bytes: &mut Vec<u8>, record: &impl Serialize) {
    *bytes = postcard::to_extend(record, std::mem::take(bytes)).expect("writing to memory does not fail");
}
