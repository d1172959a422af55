//! Generational handles to bodies and joints.

/// A handle to a body. Once the body is gone, the handle never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    pub(in crate::physics) index: u32,
    pub(in crate::physics) generation: u32,
}

impl BodyId {
    /// The handle as a number, to keep in a game's own part of a save. It stays valid in the restored world.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The handle that gave this number. Any other number gives a handle that is safe to use, and most likely stale.
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }

    /// A small number that no other living body has.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.index as usize
    }
}

/// A handle to a joint. Once the joint is removed, the handle never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId {
    pub(in crate::physics) index: u32,
    pub(in crate::physics) generation: u32,
}

impl JointId {
    /// The handle as a number, to keep in a game's own part of a save. It stays valid in the restored world.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The handle that gave this number. Any other number gives a handle that is safe to use, and most likely stale.
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}
