//! Moves volume along a pool's edges, in fractions of a cell.

use super::members::{End, Member, Network};
use super::pass::PASS_SECONDS;

/// Pixels per second: a column in a pass at an open surface, and twice that in a pipe or a jet.
const FASTEST_OPEN: f32 = 1.0 / PASS_SECONDS;
const FASTEST_CLOSED: f32 = 2.0 / PASS_SECONDS;
/// Pixels per second. A surface churns where it rises faster than the first, and does so wholly at the second.
const CHURNING_RISE: [f32; 2] = [15.0, 60.0];
/// The share of a pool's error in volume that is removed in a pass, and that share while a body pushes the pool.
/// A body's stamp is always a little behind it, which is no error.
const DRAINING: [f32; 2] = [0.01, 0.001];

#[derive(Default)]
pub(super) struct Transport {
    accounts: Vec<Account>,
}

#[derive(Clone, Copy, Default)]
struct Account {
    gained: f32,
    lost: f32,
    /// The share of what it would lose that it can afford.
    afforded: f32,
    /// What entered from the left, and from the right.
    entered: [f32; 2],
}

impl Transport {
    pub fn move_volume(&mut self, network: &mut Network) {
        self.accounts.clear();
        self.accounts.resize(network.members.len(), Account::default());
        self.add_pressure(network);
        for (member, account) in network.members.iter_mut().zip(&mut self.accounts) {
            let passing = if member.is_full { account.gained + member.push.max(0.0) } else { 0.0 };
            let held = member.depth().max(0.0) + passing;
            account.afforded = if account.lost > held { held / account.lost } else { 1.0 };
            member.change = member.push;
        }
        self.carry(network);
        for (member, account) in network.members.iter_mut().zip(&self.accounts) {
            let [least, most] = CHURNING_RISE;
            let welling = if member.is_full || member.stands_over_throat {
                0.0
            } else {
                (member.change / PASS_SECONDS - least) / (most - least)
            };
            member.churn = member.churn.max(welling.min(1.0));
            member.remainder += member.change;
            member.inflow = [0, 1].map(|side| member.inflow[side] / (account.entered[side] + 1e-9));
        }
        if !network.is_partial {
            drain_error(network);
        }
    }

    fn add_pressure(&mut self, Network { members, edges, .. }: &mut Network) {
        for edge in edges {
            let speed = edge.speed + edge.conductance / (edge.area * PASS_SECONDS) * edge.fall_in_head(members);
            let Some(to) = edge.member() else {
                edge.speed = speed.clamp(0.0, FASTEST_CLOSED);
                self.accounts[edge.from].lost += edge.volume();
                continue;
            };
            let fastest = if members[edge.from].is_full || members[to].is_full { FASTEST_CLOSED } else { FASTEST_OPEN };
            edge.speed = speed.clamp(-fastest, fastest);
            let (giver, taker) = if edge.speed >= 0.0 { (edge.from, to) } else { (to, edge.from) };
            self.accounts[giver].lost += edge.volume().abs();
            self.accounts[taker].gained += edge.volume().abs();
        }
    }

    fn carry(&mut self, Network { members, edges, .. }: &mut Network) {
        for edge in edges {
            let (from, speed) = (edge.from, edge.speed);
            let giver = edge.member().filter(|_| speed < 0.0).unwrap_or(from);
            let volume = edge.volume() * self.accounts[giver].afforded;
            members[from].change -= volume;
            match edge.to {
                End::Drop(ref mut outlet) => {
                    outlet.owed += volume;
                    members[from].flux += 0.5 * volume * outlet.direction as f32;
                }
                End::Above { member } => members[member].change += volume,
                End::Right { member, smoothing, tumbling } => {
                    let tumbled = tumbling * (members[from].head - members[member].head);
                    members[from].change -= smoothing + tumbled;
                    members[member].change += volume + smoothing + tumbled;
                    members[from].flux += 0.5 * (volume + tumbled);
                    members[member].flux += 0.5 * (volume + tumbled);
                    let (taker, side) = if volume > 0.0 { (member, 0) } else { (from, 1) };
                    members[taker].inflow[side] += volume.abs() * speed;
                    self.accounts[taker].entered[side] += volume.abs();
                }
            }
        }
    }
}

/// The cells are the truth, so a whole pool's remainders should sum to nothing.
fn drain_error(Network { members, edges, .. }: &mut Network) {
    let weight = |member: &Member| if member.is_full { 1e-4 } else { member.depth().clamp(1e-4, 1.0) };
    let owed = edges.iter().map(|edge| if let End::Drop(outlet) = edge.to { outlet.owed } else { 0.0 });
    let error: f32 = members.iter().map(|member| member.remainder).chain(owed).sum();
    let rate = DRAINING[usize::from(members.iter().any(|member| member.push != 0.0))];
    let share = rate * error / members.iter().map(weight).sum::<f32>();
    members.iter_mut().for_each(|member| member.remainder -= share * weight(member));
}
