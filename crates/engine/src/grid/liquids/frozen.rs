//! The liquids a few columns at a time, packed as a save packs them. Checkpoints and the hash share that work.

use xxhash_rust::xxh3::{Xxh3, xxh3_64, xxh3_64_with_seed};

use super::columns::{COLUMNS_IN_A_PIECE, Columns, Piece};
use super::record::{pack_column, unpack_column};
use super::state::Liquids;
use crate::base::hash::hash_record;
use crate::base::sharing::{Frozen, Shared};
use crate::materials::{Materials, Palette};

/// All of a world's liquids, which share with other copies what has not changed between them.
pub(crate) struct FrozenLiquids {
    pieces: Frozen<Piece>,
    /// 0 until the world has liquid.
    width: usize,
    awake: Vec<u64>,
}

impl Liquids {
    pub fn freeze(&self, palette: &Palette) -> FrozenLiquids {
        let (Columns { slots, journal, awake, .. }, mut bytes) = (&self.columns, Vec::new());
        let pieces = journal.freeze(|piece, last| {
            let columns = slots.chunks(COLUMNS_IN_A_PIECE).nth(piece)?;
            bytes.clear();
            columns.iter().for_each(|slots| pack_column(slots, palette, &mut bytes));
            match last {
                Some(piece) if **piece == bytes => last.clone(),
                _ => columns.iter().any(|slots| !slots.is_empty()).then(|| Shared::new(bytes.clone())),
            }
        });
        FrozenLiquids { pieces, width: slots.len(), awake: awake.clone() }
    }

    /// The counts of passes and pools go on, since slots that are not put back still have marks from them.
    pub fn thaw(&mut self, frozen: &FrozenLiquids, materials: &Materials) {
        if self.columns.slots.len() != frozen.width {
            self.columns = Columns::new(frozen.width);
        }
        let (Columns { slots, journal, awake, .. }, palette) = (&mut self.columns, Palette::of(materials));
        journal.thaw(&frozen.pieces, |place, piece| {
            let mut bytes = piece.map(Vec::as_slice);
            for column in slots[place * COLUMNS_IN_A_PIECE..].iter_mut().take(COLUMNS_IN_A_PIECE) {
                column.clear();
                bytes = bytes.map(|bytes| unpack_column(bytes, materials, &palette, column));
            }
            [place]
        });
        awake.clone_from(&frozen.awake);
        self.columns.forget_throats();
    }

    pub fn hash_into(&self, hasher: &mut Xxh3, palette: &Palette) {
        let FrozenLiquids { pieces, awake, .. } = self.freeze(palette);
        let digest_of = |piece: &Option<Shared<Piece>>| piece.as_ref().map_or(0, |own| own.digest(|own| xxh3_64(own)));
        let chain = |all: u64, piece: u64| xxh3_64_with_seed(&piece.to_le_bytes(), all);
        hash_record(hasher, &(pieces.digest(|page| page.iter().map(digest_of).fold(0, chain)), awake));
    }
}
