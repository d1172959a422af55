//! One move of a level's own way to win.

use serde::{Deserialize, Serialize};

use crate::siege::rules::pieces::ballistics::Lob;
use crate::siege::rules::{Role, Shot};

/// A shot, a recruit, or only a wait.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tactic {
    pub shot: Option<Shot>,
    pub at: Option<[f32; 2]>,
    pub arc: Lob,
    /// The shot's elevation, in place of the best of its `arc`.
    pub degrees: Option<f32>,
    pub recruit: Option<Role>,
    pub times: Option<u16>,
    /// Seconds to watch the work of its last time for.
    pub wait: f32,
}

impl Tactic {
    pub fn times(&self) -> u16 {
        self.times.unwrap_or(1)
    }

    /// What is wrong with it, if anything is.
    pub(super) fn mistake(&self) -> Option<String> {
        Some(match *self {
            Self { shot: Some(_), recruit: Some(_), .. } => "a tactic has a shot or a recruit, not both".to_owned(),
            Self { shot: Some(_), at: None, .. } => "a tactic with a shot needs `at`, the place to aim at".to_owned(),
            Self { shot: None, at, degrees, .. } if at.is_some() || degrees.is_some() => {
                "a tactic that aims needs a `shot`".to_owned()
            }
            Self { recruit: Some(Role::King), .. } => "a king cannot be recruited".to_owned(),
            Self { degrees: Some(degrees), .. } if !(-85.0..=85.0).contains(&degrees) => {
                format!("degrees must be from -85 to 85, not {degrees}")
            }
            Self { wait, .. } if wait < 0.0 => format!("wait must be 0 or more, not {wait}"),
            _ => return None,
        })
    }
}
