//! Whether a node is free or full, and so how its head answers a change in its volume.

use super::members::Member;
use super::pass::PASS_SECONDS;
use super::site::Site;
use crate::grid::liquids::slot::{Node, WET};

/// Seconds by which a deep surface's pressure leads its height, which damps short waves only.
const SURFACE_LEAD: f32 = 0.03;
const SURFACE_LEAD_DEPTH: f32 = 8.0;
/// A node is full with less room than the first, and stays so until it has the second.
const FULL_ROOM: [f32; 2] = [0.02, 0.9];
/// A full node's storage: next to none, but the heads of a sealed pool have a solution.
const FULL_STORAGE: f32 = 1e-6;

/// A free node stores volume as its head rises. A full one stays full, even under suction, until air can get in.
/// `vent` is the top of the highest opening through which it could.
pub(super) fn choose_law(member: &mut Member, node: &mut Node, own: &Site, vent: Option<i32>) {
    let (layer, ceiling) = (own.layer, own.span.ceiling as f32);
    let (room, head_at_ceiling) = (ceiling - layer.free_surface(), ceiling - layer.above + layer.load);
    let draws_air = vent.is_some_and(|vent| node.solved_head < head_at_ceiling - (ceiling - vent as f32));
    let is_full = layer.depth > WET && room < FULL_ROOM[usize::from(own.is_full)] && !(own.is_full && draws_air);
    let head = match (is_full, own.is_full) {
        (false, _) => layer.head(),
        (true, true) => node.solved_head,
        (true, false) => node.solved_head.max(head_at_ceiling),
    };
    let lead = SURFACE_LEAD / PASS_SECONDS * (layer.depth / SURFACE_LEAD_DEPTH).clamp(0.0, 1.0);
    let storage = if is_full { FULL_STORAGE } else { 1.0 / (1.0 + lead) };
    // A full node makes up what it lacks over a few passes.
    let source = node.push - if is_full { room / 4.0 } else { 0.0 };
    (node.is_full, node.reach) = (is_full, 0);
    let Node { cells, remainder, push, .. } = *node;
    *member = Member { is_full, cells, remainder, push, head, storage, source, ..*member };
}
