//! The places and bodies that wait to be solved.

use crate::BodyId;
use crate::base::math::Rect;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

/// The side of the squares in which the ground is queued, in pixels. A window holds about twice as many blocks.
pub(super) const DISTRICT: i32 = 128;
/// A request waits this many steps, so that the edits of a fire or a drill share one job.
const GATHERING_STEPS: u64 = 6;
/// A load waits longer, because rubble that is still landing changes it again and again.
const LOADING_STEPS: u64 = 30;
/// New ground waits until nothing has been built near it for this many steps, so that a stroke of a brush is whole.
const SETTING_STEPS: u64 = 15;
const BUILDING_REACH: i32 = 4 * DISTRICT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Subject {
    /// The column and row of a district.
    Ground([i32; 2]),
    /// The bits of a handle.
    Body(u64),
}

impl Subject {
    pub fn body(self) -> Option<BodyId> {
        match self {
            Self::Ground(_) => None,
            Self::Body(bits) => Some(BodyId::from_bits(bits)),
        }
    }
}

/// A later reason for the same subject takes the place of an earlier one in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Reason {
    Loaded,
    Disturbed,
    Built,
    /// It has creaked, and now may fall.
    Warned,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Request {
    pub subject: Subject,
    /// The ground that changed, or all of the body's bitmap once its job has begun.
    pub cells: Rect,
    pub reason: Reason,
    /// The first step in which it may be taken.
    pub due: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Queue {
    requests: BTreeMap<Subject, Request>,
    /// Subjects take turns, so that a fire in one place starves no other.
    last_taken: Option<Subject>,
}

impl Queue {
    pub(super) fn push(&mut self, new: Request) {
        let old = self.requests.entry(new.subject).or_insert(new);
        old.cells = old.cells.union(new.cells);
        if new.reason > old.reason {
            (old.reason, old.due) = (new.reason, new.due);
        }
    }

    pub fn load_body(&mut self, id: BodyId, step: u64) {
        let subject = Subject::Body(id.to_bits());
        self.push(Request { subject, cells: Rect::EMPTY, reason: Reason::Loaded, due: step });
    }

    pub fn disturb_ground(&mut self, cells: Rect, step: u64) {
        self.push_ground(cells, Reason::Disturbed, step + GATHERING_STEPS);
    }

    pub fn load_ground(&mut self, cells: Rect, step: u64) {
        self.push_ground(cells, Reason::Loaded, step + LOADING_STEPS);
    }

    pub(super) fn build(&mut self, cells: Rect, step: u64) {
        let due = step + SETTING_STEPS;
        let [first, last] = [cells.left - BUILDING_REACH, cells.right + BUILDING_REACH].map(|x| x.div_euclid(DISTRICT));
        for (_, request) in
            self.requests.range_mut(Subject::Ground([first, i32::MIN])..Subject::Ground([last, i32::MAX]))
        {
            if request.reason == Reason::Built {
                request.due = due;
            }
        }
        self.push_ground(cells, Reason::Built, due);
    }

    /// An edit that is no larger than a district stays whole, wherever it lies.
    fn push_ground(&mut self, cells: Rect, reason: Reason, due: u64) {
        for top in cells.rows().step_by(DISTRICT as usize) {
            for left in cells.columns().step_by(DISTRICT as usize) {
                let cells = Rect::new(left, top, DISTRICT, DISTRICT).intersection(cells);
                let middle = [left + cells.width() / 2, top + cells.height() / 2];
                self.push(Request { subject: Subject::Ground(middle.map(|at| at / DISTRICT)), cells, reason, due });
            }
        }
    }

    pub(super) fn take(&mut self, step: u64) -> Option<Request> {
        let later = self.requests.range((self.last_taken.map_or(Unbounded, Excluded), Unbounded));
        let (&subject, _) = later.chain(&self.requests).find(|(_, request)| request.due <= step)?;
        self.last_taken = Some(subject);
        self.requests.remove(&subject)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }

    pub(super) fn requests(&self) -> impl Iterator<Item = &Request> {
        self.requests.values()
    }
}
