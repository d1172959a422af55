//! A part's state as saves and the world's hash take it.

use postcard::ser_flavors::Flavor;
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

#[inline]
pub(crate) fn append_record(bytes: &mut Vec<u8>, record: &impl Serialize) {
    postcard::serialize_with_flavor(record, Appending(bytes)).expect("writing to memory does not fail");
}

/// Postcard's own way to extend a vector makes a call for each number, which would be most of a hash's time.
struct Appending<'a>(&'a mut Vec<u8>);

impl Flavor for Appending<'_> {
    type Output = ();

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match *bytes {
            [byte] => self.0.push(byte),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
