//! A pool's nodes and links, laid out for one pass.

use super::pass::PASS_SECONDS;
use crate::base::cell::Material;
use crate::grid::liquids::columns::SlotId;
use crate::grid::liquids::slot::Opening;

#[derive(Default)]
pub(super) struct Network {
    pub liquid: Material,
    pub density: f32,
    /// In breadth-first order.
    pub members: Vec<Member>,
    pub edges: Vec<Edge>,
    /// Some wet link leads to a node that was left out.
    pub is_partial: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    pub slot: SlotId,
    /// The member that found it. It has no edge to any before that one.
    pub parent: usize,
    pub is_full: bool,
    /// Then what flows in may only make up for what falls through.
    pub stands_over_throat: bool,
    pub cells: i32,
    pub remainder: f32,
    pub push: f32,
    pub head: f32,
    /// The volume that it stores for each cell by which its head rises.
    pub storage: f32,
    /// The volume that it must be rid of in this pass, beside what its edges bring.
    pub source: f32,
    /// What follows is the result of the pass.
    pub change: f32,
    pub flux: f32,
    pub inflow: [f32; 2],
    /// From 0 to 1: how hard its surface breaks or wells up.
    pub churn: f32,
}

impl Member {
    pub fn depth(&self) -> f32 {
        self.cells as f32 + self.remainder
    }
}

/// Its speed is from `from`: rightward or upward to another member, or out over a drop.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: usize,
    pub to: End,
    pub opening: Opening,
    pub area: f32,
    /// It lacks this pass's pressure until the heads are solved.
    pub speed: f32,
    /// The volume that it passes for each cell of difference in head.
    pub conductance: f32,
}

#[derive(Clone, Copy)]
pub(super) enum End {
    /// Two volumes pass whatever the speed: `smoothing`, and `tumbling` for each cell of difference in head.
    Right {
        member: usize,
        smoothing: f32,
        tumbling: f32,
    },
    Above {
        member: usize,
    },
    Drop(Outlet),
}

/// Where liquid leaves its pool and falls.
#[derive(Clone, Copy)]
pub(super) struct Outlet {
    pub direction: i32,
    /// The height of the stream's middle, where its pressure is the air's.
    pub head: f32,
    /// The heights that the stream fills.
    pub stream: Opening,
    pub owed: f32,
}

impl Edge {
    /// All that it passes for each cell of difference in head.
    #[inline]
    pub fn coupling(&self) -> f32 {
        self.conductance + if let End::Right { tumbling, .. } = self.to { tumbling } else { 0.0 }
    }

    /// What it passes in a pass at its speed.
    #[inline]
    pub fn volume(&self) -> f32 {
        self.area * self.speed * PASS_SECONDS
    }

    #[inline]
    pub fn member(&self) -> Option<usize> {
        match self.to {
            End::Right { member, .. } | End::Above { member } => Some(member),
            End::Drop(_) => None,
        }
    }

    #[inline]
    pub fn fall_in_head(&self, members: &[Member]) -> f32 {
        members[self.from].head
            - match self.to {
                End::Right { member, .. } | End::Above { member } => members[member].head,
                End::Drop(outlet) => outlet.head,
            }
    }
}
