//! What the player can choose from a battle's buttons and dialogs.

use crate::siege::source::Origin;

pub enum Choice {
    Show(Overlay),
    Hint,
    Share,
    Leave(Leaving),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overlay {
    None,
    Pause,
    Settings,
    /// In place of the verdict.
    Ruins,
}

/// What puts an end to the battle on the screen.
pub enum Leaving {
    Restart,
    Exit,
    Open(Origin),
}
