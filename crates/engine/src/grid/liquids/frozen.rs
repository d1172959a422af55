//! The liquids a few columns at a time, for checkpoints and the hash.

use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use super::columns::{COLUMNS_IN_A_PIECE, Columns, Piece};
use super::record::write_column;
use super::state::Liquids;
use crate::base::hash::hash_record;
use crate::base::sharing::{Frozen, Shared};
use crate::materials::Palette;

/// All of a world's liquids, which share with other copies what has not changed between them.
pub(crate) struct FrozenLiquids {
    pieces: Frozen<Piece>,
    /// 0 until the world has liquid.
    width: usize,
    awake: Vec<u64>,
    pools_marked: u64,
    passes: u64,
}

impl Liquids {
    pub fn freeze(&mut self) -> FrozenLiquids {
        let Columns { slots, journal, awake, pools_marked, .. } = &mut self.columns;
        let pieces = journal.freeze(|piece, _| {
            let columns = slots.chunks(COLUMNS_IN_A_PIECE).nth(piece)?;
            let numbered = (0..).zip(columns).flat_map(|(x, slots)| slots.iter().map(move |slot| (x, slot.clone())));
            let mut piece = Piece::with_capacity(columns.iter().map(Vec::len).sum());
            piece.extend(numbered);
            (!piece.is_empty()).then(|| Shared::new(piece))
        });
        let (awake, pools_marked) = (awake.clone(), *pools_marked);
        FrozenLiquids { pieces, width: slots.len(), awake, pools_marked, passes: self.passes }
    }

    pub fn thaw(&mut self, frozen: &FrozenLiquids) {
        let Columns { mut slots, mut journal, .. } = match self.columns.slots.len() == frozen.width {
            true => std::mem::take(&mut self.columns),
            false => Columns::new(frozen.width),
        };
        journal.thaw(&frozen.pieces, |place, piece| {
            let columns = &mut slots[place * COLUMNS_IN_A_PIECE..];
            columns.iter_mut().take(COLUMNS_IN_A_PIECE).for_each(Vec::clear);
            piece.into_iter().flatten().for_each(|(x, slot)| columns[usize::from(*x)].push(slot.clone()));
        });
        // The scratch stays behind, since it remembers throats by the ground's revision, which has gone back too.
        let columns = &mut self.columns;
        *columns = Columns::default();
        (columns.slots, columns.journal) = (slots, journal);
        (columns.awake, columns.pools_marked) = (frozen.awake.clone(), frozen.pools_marked);
        self.passes = frozen.passes;
    }

    pub fn hash_into(&self, hasher: &mut Xxh3, palette: &Palette) {
        let mut bytes = Vec::new();
        let slots = self.columns.journal.digest(|piece| {
            bytes.clear();
            let columns = self.columns.slots[piece * COLUMNS_IN_A_PIECE..].iter().take(COLUMNS_IN_A_PIECE);
            columns.for_each(|slots| write_column(slots, palette, &mut bytes));
            xxh3_64_with_seed(&bytes, piece as u64)
        });
        hash_record(hasher, &(slots, &self.columns.awake));
    }
}
