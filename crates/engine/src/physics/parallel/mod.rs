//! Doing many things at once, in the lanes of a vector and on several threads, with the bits of doing them in turn.

pub mod lanes;
pub mod shares;
