//! A duel that two machines share by sending only their inputs. `docs/rollback.md` explains the rules that it keeps.

mod duel;
pub mod input;
mod peer;
mod socket;
mod worm;

pub use duel::{Duel, Flash, ROUND_STEPS, Round, Saved};
pub use input::Input;
pub use peer::{Fault, INPUT_DELAY, Link, Peer, Rules, fulfil};
pub use socket::Socket;
pub use worm::{BREATH_STEPS, FULL_CHARGE, FULL_HEALTH, Weapon, Worm};
