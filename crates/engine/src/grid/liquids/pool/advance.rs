//! One pass of one pool.

use super::gathering::gather;
use super::heads::HeadSolver;
use super::members::{End, Member, Network, Outlet};
use super::moving::Moving;
use super::pass::{PASS_SECONDS, Pass};
use super::spray::throw_spray;
use super::transport::Transport;
use super::viscosity::thickness_of;
use crate::base::cell::Material;
use crate::grid::liquids::columns::SlotId;
use crate::grid::liquids::crust;
use crate::grid::liquids::slot::{Link, Toward};

/// A pool sleeps 2 s after its last news.
const IDLE_PASSES: u16 = 360;
/// Pixels per second. A pool in which nothing is faster than this sleeps at once.
const STILL_SPEED: f32 = 0.002;
/// Pixels per second for each unit of thickness. Slower creep is no news, so lava sets in a low mound.
const SETTING_SPEED: f32 = 0.015;
/// Cells. Moves in a pool whose heads differ by less are no news.
const EVEN_HEADS: f32 = 0.5;
/// Cells. No remainder is further from nothing than this, whatever a body does to a slot that has no room.
const MOST_REMAINDER: f32 = 64.0;
/// Nor is any head further than this from the top of the world.
const MOST_HEAD: f32 = 1e6;
/// Seconds.
const FOAM_LIFE: f32 = 0.9;

/// Nothing in it outlasts a pool's pass.
#[derive(Default)]
pub(in crate::grid::liquids) struct Pool {
    network: Network,
    heads: HeadSolver,
    transport: Transport,
    moving: Moving,
}

/// Advances the pool that has a node of this liquid in `seed`.
pub(in crate::grid::liquids) fn advance(pool: &mut Pool, pass: &mut Pass<'_, '_>, seed: SlotId, liquid: Material) {
    let Pool { network, heads, transport, moving } = pool;
    gather(network, pass, seed, liquid);
    heads.solve(network);
    transport.move_volume(network);
    let has_moved = moving.move_cells(network, pass);
    throw_spray(network, pass);
    let summary = Summary::of(network, pass);
    let spills = network.edges.iter().any(|edge| edge.member().is_none());
    let fastest = network.edges.iter().fold(0.0, |fastest: f32, edge| fastest.max(edge.speed.abs()));
    let has_set = fastest < SETTING_SPEED * thickness_of(pass.step.materials.get(liquid).flow);
    let is_news = has_moved && !has_set && (spills || summary.unevenness > EVEN_HEADS);
    let idle = if is_news { 0 } else { summary.idle.saturating_add(1) };
    let is_still = !has_moved && fastest < STILL_SPEED;
    let sleeps = idle >= IDLE_PASSES || is_still;
    store_members(network, pass, summary.level, idle, sleeps);
    if !sleeps {
        store_edges(network, pass);
    }
}

struct Summary {
    /// The mean head of the open surface. A pool with none stands at its highest point.
    level: f32,
    /// The difference between the highest free head and the lowest.
    unevenness: f32,
    idle: u16,
}

impl Summary {
    fn of(network: &Network, pass: &Pass<'_, '_>) -> Self {
        let (mut lowest, mut highest, mut summit) = (f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY);
        let (mut sum, mut open, mut idle) = (0.0, 0.0, u16::MAX);
        for member in &network.members {
            let slot = &pass.columns[member.slot];
            let layer =
                crust::layer(pass.grid, pass.step.materials, member.slot.x, slot, network.liquid, network.density);
            let head = layer.base + member.depth() + layer.load;
            summit = summit.max(head);
            idle = slot.node(network.liquid).map_or(idle, |node| idle.min(node.idle));
            if member.cells > 0 && !member.is_full {
                (lowest, highest) = (lowest.min(head), highest.max(head));
                if slot.is_open() {
                    (sum, open) = (sum + head, open + 1.0);
                }
            }
        }
        Self { level: if open > 0.0 { sum / open } else { summit }, unevenness: highest - lowest, idle }
    }
}

fn store_members(network: &Network, pass: &mut Pass<'_, '_>, level: f32, idle: u16, sleeps: bool) {
    for &Member { slot, remainder, head, flux, inflow, change, churn, .. } in &network.members {
        let slot = &mut pass.columns[slot];
        // Layers keep each other awake, because each is the other's bed or load.
        if slot.nodes.len() > 1 && !sleeps && change.abs() > STILL_SPEED * PASS_SECONDS {
            slot.rouse(false);
            slot.nodes.iter_mut().for_each(|node| node.idle = node.idle.min(idle));
        }
        let node = slot.node_mut(network.liquid, pass.step.materials);
        node.foam = (node.foam - PASS_SECONDS / FOAM_LIFE).max(churn);
        node.remainder = remainder.clamp(-MOST_REMAINDER, MOST_REMAINDER);
        (node.level, node.flux, node.inflow, node.idle) = (level, flux, inflow, idle);
        node.solved_head = head.clamp(-MOST_HEAD, MOST_HEAD);
        node.links.clear();
        if sleeps {
            node.put_to_sleep();
        }
    }
}

/// Both ends keep a side link, so that it outlasts a wall that moves over one of them.
fn store_edges(network: &Network, pass: &mut Pass<'_, '_>) {
    for edge in &network.edges {
        let link = Link { toward: Toward::Up, opening: edge.opening, speed: edge.speed, owed: 0.0 };
        match edge.to {
            End::Right { member, .. } => {
                store_link(network, pass, edge.from, Link { toward: Toward::Right, ..link });
                store_link(network, pass, member, Link { toward: Toward::Left, ..link });
            }
            End::Above { .. } => store_link(network, pass, edge.from, link),
            End::Drop(Outlet { direction, owed, .. }) => {
                let (toward, speed) = (Toward::side(direction), edge.speed * direction as f32);
                store_link(network, pass, edge.from, Link { toward, speed, owed, ..link });
            }
        }
    }
}

#[inline(always)]
fn store_link(network: &Network, pass: &mut Pass<'_, '_>, member: usize, link: Link) {
    pass.columns[network.members[member].slot].node_mut(network.liquid, pass.step.materials).links.push(link);
}
