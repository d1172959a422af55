//! Solves a mesh round after round, cracking and cutting its bonds, until it stands.
//!
//! All of a job's state follows from its mesh and the number of its rounds.

use super::bond::{BondStress, Crack, Fate, Lever, OPEN_STIFFNESS, Springs, Strain};
pub(crate) use super::cholesky::System;
use super::cholesky::{Sparsity, dot};
use crate::sim::stress::mesh::model::{Bond, FIXED, Mesh, MeshNode, Part};
use std::sync::Arc;

pub(crate) const MAX_ROUNDS: u32 = 200;
/// A job ends after this many rounds in which nothing has cracked or been cut.
const QUIET_ROUNDS: u32 = 20;
/// A body's supports get this many rounds to find out which of them bear, before anything cracks.
const SEATING_ROUNDS: u32 = 8;
/// However its supports end up, a body with no more stress than this share of its strength will stand.
const SAFE_STRESS: f64 = 0.25;
/// While a crack gapes this many times its limit, a piece is swinging free, and the other stresses mean nothing.
const RUNAWAY_GAP: f64 = 1000.0;
/// A force below this share of the lighter node's weight does not unsettle a crack.
const TOLERANCE: f64 = 0.05;
/// Counted work for each bond in a round, and for ordering each node.
const BOND_WORK: usize = 12;
const ORDERING_WORK: usize = 60;

#[derive(Clone, Copy)]
enum Condition {
    Whole,
    Cracked(Crack),
    Cut,
}

/// What has come loose in a round.
pub(crate) struct Fall {
    /// Each with the number of its piece, or `None` if it is crushed.
    pub parts: Vec<(Part, Option<usize>)>,
    /// Where it gave way.
    pub point: [f64; 2],
}

#[derive(Default)]
struct Round {
    /// For each whole bond: its place, its stress, and that over its strength.
    stresses: Vec<(usize, BondStress, f64)>,
    /// The greatest stress over strength, and the widest gap over its limit.
    worst: f64,
    widest: f64,
    is_shifting: bool,
    first_cut: Option<[f64; 2]>,
    crushed: Vec<usize>,
}

#[derive(Clone)]
pub(crate) struct Job {
    mesh: Arc<Mesh>,
    pattern: Option<Arc<Sparsity>>,
    conditions: Vec<Condition>,
    /// By node: it has fallen, or is cut off but buried, and then weighs nothing in this job.
    is_gone: Vec<bool>,
    /// By support.
    is_bearing: Vec<bool>,
    slices: u32,
    quiet_rounds: u32,
    is_over: bool,
}

