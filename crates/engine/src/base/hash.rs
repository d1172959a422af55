//! A part's state as the world's hash takes it.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

/// Hashes what a save would hold, so that the hash cannot leave out what a save keeps.
pub(crate) fn hash_record(hasher: &mut Xxh3, record: &impl Serialize) {
    hasher.update(&postcard::to_allocvec(record).expect("writing to memory does not fail"));
}
