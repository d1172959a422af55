//! Which joints are solved exactly, and in what order. It follows from nothing but the list of awake joints, and is kept
//! for as long as that stays the same.

use std::ops::Range;

use super::matrix::Sparsity;
use crate::physics::bodies::GROUND;
use crate::physics::handles::JointId;

/// Eliminating a body costs the square of the number that it then meets: 1 in a tree, 2 in a loop, 3 in a braced truss,
/// and more than the width of a grid. Bodies that cannot all be eliminated within this are a mesh.
const MAX_MEETINGS: usize = 8;
/// The node and the block that stand for whatever cannot move. What is added to them is never read.
pub const IMMOVABLE: u32 = 0;

/// An awake joint and its bodies, with the ground in place of one that cannot move.
#[derive(Clone, Copy, PartialEq)]
pub struct AwakeJoint {
    pub id: JointId,
    pub ends: [u32; 2],
}

/// A joint of a mechanism.
pub struct MechanismJoint {
    pub id: JointId,
    pub nodes: [u32; 2],
    pub block: u32,
    /// Other joints already connect its ends, so it may ask for what they forbid.
    pub closes_loop: bool,
}

pub struct Mechanism {
    pub nodes: Range<usize>,
    pub members: Range<usize>,
}

#[derive(Default)]
pub struct Plan {
    pub edges: Vec<AwakeJoint>,
    /// The joints of meshes, in the order of the later of their bodies, and where each body's start.
    meshes: Vec<AwakeJoint>,
    first_in_mesh: Vec<u32>,
    pub members: Vec<MechanismJoint>,
    pub mechanisms: Vec<Mechanism>,
    /// The body of each node.
    pub bodies: Vec<u32>,
    pub sparsity: Sparsity,
}

struct UnionFind(Vec<u32>);

impl UnionFind {
    fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn root(&mut self, mut index: u32) -> u32 {
        while self.0[index as usize] != index {
            self.0[index as usize] = self.0[self.0[index as usize] as usize];
            index = self.0[index as usize];
        }
        index
    }

    /// False if they were one already.
    fn unite(&mut self, [a, b]: [u32; 2]) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// The ground joins nothing to anything.
    fn of_bodies(edges: &[AwakeJoint], count: usize) -> Self {
        let mut groups = Self::new(count);
        edges.iter().filter(|edge| !edge.ends.contains(&GROUND)).for_each(|edge| _ = groups.unite(edge.ends));
        groups
    }
}

/// Gaussian elimination on the graph of bodies alone: a body goes, and those that it met now meet each other.
struct Elimination {
    /// For each body, in order. One that has gone keeps those that it met then.
    meetings: Vec<Vec<u32>>,
    left: Vec<u32>,
    is_gone: Vec<bool>,
    order: Vec<u32>,
}

impl Elimination {
    fn new(edges: &[AwakeJoint], count: usize) -> Self {
        let (mut meetings, mut is_gone) = (vec![Vec::new(); count], vec![true; count]);
        for &AwakeJoint { ends: [a, b], .. } in edges {
            (is_gone[a as usize], is_gone[b as usize]) = (a == GROUND, b == GROUND);
            if a != GROUND && b != GROUND {
                meetings[a as usize].push(b);
                meetings[b as usize].push(a);
            }
        }
        let left: Vec<u32> = (0..count as u32).filter(|&body| !is_gone[body as usize]).collect();
        for &body in &left {
            meetings[body as usize].sort_unstable();
            meetings[body as usize].dedup();
        }
        Self { meetings, left, is_gone, order: Vec::new() }
    }

    /// Takes the bodies that meet the fewest first, for as long as any meets no more than `most`.
    fn run(&mut self, most: usize) {
        let mut waiting: [Vec<u32>; MAX_MEETINGS + 1] = Default::default();
        let wait = |waiting: &mut [Vec<u32>], body: u32, count: usize| {
            if count <= most {
                waiting[count].push(body);
            }
        };
        self.left.iter().for_each(|&body| wait(&mut waiting, body, self.meetings[body as usize].len()));
        while let Some((count, body)) = (0..=most).find_map(|count| Some((count, waiting[count].pop()?))) {
            if self.is_gone[body as usize] || self.meetings[body as usize].len() != count {
                continue;
            }
            let met = std::mem::take(&mut self.meetings[body as usize]);
            for &other in &met {
                let theirs = &mut self.meetings[other as usize];
                theirs.remove(theirs.partition_point(|&listed| listed < body));
                for &third in met.iter().filter(|&&third| third != other) {
                    if let Err(place) = theirs.binary_search(&third) {
                        theirs.insert(place, third);
                    }
                }
                wait(&mut waiting, other, theirs.len());
            }
            (self.meetings[body as usize], self.is_gone[body as usize]) = (met, true);
            self.order.push(body);
        }
        self.left.retain(|&body| !self.is_gone[body as usize]);
    }
}

