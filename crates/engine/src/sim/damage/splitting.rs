//! Makes a body of each island of a bitmap, in the place and with the motion that its pixels had.

use crate::base::math::Vec2;
use crate::shape::Bitmap;
use crate::sim::bodies::{Placement, Traits};
use crate::sim::event::Event;
use crate::sim::matter::Matter;
use crate::{BodyId, JointId, Materials, Motion};

/// A smaller piece crumbles to rubble.
const MIN_PIXELS: u32 = 12;
/// An anchor this many pixels from its body is still seated in it.
const SEAT_GAP: f32 = 3.0;

/// One island, and where its top left corner lies from the centre of mass of the whole.
pub(crate) type Part = (Bitmap, Vec2);

/// The islands of a bitmap, largest first.
pub(crate) fn parts(bitmap: &Bitmap, centre: Vec2) -> Vec<Part> {
    bitmap.mask().islands(None).iter().map(|island| part_at(bitmap.part(island), centre)).collect()
}

fn part_at((bitmap, (left, top)): (Bitmap, (i32, i32)), centre: Vec2) -> Part {
    (bitmap, Vec2::new(left as f32, top as f32) - centre)
}

/// Rebuilds a body from its bitmap. It parts where pixels are missing and between pixels of different regions,
/// and the pieces fly apart at `scatter` pixels per second.
pub(crate) fn split_body(matter: &mut Matter, id: BodyId, region: Option<&dyn Fn(i32, i32) -> u8>, scatter: f32) {
    let whole = matter.placement(id);
    let body = &mut matter.bodies[id];
    let (bitmap, centre) = (std::mem::take(&mut body.shape.bitmap), body.shape.centre);
    let islands = bitmap.mask().islands(region);
    let others: Vec<Part> = islands.iter().skip(1).map(|island| part_at(bitmap.part(island), centre)).collect();
    let largest = (!islands.is_empty()).then(|| part_at(bitmap.into_first_part(&islands), centre));
    let mut parts = largest.into_iter().chain(others).peekable();
    let traits = Traits { name: None, is_debris: true, ..body.traits.clone() };
    let mut pieces = Vec::new();
    let was_seated = |(joint, anchor): (JointId, Vec2)| (joint, anchor, matter.physics.gap_to(id, anchor) <= SEAT_GAP);
    let anchors: Vec<(JointId, Vec2, bool)> = matter.physics.joint_anchors_on(id).into_iter().map(was_seated).collect();
    match parts.next_if(|(bitmap, _)| !is_speck(&matter.conditions.materials, bitmap)) {
        Some((bitmap, corner)) => {
            let shape = traits.shape(bitmap, &matter.conditions.materials);
            let centre = corner + shape.centre;
            matter.reshape_body(id, shape, centre);
            pieces.push(id);
        }
        None => matter.drop_body(id),
    }
    let loose = Placement { motion: Motion::Dynamic, ..whole };
    pieces.extend(parts.filter_map(|(bitmap, corner)| add_piece(matter, bitmap, corner, traits.clone(), loose)));
    if pieces.first() == Some(&id) {
        share_out_joints(matter, id, &anchors, &pieces);
    }
    if pieces == [id] {
        return;
    }
    for &piece in pieces.iter().filter(|_| scatter > 0.0) {
        let outward = (matter.physics.pose(piece).position - whole.pose.position).normalized();
        if matter.physics.motion(piece) == Motion::Dynamic {
            matter.physics.nudge(piece, outward * scatter, outward.x * scatter / matter.bodies[piece].shape.reach());
        }
    }
    matter.events.push(Event::Broke { body: id, pieces, point: whole.pose.position });
}

/// Makes a body of an island whose corner lies at `corner` in the frame of `whole`, or rubble if it is too small.
pub(crate) fn add_piece(
    matter: &mut Matter,
    bitmap: Bitmap,
    corner: Vec2,
    traits: Traits,
    whole: Placement,
) -> Option<BodyId> {
    if is_speck(&matter.conditions.materials, &bitmap) {
        matter.crumble(&bitmap, corner, whole);
        return None;
    }
    let shape = traits.shape(bitmap, &matter.conditions.materials);
    let placement = whole.for_part_at(corner + shape.centre);
    Some(matter.add_body(shape, traits, placement))
}

/// Each joint goes with the piece nearest to its anchor. One that was seated in matter which is now gone breaks.
fn share_out_joints(matter: &mut Matter, id: BodyId, anchors: &[(JointId, Vec2, bool)], pieces: &[BodyId]) {
    for &(joint, anchor, was_seated) in anchors {
        let gaps = pieces.iter().map(|&piece| (matter.physics.gap_to(piece, anchor), piece));
        match gaps.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((gap, _)) if was_seated && gap > SEAT_GAP => matter.physics.break_joint(joint),
            Some((_, piece)) if piece != id => matter.physics.move_joint(joint, id, piece),
            _ => {}
        }
    }
}

pub(crate) fn is_speck(materials: &Materials, bitmap: &Bitmap) -> bool {
    bitmap.pixel_count() < MIN_PIXELS && can_crumble(materials, bitmap)
}

pub(super) fn can_crumble(materials: &Materials, bitmap: &Bitmap) -> bool {
    bitmap.materials().iter().all(|own| materials.get(own.material).rubble.is_some())
}
