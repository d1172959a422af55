//! Makes a body of each island of a bitmap, in the place and with the motion that its pixels had.

use super::flying::crumbled;
use super::{Event, Grain, Matter, Placement, Traits};
use crate::base::math::Vec2;
use crate::shape::Bitmap;
use crate::{BodyId, JointId, Motion};

/// A smaller piece crumbles to rubble.
const MIN_PIXELS: u32 = 12;
/// An anchor this many pixels from its body is still seated in it.
const SEAT_GAP: f32 = 3.0;

/// One island, and where its top left corner lies from the centre of mass of the whole.
pub(super) type Part = (Bitmap, Vec2);

/// The islands of a bitmap, largest first.
pub(super) fn parts(bitmap: &Bitmap, centre: Vec2, region: impl Fn(i32, i32) -> u8) -> Vec<Part> {
    let part = |island: &Vec<(i32, i32)>| {
        let (part, (left, top)) = Bitmap::around(island, |x, y| bitmap.get(x, y));
        (part, Vec2::new(left as f32, top as f32) - centre)
    };
    bitmap.islands(region).iter().map(part).collect()
}

impl Matter {
    /// Rebuilds a body from its bitmap. It parts where pixels are missing and between pixels of different regions,
    /// and the pieces fly apart at `scatter` pixels per second.
    pub(super) fn split_body(&mut self, id: BodyId, region: impl Fn(i32, i32) -> u8, scatter: f32) {
        let (body, whole) = (&self.bodies[id], self.placement(id));
        let mut parts = parts(&body.shape.bitmap, body.shape.centre, region).into_iter().peekable();
        let traits = Traits { name: None, is_debris: true, ..body.traits.clone() };
        let mut pieces = Vec::new();
        let was_seated =
            |(joint, anchor): (JointId, Vec2)| (joint, anchor, self.physics.gap_to(id, anchor) <= SEAT_GAP);
        let anchors: Vec<(JointId, Vec2, bool)> =
            self.physics.joint_anchors_on(id).into_iter().map(was_seated).collect();
        match parts.next_if(|(bitmap, _)| !self.is_speck(bitmap)) {
            Some((bitmap, corner)) => {
                let shape = traits.shape(bitmap, &self.materials);
                let centre = corner + shape.centre;
                self.reshape_body(id, shape, centre);
                pieces.push(id);
            }
            None => self.drop_body(id),
        }
        let loose = Placement { motion: Motion::Dynamic, ..whole };
        pieces.extend(parts.filter_map(|(bitmap, corner)| self.add_piece(bitmap, corner, traits.clone(), loose)));
        if pieces.first() == Some(&id) {
            self.share_out_joints(id, &anchors, &pieces);
        }
        if pieces == [id] {
            return;
        }
        for &piece in pieces.iter().filter(|_| scatter > 0.0) {
            let outward = (self.physics.pose(piece).position - whole.pose.position).normalized();
            if self.physics.motion(piece) == Motion::Dynamic {
                self.physics.nudge(piece, outward * scatter, outward.x * scatter / self.bodies[piece].shape.reach());
            }
        }
        self.events.push(Event::Broke { body: id, pieces, point: whole.pose.position });
    }

    /// Makes a body of an island whose corner lies at `corner` in the frame of `whole`, or rubble if it is too small.
    pub(super) fn add_piece(
        &mut self,
        bitmap: Bitmap,
        corner: Vec2,
        traits: Traits,
        whole: Placement,
    ) -> Option<BodyId> {
        if self.is_speck(&bitmap) {
            self.crumble(&bitmap, corner, whole);
            return None;
        }
        let shape = traits.shape(bitmap, &self.materials);
        let placement = whole.for_part_at(corner + shape.centre);
        Some(self.add_body(shape, traits, placement))
    }

    pub(super) fn is_speck(&self, bitmap: &Bitmap) -> bool {
        bitmap.pixel_count() < MIN_PIXELS && self.can_crumble(bitmap)
    }

    pub(super) fn can_crumble(&self, bitmap: &Bitmap) -> bool {
        bitmap.pixels().all(|(_, _, cell)| self.materials.get(cell.material).rubble.is_some())
    }

    pub(super) fn crumble(&mut self, bitmap: &Bitmap, corner: Vec2, whole: Placement) {
        for (x, y, cell) in bitmap.pixels() {
            let position = whole.pose.to_world(corner + Vec2::centre_of(x, y));
            let cell = crumbled(cell, position, &self.materials, &mut self.ledger);
            self.flying.push(Grain { position, velocity: whole.velocity_at(position), cell });
        }
    }

    /// Each joint goes with the piece nearest to its anchor. One that was seated in matter which is now gone breaks.
    fn share_out_joints(&mut self, id: BodyId, anchors: &[(JointId, Vec2, bool)], pieces: &[BodyId]) {
        for &(joint, anchor, was_seated) in anchors {
            let gaps = pieces.iter().map(|&piece| (self.physics.gap_to(piece, anchor), piece));
            match gaps.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((gap, _)) if was_seated && gap > SEAT_GAP => self.physics.break_joint(joint),
                Some((_, piece)) if piece != id => self.physics.move_joint(joint, id, piece),
                _ => {}
            }
        }
    }
}