/// The joints of mechanisms, and those of meshes. A tree that hangs from a mesh is a mechanism.
fn without_meshes(edges: &[AwakeJoint], count: usize) -> (Vec<AwakeJoint>, Vec<AwakeJoint>) {
    let mut elimination = Elimination::new(edges, count);
    elimination.run(1);
    let mut is_in_tree = elimination.is_gone.clone();
    is_in_tree[GROUND as usize] = false;
    elimination.run(MAX_MEETINGS);
    let (mut groups, mut is_mesh) = (UnionFind::of_bodies(edges, count), vec![false; count]);
    elimination.left.iter().for_each(|&body| is_mesh[groups.root(body) as usize] = true);
    edges.iter().partition(|&&AwakeJoint { ends: [a, b], .. }| {
        is_in_tree[a as usize] || is_in_tree[b as usize] || !is_mesh[groups.root(a.max(b)) as usize]
    })
}

impl Plan {
    /// `edges` are in the order of the later of their bodies.
    pub fn new(edges: Vec<AwakeJoint>) -> Self {
        let count = edges.iter().flat_map(|edge| edge.ends).max().unwrap_or(GROUND) as usize + 1;
        let (mut exact, meshes) = without_meshes(&edges, count);
        let mut groups = UnionFind::of_bodies(&exact, count);
        let group_of: Vec<u32> = (0..count as u32).map(|body| groups.root(body)).collect();
        let group_of_edge = |edge: &AwakeJoint| group_of[edge.ends[0].max(edge.ends[1]) as usize];

        let mut elimination = Elimination::new(&exact, count);
        elimination.run(1);
        elimination.run(MAX_MEETINGS);
        let mut plan = Self { edges, bodies: [&[GROUND], &elimination.order[..]].concat(), ..Self::default() };
        plan.bodies.sort_by_key(|&body| group_of[body as usize]);
        let mut node_of = vec![IMMOVABLE; count];
        (0..).zip(&plan.bodies).for_each(|(node, &body)| node_of[body as usize] = node);
        plan.find_sparsity(&elimination.meetings, &node_of);

        exact.sort_by_key(group_of_edge);
        let mut connected = UnionFind::new(count);
        for edge in &exact {
            let nodes = edge.ends.map(|body| node_of[body as usize]);
            let block = if nodes.contains(&IMMOVABLE) { IMMOVABLE } else { plan.sparsity.block(nodes[0], nodes[1]) };
            plan.members.push(MechanismJoint { id: edge.id, nodes, block, closes_loop: !connected.unite(edge.ends) });
        }
        let node_groups = plan.bodies[1..].chunk_by(|&a, &b| group_of[a as usize] == group_of[b as usize]);
        let (mut node, mut member) = (1, 0);
        for (bodies, edges) in node_groups.zip(exact.chunk_by(|a, b| group_of_edge(a) == group_of_edge(b))) {
            plan.mechanisms.push(Mechanism { nodes: node..node + bodies.len(), members: member..member + edges.len() });
            (node, member) = (node + bodies.len(), member + edges.len());
        }

        let mut first = 0;
        for body in (0..=count as u32).take_while(|_| !meshes.is_empty()) {
            first += meshes[first..].iter().take_while(|edge| edge.ends[0].max(edge.ends[1]) < body).count();
            plan.first_in_mesh.push(first as u32);
        }
        plan.meshes = meshes;
        plan
    }

    fn find_sparsity(&mut self, meetings: &[Vec<u32>], node_of: &[u32]) {
        let sparsity = &mut self.sparsity;
        sparsity.later.push(IMMOVABLE);
        for &body in &self.bodies {
            let first = sparsity.later.len();
            sparsity.later.extend(meetings[body as usize].iter().map(|&other| node_of[other as usize]));
            sparsity.later[first..].sort_unstable();
            sparsity.columns.push(first as u32..sparsity.later.len() as u32);
        }
        for node in 0..self.bodies.len() {
            sparsity.first_fills.push(sparsity.fills.len() as u32);
            let blocks = sparsity.blocks_of(node);
            for (first, second) in
                blocks.clone().flat_map(|first| (first + 1..blocks.end).map(move |second| (first, second)))
            {
                sparsity.fills.push(sparsity.block(sparsity.later[first], sparsity.later[second]));
            }
        }
    }

    /// Those of which this is the later body.
    #[inline]
    pub fn mesh_joints_of(&self, body: u32) -> &[AwakeJoint] {
        match self.first_in_mesh.get(body as usize..) {
            Some(&[first, end, ..]) => &self.meshes[first as usize..end as usize],
            _ => &[],
        }
    }
}
