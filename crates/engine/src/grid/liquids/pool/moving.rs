//! Moves whole cells: off the nodes that have sunk, onto those that have risen, and out over drops.

use super::members::{Edge, End, Member, Network, Outlet};
use super::pass::Pass;
use super::rounding::{Share, round};
use crate::base::cell::Cell;
use crate::base::math::Vec2;
use crate::base::random::Random;
use crate::grid::liquids::heights::{flip, material_at};
use crate::grid::liquids::slot::WET;
use crate::grid::liquids::stacking;
use crate::grid::step::Spray;

/// Pixels per second. What leaves more slowly runs down the wall as cells; the rest flies.
const LEAST_THROW: f32 = 15.0;
/// The share of its speed by which each drop of a jet differs, and the pixels per second by which it rises or sinks.
const JET_SCATTER: f32 = 0.04;
const JET_SPREAD: f32 = 4.0;

#[derive(Default)]
pub(super) struct Moving {
    /// One for each member, and then one for each drop.
    shares: Vec<Share>,
    costs: Vec<(f32, usize)>,
    /// Cells that have left a node, with their shades and ages.
    in_hand: Vec<Cell>,
}

impl Moving {
    /// Returns whether any move was news.
    pub fn move_cells(&mut self, network: &mut Network, pass: &mut Pass<'_, '_>) -> bool {
        self.shares.clear();
        self.shares.extend(network.members.iter().map(|member| share_of_member(member, pass)));
        self.shares.extend(network.edges.iter().filter_map(|edge| share_of_drop(edge, &network.members, pass)));
        round(&mut self.shares, &mut self.costs);
        let (of_members, of_drops) = self.shares.split_at(network.members.len());
        let (liquid, materials, mut is_news) = (network.liquid, pass.step.materials, false);
        for (member, share) in network.members.iter_mut().zip(of_members).filter(|(_, share)| share.cells != 0) {
            let slot = &mut pass.columns[member.slot];
            member.cells += share.cells;
            member.remainder -= share.cells as f32;
            is_news |= slot.node_mut(liquid, materials).note_move(share.cells);
            self.in_hand.extend((share.cells..0).map_while(|_| stacking::take(pass.grid, member.slot.x, slot, liquid)));
        }
        for (member, share) in network.members.iter().zip(of_members) {
            for cell in (0..share.cells).map_while(|_| self.in_hand.pop()) {
                let slot = &mut pass.columns[member.slot];
                stacking::add(pass.grid, materials, pass.step.ledger, member.slot.x, slot, cell);
            }
        }
        let drops = network.edges.iter_mut().filter_map(|Edge { from, to, speed, .. }| match to {
            End::Drop(outlet) => Some((network.members[*from].slot.x, outlet, *speed)),
            _ => None,
        });
        for ((x, outlet, speed), share) in drops.zip(of_drops).filter(|(_, share)| share.cells > 0) {
            let serial = pass.step.events.sprays.len() as u64;
            let mut random =
                Random::at(pass.grid.settings.seed.wrapping_add(serial), pass.step.number, x, outlet.stream.floor);
            outlet.owed -= share.cells as f32;
            is_news = true;
            for cell in (0..share.cells).map_while(|_| self.in_hand.pop()) {
                pour_out(pass, x, outlet, speed, cell, &mut random);
            }
        }
        is_news
    }
}

fn share_of_member(member: &Member, pass: &Pass<'_, '_>) -> Share {
    let wanted = if member.depth() > WET { i32::from(member.remainder as u8) + 1 } else { 0 };
    let most = stacking::room(pass.grid, member.slot.x, &pass.columns[member.slot], wanted);
    Share { remainder: member.remainder, least: if member.is_full { 0 } else { -member.cells }, most, cells: 0 }
}

fn share_of_drop(edge: &Edge, members: &[Member], pass: &Pass<'_, '_>) -> Option<Share> {
    let End::Drop(outlet) = edge.to else { return None };
    let x = members[edge.from].slot.x + outlet.direction;
    // A jet is longer than one column, so it can hold more than its opening does.
    let room = free_heights(pass, x, &outlet).count() as i32 * if flies(pass, x, &outlet, edge.speed) { 3 } else { 1 };
    Some(Share { remainder: outlet.owed, least: 0, most: if outlet.owed > 0.0 { room } else { 0 }, cells: 0 })
}

fn free_heights(pass: &Pass<'_, '_>, x: i32, outlet: &Outlet) -> impl Iterator<Item = i32> {
    (outlet.stream.floor..outlet.stream.ceiling).filter(move |&height| material_at(pass.grid, x, height).is_airy())
}

fn flies(pass: &Pass<'_, '_>, x: i32, outlet: &Outlet, speed: f32) -> bool {
    speed >= LEAST_THROW
        && pass.columns.within(x, outlet.stream.floor..outlet.stream.ceiling).all(|id| pass.lets_fly(id))
}

fn pour_out(pass: &mut Pass<'_, '_>, from: i32, outlet: &Outlet, speed: f32, cell: Cell, random: &mut Random) {
    let x = from + outlet.direction;
    let choice = random.below(free_heights(pass, x, outlet).count() as u32);
    let height = free_heights(pass, x, outlet).nth(choice as usize);
    let y = flip(height.unwrap_or(outlet.stream.floor));
    if height.is_some() && !flies(pass, x, outlet, speed) {
        stacking::lift_gas(pass.grid, pass.step.ledger, x, y);
        return pass.grid.put(x, y, cell);
    }
    let along = outlet.direction as f32 * speed * (1.0 + random.between(-JET_SCATTER, JET_SCATTER));
    let velocity = Vec2::new(along, random.between(-JET_SPREAD, JET_SPREAD));
    pass.step.events.sprays.push(Spray { cell, at: (x, y), velocity });
}
