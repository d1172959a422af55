//! Eight contacts that share no moving body, solved at once.
//!
//! `a` is a contact's owner and `b` the other body. An *arm* is the torque on a body from a unit force at the contact.

use super::compliance::Compliance;
use super::movers::{Movers, pose_row};
use crate::base::bits::set_bits;
use crate::base::prefetch::prefetch;
use crate::physics::bodies::BodyState;
use crate::physics::collision::contact::Contact;
use crate::physics::constants::SUBSTEP_SECONDS;
use crate::physics::parallel::lanes::{Column, FloatLanes, LANES, Quad};

/// Stiffer contacts jitter in tall stacks at four substeps.
const CONTACT: Compliance = Compliance::new(30.0, 10.0);
/// How many times as stiff a contact is against a tilt as against a squeeze. At 1 a column of 15 boxes buckles, and at
/// 8 a single box trembles.
const TILT_STIFFNESS: f32 = 3.0;
/// Overlapping bodies part no faster than this, in pixels per second.
const MAX_PARTING_SPEED: f32 = 40.0;

/// Which contact is in each lane: its owner, and its place in the owner's list. An empty lane is the ground's.
#[derive(Clone, Copy, Default)]
pub struct Members {
    pub owners: [u32; LANES],
    pub places: [u32; LANES],
    /// How fast each point's two sides were closing before the step.
    pub approach: [Column; 2],
    /// The gap at each point before the step.
    pub gaps: [Column; 2],
    /// The impulse at each point, summed over the substeps.
    pub totals: [Column; 2],
    pub restitution: Column,
}

impl Members {
    /// The lanes whose contacts closed faster than `speed` and were stopped.
    #[inline]
    pub fn struck(&self, speed: f32) -> impl Iterator<Item = usize> + use<> {
        let mut bits = [0_u32; LANES];
        for (lane, bit) in bits.iter_mut().enumerate() {
            let is_hit = |point: usize| (self.approach[point].0[lane] > speed) & (self.totals[point].0[lane] > 0.0);
            *bit = u32::from(is_hit(0) | is_hit(1)).wrapping_neg() & 1 << lane;
        }
        set_bits(bits.into_iter().fold(0, |all, bit| all | bit).into())
    }

