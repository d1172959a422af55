//! Names for screens.

/// A way into one of the game's modes, as in `?mode=siege&level=3`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub mode: String,
    pub level: Option<String>,
    pub text: Option<String>,
    /// In a list of levels, the number of the one to offer.
    pub selected: Option<usize>,
}
