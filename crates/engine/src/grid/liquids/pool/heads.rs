//! Solves for the heads that a pool has at the end of a pass, exactly, by elimination in reverse breadth-first order.
//!
//! In that order a member is coupled only to those from its parent on, so a lake costs a few operations for each
//! column. Nothing is subtracted on the diagonal, which makes single precision enough.

use super::members::{Member, Network};

#[derive(Default)]
pub(super) struct HeadSolver {
    equations: Vec<Equation>,
    /// For each member in turn, its conductance to each from its parent up to itself.
    couplings: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Equation {
    first_coupling: usize,
    /// The volume for each cell of head that is stored, or lost over a drop.
    ground: f32,
    /// The volume that it would gain if no head changed, and in the end the rise of its head.
    surplus: f32,
}

impl HeadSolver {
    pub fn solve(&mut self, network: &mut Network) {
        self.set_up(network);
        self.eliminate(&network.members);
        for (index, member) in network.members.iter_mut().enumerate() {
            let shares = &self.couplings[self.equations[index].first_coupling..];
            let earlier = self.equations[member.parent..index].iter().zip(shares);
            let rise = earlier.fold(self.equations[index].surplus, |rise, (other, share)| rise + share * other.surplus);
            self.equations[index].surplus = rise;
            member.head += rise;
        }
    }

    fn set_up(&mut self, Network { members, edges, .. }: &Network) {
        let Self { equations, couplings } = self;
        // A sealed pool can neither gain nor lose, whatever presses on it.
        let is_sealed = members.iter().all(|member| member.is_full) && edges.iter().all(|edge| edge.member().is_some());
        let total_source = || members.iter().map(|member| member.source).sum::<f32>();
        let refused = if is_sealed { total_source() / members.len() as f32 } else { 0.0 };
        let mut count = 0;
        equations.clear();
        equations.extend(members.iter().enumerate().map(|(index, member)| {
            let first_coupling = count;
            count += index - member.parent;
            Equation { first_coupling, ground: member.storage, surplus: member.source - refused }
        }));
        couplings.clear();
        couplings.resize(count, 0.0);
        for edge in edges {
            let volume = edge.volume() + edge.coupling() * edge.fall_in_head(members);
            equations[edge.from].surplus -= volume;
            let Some(to) = edge.member() else {
                equations[edge.from].ground += edge.coupling();
                continue;
            };
            let (earlier, later) = (to.min(edge.from), to.max(edge.from));
            equations[to].surplus += volume;
            couplings[equations[later].first_coupling + earlier - members[later].parent] += edge.coupling();
        }
    }

    /// Leaves each member's rise as its own `surplus`, and shares of the rises of those before it.
    fn eliminate(&mut self, members: &[Member]) {
        for (index, &Member { parent, .. }) in members.iter().enumerate().rev() {
            let Equation { first_coupling, ground, surplus } = self.equations[index];
            let (before, own) = self.couplings.split_at_mut(first_coupling);
            let own = &mut own[..index - parent];
            let inverse_diagonal = 1.0 / own.iter().fold(ground, |sum, coupling| sum + coupling);
            for place in (0..own.len()).rev() {
                own[place] *= inverse_diagonal;
                let (share, other) = (own[place], &mut self.equations[parent + place]);
                if share != 0.0 {
                    other.ground += share * ground;
                    other.surplus += share * surplus;
                    let theirs = &mut before[other.first_coupling + parent - members[parent + place].parent..];
                    theirs.iter_mut().zip(&own[..place]).for_each(|(theirs, own)| *theirs += share * own);
                }
            }
            self.equations[index].surplus = surplus * inverse_diagonal;
        }
    }
}
