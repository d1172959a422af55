//! A cell is two bytes: its material, and a shade and an age that move with it.
//!
//! The material's byte tells the kernel all that it needs, with no table:
//!
//! | Byte | Matter |
//! |---|---|
//! | 0 | Air |
//! | 1 to 15 | Gases |
//! | 16 to 127 | Liquids (even) and powders (odd), the denser the higher |
//! | 128 to 143 | Powders that cling, which the kernel leaves alone |
//! | 144 to 254 | Solids |
//! | 255 | The stamp of a body |

/// What a cell is made of. It has a meaning only with the [`Materials`](crate::Materials) that it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material(u8);

/// How a material moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Nothing.
    Air,
    /// Rises and fades.
    Gas,
    /// Falls and finds its level.
    Liquid,
    /// Falls and heaps up.
    Powder,
    /// Stays in place, or moves as part of a body.
    Solid,
}

impl Kind {
    /// The kind as a materials file spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Air => "air",
            Self::Gas => "gas",
            Self::Liquid => "liquid",
            Self::Powder => "powder",
            Self::Solid => "solid",
        }
    }
}

pub(crate) const FIRST_GAS: u8 = 1;
pub(crate) const FIRST_FALLING: u8 = 16;
pub(crate) const FIRST_CLINGING: u8 = 128;
pub(crate) const FIRST_SOLID: u8 = 144;

impl Material {
    /// An empty cell.
    pub const AIR: Self = Self(0);
    /// A body is here. To the grid it is a solid that reacts with nothing.
    pub(crate) const STAMP: Self = Self(u8::MAX);

    /// How this material moves.
    #[inline]
    pub const fn kind(self) -> Kind {
        match self.0 {
            0 => Kind::Air,
            FIRST_GAS..FIRST_FALLING => Kind::Gas,
            FIRST_FALLING..FIRST_CLINGING if self.0 & 1 == 0 => Kind::Liquid,
            FIRST_FALLING..FIRST_SOLID => Kind::Powder,
            FIRST_SOLID.. => Kind::Solid,
        }
    }

    #[inline]
    pub(crate) const fn from_byte(byte: u8) -> Self {
        Self(byte)
    }

    #[inline]
    pub(crate) const fn byte(self) -> u8 {
        self.0
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// False for a stamp.
    #[inline]
    pub(crate) const fn is_solid(self) -> bool {
        self.0 >= FIRST_SOLID && self.0 != Self::STAMP.0
    }

    /// A powder, a liquid or a gas.
    #[inline]
    pub(crate) const fn is_loose(self) -> bool {
        self.0 >= FIRST_GAS && self.0 < FIRST_SOLID
    }

    /// Unlike a match on `kind`, a loop over this becomes vector code.
    #[inline]
    pub(crate) const fn is_liquid(self) -> bool {
        (self.0.wrapping_sub(FIRST_FALLING) < FIRST_CLINGING - FIRST_FALLING) & (self.0 & 1 == 0)
    }

    /// A powder or a liquid.
    #[inline]
    pub(crate) const fn has_weight(self) -> bool {
        self.0 >= FIRST_FALLING && self.0 < FIRST_SOLID
    }

    /// Air or a gas.
    #[inline]
    pub(crate) const fn is_airy(self) -> bool {
        self.0 < FIRST_FALLING
    }

    /// A liquid, or a powder that does not cling: what the kernel moves.
    #[inline]
    pub(crate) const fn falls(self) -> bool {
        self.0 >= FIRST_FALLING && self.0 < FIRST_CLINGING
    }

    #[inline]
    pub(crate) const fn clings(self) -> bool {
        self.0 >= FIRST_CLINGING && self.0 < FIRST_SOLID
    }

    /// Whether this falls, and is heavy enough to take the place of `other`. Grains never pass through grains.
    #[inline]
    pub(crate) const fn sinks_in(self, other: Self) -> bool {
        other.0 < self.0 && self.falls() && (other.is_airy() || self.0 & other.0 & 1 == 0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    pub material: Material,
    /// The shade in the low three bits, and the age above them.
    pub extra: u8,
}

impl Cell {
    pub const AIR: Self = Self { material: Material::AIR, extra: 0 };
    pub const STAMP: Self = Self { material: Material::STAMP, extra: 0 };
    pub const SHADES: u8 = 8;
    /// A cell with a lifetime ends when its age would reach this.
    pub const AGES: u8 = 32;

    #[inline]
    pub const fn shade(self) -> u8 {
        self.extra % Self::SHADES
    }

    #[inline]
    pub const fn age(self) -> u8 {
        self.extra / Self::SHADES
    }

    #[inline]
    pub const fn with_shade(self, shade: u8) -> Self {
        Self { material: self.material, extra: self.age() * Self::SHADES + shade }
    }

    #[inline]
    pub const fn with_age(self, age: u8) -> Self {
        Self { material: self.material, extra: age % Self::AGES * Self::SHADES + self.shade() }
    }
}

/// Red, green, blue and alpha.
pub(crate) type Colour = [u8; 4];
/// In place of an own colour, which is always opaque: the cell shows its material's shade.
pub(crate) const NO_COLOUR: Colour = [0; 4];