impl Job {
    pub fn new(mesh: Mesh) -> Self {
        Self {
            pattern: None,
            conditions: vec![Condition::Whole; mesh.bonds.len()],
            is_gone: vec![false; mesh.nodes.len()],
            is_bearing: vec![true; mesh.supports.len()],
            slices: 0,
            quiet_rounds: 0,
            is_over: false,
            mesh: Arc::new(mesh),
        }
    }

    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// How often it has advanced.
    pub fn slices(&self) -> u32 {
        self.slices
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Does one slice, and adds what that cost to `work`. The first orders the nodes, and each later one is a round.
    pub fn advance(&mut self, system: &mut System, work: &mut usize) -> Option<Fall> {
        self.slices += 1;
        let Some(pattern) = self.pattern.clone() else {
            self.pattern = Some(Arc::new(self.order()));
            *work += self.mesh.nodes.len() * ORDERING_WORK;
            return self.free_pieces(&[], None);
        };
        *work += pattern.products + self.mesh.bonds.len() * BOND_WORK;
        let round = self.solve(system, &pattern);
        let is_seated = self.reseat(system, &pattern) || self.quiet_rounds >= SEATING_ROUNDS;
        let is_cut = round.first_cut.is_some();
        let has_cracked = is_seated && !is_cut && round.widest < RUNAWAY_GAP && self.crack_the_worst(&round);
        let fall = if is_cut { self.free_pieces(&round.crushed, round.first_cut) } else { None };
        self.quiet_rounds = if is_cut || has_cracked { 0 } else { self.quiet_rounds + 1 };
        let stands = !round.is_shifting && round.worst <= if is_seated { 1.0 } else { SAFE_STRESS };
        // Once a body has lost a piece, its loads no longer balance.
        let is_broken = self.mesh.is_free && fall.is_some();
        self.is_over = stands || is_broken || self.quiet_rounds >= QUIET_ROUNDS || self.slices >= MAX_ROUNDS;
        fall
    }

    /// For each node, the greatest stress over strength among its bonds before any of them cracks.
    pub fn first_stresses(mut self, system: &mut System) -> Vec<f64> {
        let pattern = self.order();
        self.free_pieces(&[], None);
        let mut round = self.solve(system, &pattern);
        for _ in 0..SEATING_ROUNDS {
            if self.reseat(system, &pattern) {
                break;
            }
            round = self.solve(system, &pattern);
        }
        let worst = self.worst_by_node(&round).into_iter().zip(self.is_gone);
        worst.map(|(worst, is_loose)| if is_loose { f64::INFINITY } else { worst }).collect()
    }

    fn order(&self) -> Sparsity {
        let links = self.mesh.bonds.iter().filter(|bond| !bond.nodes.contains(&FIXED));
        Sparsity::new(self.mesh.nodes.len(), links.map(|bond| bond.nodes.map(|node| node as usize)))
    }

    /// Each round finds the moves from rest, and not a step on from the last round's.
    fn solve(&mut self, system: &mut System, pattern: &Sparsity) -> Round {
        self.assemble(system, pattern);
        system.solve(pattern);
        let (mesh, mut round) = (&*self.mesh, Round::default());
        for (place, (bond, condition)) in mesh.bonds.iter().zip(&mut self.conditions).enumerate() {
            let strain = levers(mesh, bond)
                .into_iter()
                .flatten()
                .fold(Strain::default(), |strain, (node, lever)| lever.add_to(strain, system.solution(pattern, node)));
            match condition {
                Condition::Whole => {
                    let stress = BondStress::new(bond, strain);
                    let ratio = stress.over_strength(bond);
                    round.worst = round.worst.max(ratio);
                    round.stresses.push((place, stress, ratio));
                }
                Condition::Cracked(crack) => {
                    let lighter = nodes_of(bond).map(|node| mesh.nodes[node].weight).fold(f64::INFINITY, f64::min);
                    let (fate, width) = crack.follow(bond, strain, TOLERANCE * lighter);
                    round.widest = round.widest.max(width);
                    round.is_shifting |= fate != Fate::Settled;
                    if fate == Fate::Crushed {
                        round.crushed.extend(nodes_of(bond).min_by_key(|&node| mesh.nodes[node].pixels));
                    }
                    if matches!(fate, Fate::Parted | Fate::Crushed) {
                        round.first_cut.get_or_insert(bond.middle);
                        *condition = Condition::Cut;
                    }
                }
                Condition::Cut => {}
            }
        }
        round
    }

    fn assemble(&self, system: &mut System, pattern: &Sparsity) {
        let mesh = &*self.mesh;
        system.clear(pattern);
        for (place, &MeshNode { weight, inertia, load, .. }) in mesh.nodes.iter().enumerate() {
            // Springs to nowhere hold a node that has gone, and keep a free body from drifting.
            let tether = if self.is_gone[place] {
                [1.0; 3]
            } else {
                system.add_load(pattern, place, load);
                [weight, weight, inertia].map(|mass| if mesh.is_free { mass * OPEN_STIFFNESS } else { 0.0 })
            };
            system.add_stiffness(pattern, [place; 2], |i, j| if i == j { tether[i] } else { 0.0 });
        }
        for (support, _) in mesh.supports.iter().zip(&self.is_bearing).filter(|&(_, &is_bearing)| is_bearing) {
            let entry = |i: usize, j: usize| support.push[i] * support.stiffness * support.push[j];
            system.add_stiffness(pattern, [support.node as usize; 2], entry);
        }
        for (bond, condition) in mesh.bonds.iter().zip(&self.conditions) {
            let springs = match condition {
                Condition::Whole => Springs::whole(bond),
                Condition::Cracked(crack) => crack.springs(bond),
                Condition::Cut => continue,
            };
            let levers = levers(mesh, bond);
            for (node, lever) in levers.iter().flatten() {
                system.add_stiffness(pattern, [*node; 2], |i, j| springs.between(lever, i, lever, j));
                system.add_load(pattern, *node, springs.preload(lever));
            }
            if let [Some((first, a)), Some((second, b))] = &levers {
                system.add_stiffness(pattern, [*first, *second], |i, j| springs.between(a, i, b, j));
            }
        }
    }

    /// Lets go of the supports that pull, and takes up those that are pressed. Returns whether all stay as they were.
    fn reseat(&mut self, system: &System, pattern: &Sparsity) -> bool {
        let mut is_seated = true;
        for (support, is_bearing) in self.mesh.supports.iter().zip(&mut self.is_bearing) {
            let node = support.node as usize;
            let force = -support.stiffness * dot(support.push, system.solution(pattern, node));
            if (force > 0.0) != *is_bearing && force.abs() > TOLERANCE * self.mesh.nodes[node].weight {
                (*is_bearing, is_seated) = (force > 0.0, false);
            }
        }
        is_seated
    }

    fn worst_by_node(&self, round: &Round) -> Vec<f64> {
        let mut worst = vec![0.0_f64; self.mesh.nodes.len()];
        for &(place, _, ratio) in &round.stresses {
            nodes_of(&self.mesh.bonds[place]).for_each(|node| worst[node] = worst[node].max(ratio));
        }
        worst
    }

    /// Cracks each overloaded bond that is the worst at both of its nodes, and at least half as bad as any.
    /// A crack relieves its neighbours, so to crack them all at once would shatter what only snaps.
    fn crack_the_worst(&mut self, round: &Round) -> bool {
        let (worst, mut has_cracked) = (self.worst_by_node(round), false);
        for &(place, stress, ratio) in &round.stresses {
            // All within a hundredth of the worst count, so that mirrored scenes crack alike.
            let is_worst = || nodes_of(&self.mesh.bonds[place]).all(|node| ratio >= 0.99 * worst[node]);
            if ratio > 1.0 && ratio >= round.worst / 2.0 && is_worst() {
                self.conditions[place] = Condition::Cracked(Crack::new(stress));
                has_cracked = true;
            }
        }
        has_cracked
    }

    /// Lets go of the crushed nodes, and of the pieces that nothing holds and that have room to move.
    fn free_pieces(&mut self, crushed: &[usize], cut: Option<[f64; 2]>) -> Option<Fall> {
        let (mesh, count) = (Arc::clone(&self.mesh), self.mesh.nodes.len());
        let was_gone = self.is_gone.clone();
        crushed.iter().for_each(|&node| self.is_gone[node] = true);
        self.cut_bonds_of_the_gone();
        let piece_of = self.pieces();
        let held = piece_of[if mesh.is_free { 0 } else { count }];
        let is_loose = |node: usize| !self.is_gone[node] && piece_of[node] != held;
        let mut falls = vec![false; count + 1];
        (0..count).filter(|&node| is_loose(node)).for_each(|node| falls[piece_of[node]] |= mesh.nodes[node].is_exposed);
        // One piece's fall may bare the next.
        let mut is_spreading = true;
        while std::mem::take(&mut is_spreading) {
            for bond in mesh.bonds.iter().filter(|bond| !bond.nodes.contains(&FIXED)) {
                let [a, b] = bond.nodes.map(|node| node as usize);
                for (node, other) in [(a, b), (b, a)] {
                    if is_loose(node) && !falls[piece_of[node]] && (self.is_gone[other] || falls[piece_of[other]]) {
                        (falls[piece_of[node]], is_spreading) = (true, true);
                    }
                }
            }
        }
        let fate = |part: &Part| match part.node as usize {
            node if was_gone[node] => None,
            node if self.is_gone[node] => Some((*part, None)),
            node => falls[piece_of[node]].then_some((*part, Some(piece_of[node]))),
        };
        let parts: Vec<(Part, Option<usize>)> = mesh.parts.iter().filter_map(fate).collect();
        (0..count).for_each(|node| self.is_gone[node] |= piece_of[node] != held);
        self.cut_bonds_of_the_gone();
        let point = cut.unwrap_or(mesh.nodes[parts.first()?.0.node as usize].centre);
        Some(Fall { parts, point })
    }

    fn cut_bonds_of_the_gone(&mut self) {
        for (bond, condition) in self.mesh.bonds.iter().zip(&mut self.conditions) {
            if nodes_of(bond).any(|node| self.is_gone[node]) {
                *condition = Condition::Cut;
            }
        }
    }

    /// For each node, and last for all that is fixed, a number that it shares with those to which it is joined.
    fn pieces(&self) -> Vec<usize> {
        fn leader(leaders: &mut [usize], mut node: usize) -> usize {
            while leaders[node] != node {
                leaders[node] = leaders[leaders[node]];
                node = leaders[node];
            }
            node
        }
        let count = self.mesh.nodes.len();
        let mut leaders: Vec<usize> = (0..=count).collect();
        for (bond, condition) in self.mesh.bonds.iter().zip(&self.conditions) {
            if !matches!(condition, Condition::Cut) {
                let [a, b] = bond.nodes.map(|node| leader(&mut leaders, count.min(node as usize)));
                leaders[a] = b;
            }
        }
        (0..=count).map(|node| leader(&mut leaders, node)).collect()
    }
}

/// Those of a bond's nodes that are not fixed.
fn nodes_of(bond: &Bond) -> impl Iterator<Item = usize> {
    bond.nodes.into_iter().filter(|&node| node != FIXED).map(|node| node as usize)
}

#[inline]
fn levers(mesh: &Mesh, bond: &Bond) -> [Option<(usize, Lever)>; 2] {
    let lever = |side: usize| {
        let node = bond.nodes[side] as usize;
        Some((node, Lever::new(bond, side, mesh.nodes.get(node)?)))
    };
    [lever(0), lever(1)]
}