    pub fn contact<'a>(&self, lane: usize, contacts: &'a [Vec<Contact>]) -> &'a Contact {
        &contacts[self.owners[lane] as usize][self.places[lane] as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, contacts: &[Vec<Contact>]) {
        for (owner, place) in self.owners.into_iter().zip(self.places) {
            contacts[owner as usize].get(place as usize).inspect(|contact| prefetch(std::slice::from_ref(contact)));
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct ContactAxis {
    pub arm_a: Column,
    pub arm_b: Column,
    pub mass: Column,
    /// XPBD's multiplier, divided by the substep.
    pub impulse: Column,
}

#[derive(Clone, Copy, Default)]
pub struct Batch {
    pub a: [u32; LANES],
    pub b: [u32; LANES],
    /// Whether a body that can move may be in several lanes.
    pub has_hub: bool,
    pub normal: [Column; 2],
    pub points: [ContactAxis; 2],
    pub gaps: [Column; 2],
    /// Both points lie on one tangent, so one constraint holds them.
    tangent: ContactAxis,
    friction: Column,
    /// How fast the two surfaces run along the tangent, together.
    belts: Column,
    inverse_inertias: [Column; 2],
}

/// The velocities of both bodies in every lane.
struct Pair<L: FloatLanes> {
    lanes: L,
    /// Along x and y, the spin, and the inverse mass.
    a: [L::Wide; 4],
    b: [L::Wide; 4],
    inverse_inertias: [L::Wide; 2],
}

impl<L: FloatLanes> Pair<L> {
    #[inline(always)]
    fn gather(lanes: L, batch: &Batch, velocities: &[Quad]) -> Self {
        let (a, b) = (lanes.gather(velocities, &batch.a), lanes.gather(velocities, &batch.b));
        let [turn_a, turn_b] = &batch.inverse_inertias;
        Self { lanes, a, b, inverse_inertias: [lanes.load(turn_a), lanes.load(turn_b)] }
    }

    #[inline(always)]
    fn scatter(self, batch: &Batch, velocities: &mut [Quad]) {
        let lanes = self.lanes;
        if !batch.has_hub {
            lanes.scatter(velocities, &batch.a, self.a);
            return lanes.scatter(velocities, &batch.b, self.b);
        }
        let (old, zero) = (Self::gather(lanes, batch, velocities), lanes.splat(0.0));
        for (slots, old, new) in [(&batch.a, old.a, self.a), (&batch.b, old.b, self.b)] {
            let changes = lanes.to_rows([new[0] - old[0], new[1] - old[1], new[2] - old[2], zero]);
            for (&slot, change) in slots.iter().zip(changes) {
                let velocity = &mut velocities[slot as usize];
                *velocity = std::array::from_fn(|part| velocity[part] + change[part]);
            }
        }
    }

    /// How fast the centres part along a direction.
    #[inline(always)]
    fn parting(&self, x: L::Wide, y: L::Wide) -> L::Wide {
        (self.b[0] - self.a[0]) * x + (self.b[1] - self.a[1]) * y
    }

    /// What spinning adds to that at the contact.
    #[inline(always)]
    fn turning(&self, axis: &ContactAxis) -> L::Wide {
        self.b[2] * self.lanes.load(&axis.arm_b) - self.a[2] * self.lanes.load(&axis.arm_a)
    }

    #[inline(always)]
    fn push(&mut self, x: L::Wide, y: L::Wide) {
        self.a[0] = self.a[0] - x * self.a[3];
        self.a[1] = self.a[1] - y * self.a[3];
        self.b[0] = self.b[0] + x * self.b[3];
        self.b[1] = self.b[1] + y * self.b[3];
    }

    #[inline(always)]
    fn turn(&mut self, axis: &ContactAxis, impulse: L::Wide) {
        self.a[2] = self.a[2] - impulse * (self.lanes.load(&axis.arm_a) * self.inverse_inertias[0]);
        self.b[2] = self.b[2] + impulse * (self.lanes.load(&axis.arm_b) * self.inverse_inertias[1]);
    }

    /// Makes `impulse` the axis's total, and turns the bodies by the change, which it returns.
    #[inline(always)]
    fn settle(&mut self, axis: &mut ContactAxis, impulse: L::Wide) -> L::Wide {
        let change = impulse - self.lanes.load(&axis.impulse);
        axis.impulse = self.lanes.store(impulse);
        self.turn(axis, change);
        change
    }

    #[inline(always)]
    fn axis(&self, arm_a: L::Wide, arm_b: L::Wide, impulse: L::Wide) -> ContactAxis {
        let (lanes, [turn_a, turn_b]) = (self.lanes, self.inverse_inertias);
        let (zero, give) = (lanes.splat(0.0), self.a[3] + self.b[3] + arm_a * arm_a * turn_a + arm_b * arm_b * turn_b);
        ContactAxis {
            arm_a: lanes.store(arm_a),
            arm_b: lanes.store(arm_b),
            mass: lanes.store(lanes.if_above(give, zero, lanes.splat(1.0) / give, zero)),
            impulse: lanes.store(lanes.if_above(give, zero, impulse, zero)),
        }
    }
}

impl Batch {
    /// Fills in everything but the slots from the contacts and their bodies.
    #[inline(always)]
    pub fn prepare<L: FloatLanes>(
        &mut self,
        lanes: L,
        members: &mut Members,
        contacts: &[Vec<Contact>],
        states: &[BodyState],
        movers: &Movers<'_>,
    ) {
        let mut own = [&Contact::NONE; LANES];
        let mut poses = [[[0.0; 4]; LANES]; 2];
        for lane in 0..LANES {
            let owner = members.owners[lane] as usize;
            own[lane] = contacts[owner].get(members.places[lane] as usize).unwrap_or(&Contact::NONE);
            poses[0][lane] = pose_row(&states[owner]);
            poses[1][lane] = pose_row(&states[own[lane].other as usize]);
            self.inverse_inertias[0].0[lane] = movers.inverse_inertias[self.a[lane] as usize];
            self.inverse_inertias[1].0[lane] = movers.inverse_inertias[self.b[lane] as usize];
        }
        let pair = Pair::gather(lanes, self, movers.starts);
        let ([ax, ay, a_cos, a_sin], [bx, by, b_cos, b_sin]) = (lanes.to_lanes(poses[0]), lanes.to_lanes(poses[1]));
        let [nx, ny, friction, restitution] = lanes.rows(|lane| own[lane].plane);
        let impulses = lanes.rows(|lane| own[lane].impulses);
        (self.normal, self.friction) = ([lanes.store(nx), lanes.store(ny)], lanes.store(friction));

        (self.belts, members.restitution) = (lanes.store(impulses[3]), lanes.store(restitution));

        // The normal in each body's frame, where the anchors are.
        let (a_nx, a_ny) = (a_cos * nx + a_sin * ny, a_cos * ny - a_sin * nx);
        let (b_nx, b_ny) = (b_cos * nx + b_sin * ny, b_cos * ny - b_sin * nx);
        let (between, parting) = ((bx - ax) * nx + (by - ay) * ny, pair.parting(nx, ny));
        let mut heights = [[between; 2]; 2];
        for point in 0..2 {
            let [own_x, own_y, other_x, other_y] = lanes.rows(|lane| own[lane].anchors[point]);
            heights[point] = [own_x * a_nx + own_y * a_ny, other_x * b_nx + other_y * b_ny];
            self.points[point] =
                pair.axis(own_x * a_ny - own_y * a_nx, other_x * b_ny - other_y * b_nx, impulses[point]);
            self.gaps[point] = lanes.store(between + heights[point][1] - heights[point][0]);
            members.approach[point] = lanes.store(-(parting + pair.turning(&self.points[point])));
        }
        (members.gaps, members.totals) = (self.gaps, [Column::default(); 2]);
        // Friction acts at the deeper point, where its arm is that point's height along the normal.
        let (first, second) = (lanes.load(&self.gaps[0]), lanes.load(&self.gaps[1]));
        let arm_a = lanes.if_above(first, second, heights[1][0], heights[0][0]);
        let arm_b = lanes.if_above(first, second, heights[1][1], heights[0][1]);
        self.tangent = pair.axis(arm_a, arm_b, impulses[2]);
    }

    /// Applies the impulses that the last step ended with.
    #[inline(always)]
    pub fn warm_start<L: FloatLanes>(&self, lanes: L, velocities: &mut [Quad]) {
        let mut pair = Pair::gather(lanes, self, velocities);
        let (nx, ny) = (lanes.load(&self.normal[0]), lanes.load(&self.normal[1]));
        let (first, second) = (lanes.load(&self.points[0].impulse), lanes.load(&self.points[1].impulse));
        let (pressure, grip) = (first + second, lanes.load(&self.tangent.impulse));
        pair.turn(&self.points[0], first);
        pair.turn(&self.points[1], second);
        pair.turn(&self.tangent, grip);
        pair.push(nx * pressure - ny * grip, ny * pressure + nx * grip);
        pair.scatter(self, velocities);
    }

    /// The negative gaps, shared out between the points so that the contact resists a tilt more than a squeeze.
    #[inline(always)]
    fn overlaps<L: FloatLanes>(&self, lanes: L) -> [L::Wide; 2] {
        let zero = lanes.splat(0.0);
        let first = lanes.smaller(lanes.load(&self.gaps[0]), zero);
        let second = lanes.smaller(lanes.load(&self.gaps[1]), zero);
        let (mean, tilt) = ((first + second) * lanes.splat(0.5), (first - second) * lanes.splat(0.5 * TILT_STIFFNESS));
        let tilt = lanes.smaller(lanes.larger(tilt, mean), -mean);
        [mean + tilt, mean - tilt]
    }

    /// The compliant position pass: corrects the substep's motion so that gaps just close and overlaps ease apart.
    #[inline(always)]
    pub fn solve_positions<L: FloatLanes>(&mut self, lanes: L, velocities: &mut [Quad]) {
        let mut pair = Pair::gather(lanes, self, velocities);
        let (nx, ny, zero) = (lanes.load(&self.normal[0]), lanes.load(&self.normal[1]), lanes.splat(0.0));
        let (parting, mut pressure) = (pair.parting(nx, ny), zero);
        for (point, overlap) in self.overlaps(lanes).into_iter().enumerate() {
            let (axis, gap) = (&mut self.points[point], lanes.load(&self.gaps[point]));
            let easing = lanes.larger(overlap * lanes.splat(CONTACT.rate), lanes.splat(-MAX_PARTING_SPEED));
            let allowed = lanes.if_above(gap, zero, gap * lanes.splat(1.0 / SUBSTEP_SECONDS), easing);
            let share = lanes.if_above(gap, zero, lanes.splat(1.0), lanes.splat(CONTACT.share));
            let speed = parting + pressure * (pair.a[3] + pair.b[3]) + pair.turning(axis);
            let impulse = share * (lanes.load(&axis.impulse) - lanes.load(&axis.mass) * (speed + allowed));
            pressure = pressure + pair.settle(axis, lanes.larger(impulse, zero));
        }
        let grip = self.solve_friction(&mut pair, nx, ny);
        pair.push(nx * pressure - ny * grip, ny * pressure + nx * grip);
        pair.scatter(self, velocities);
    }

    /// The rigid velocity pass, after the bodies have moved: takes back the speed that easing apart gave them.
    #[inline(always)]
    pub fn solve_velocities<L: FloatLanes>(
        &mut self,
        lanes: L,
        members: &mut Members,
        offsets: &[Quad],
        velocities: &mut [Quad],
    ) {
        let (nx, ny, zero) = (lanes.load(&self.normal[0]), lanes.load(&self.normal[1]), lanes.splat(0.0));
        let moved = Pair::gather(lanes, self, offsets);
        let parted = moved.parting(nx, ny);
        let mut pair = Pair::gather(lanes, self, velocities);
        let (parting, mut pressure) = (pair.parting(nx, ny), zero);
        for point in 0..2 {
            let axis = &mut self.points[point];
            let gap = lanes.load(&members.gaps[point]) + parted + moved.turning(axis);
            self.gaps[point] = lanes.store(gap);
            let allowed = lanes.larger(gap, zero) * lanes.splat(1.0 / SUBSTEP_SECONDS);
            let speed = parting + pressure * (pair.a[3] + pair.b[3]) + pair.turning(axis);
            let impulse = lanes.larger(lanes.load(&axis.impulse) - lanes.load(&axis.mass) * (speed + allowed), zero);
            pressure = pressure + pair.settle(axis, impulse);
            members.totals[point] = lanes.store(lanes.load(&members.totals[point]) + impulse);
        }
        let grip = self.solve_friction(&mut pair, nx, ny);
        pair.push(nx * pressure - ny * grip, ny * pressure + nx * grip);
        pair.scatter(self, velocities);
    }

    /// Returns the change in the impulse along the tangent.
    #[inline(always)]
    fn solve_friction<L: FloatLanes>(&mut self, pair: &mut Pair<L>, nx: L::Wide, ny: L::Wide) -> L::Wide {
        let lanes = pair.lanes;
        let limit =
            lanes.load(&self.friction) * (lanes.load(&self.points[0].impulse) + lanes.load(&self.points[1].impulse));
        let speed = pair.parting(-ny, nx) + pair.turning(&self.tangent) - lanes.load(&self.belts);
        let impulse = lanes.load(&self.tangent.impulse) - lanes.load(&self.tangent.mass) * speed;
        pair.settle(&mut self.tangent, lanes.smaller(lanes.larger(impulse, -limit), limit))
    }

    pub fn forget_impulses(&mut self, lane: usize) {
        self.points.iter_mut().chain([&mut self.tangent]).for_each(|axis| axis.impulse.0[lane] = 0.0);
    }

    /// Along the normal at each point, and along the tangent.
    #[inline]
    pub fn impulses(&self, lane: usize) -> [f32; 3] {
        [self.points[0].impulse.0[lane], self.points[1].impulse.0[lane], self.tangent.impulse.0[lane]]
    }
}
