//! What liquid does to one body: it presses on its faces, drags them toward its current, and rides in its hollows.

use super::faces::{PixelFace, PixelFaces};
use super::pressure::Pressures;
use super::site::SurveySite;
use crate::Material;
use crate::base::math::Vec2;
use crate::grid::thickness_of;
use crate::physics::Load;

/// Force on a face for each unit of density and pixel per second: square to it, and along it.
const NORMAL_DRAG: f32 = 8.0;
const SKIN_DRAG: f32 = 1.0;
/// The same, square to it, for each pixel per second squared.
const FORM_DRAG: f32 = 0.5;
/// Both grow by this share for each unit of a liquid's thickness, so lava drags 26 times as hard as water.
const THICK_DRAG: f32 = 0.25;
/// The solver takes drag along each axis apart. This much more of it there, and as much less in the force, keeps the
/// terms that join the axes stable.
const DRAG_MARGIN: f32 = 1.5;
/// A body is under way if it moves faster than this, in pixels per second, and this share of its weight drives it on.
const LEAST_WAY: f32 = 0.2;
const LEAST_DRIVE: f32 = 0.01;

#[derive(Default)]
pub(super) struct Buoyancy {
    faces: PixelFaces,
    pressures: Pressures,
    /// For each face, whether its liquid rides in the body.
    is_carried: Vec<bool>,
}

impl Buoyancy {
    /// Adds to a load that has all else in it. Returns whether the body is sinking or rising, however slowly, and so must
    /// not fall asleep.
    pub fn apply(&mut self, site: &SurveySite, load: &mut Load) -> bool {
        self.faces.find(site);
        self.pressures.find(&self.faces, site.pose.position.y, site.liquids, &site.conditions.materials);
        self.find_carried(site);
        for ((face, &pressure), &is_carried) in
            self.faces.faces.iter().zip(&self.pressures.on_faces).zip(&self.is_carried)
        {
            let push = face.normal * -pressure;
            if is_carried {
                // As mass and not as weight, or a full cup would fall too fast.
                load.mass += push.y;
                load.inertia += push.y.max(0.0) * face.arm.x * face.arm.x;
                load.torque += face.arm.x * push.y * site.gravity();
            } else {
                load.force += push * site.gravity();
                load.torque += face.arm.cross(push) * site.gravity();
            }
        }
        let weight = (site.shape.mass + load.mass) * site.gravity();
        let (drive, speed) = ((load.force + Vec2::new(0.0, weight)).dot(site.velocity), site.velocity.length());
        self.drag(site, load);
        speed > LEAST_WAY && drive > LEAST_DRIVE * weight.abs() * speed
    }

    /// Liquid rides in a body if all that touches one stretch of its outline stands on bodies, and weighs on this one.
    fn find_carried(&mut self, site: &SurveySite) {
        let (faces, pressures) = (&self.faces.faces, &self.pressures.on_faces);
        let is_wet = |&index: &usize| pressures[index] > 0.0;
        let stands_on_body = |face: &PixelFace| {
            face.slot
                .is_none_or(|(slot, x)| site.grid.material(x, site.liquids.gauge(slot).floor_row()) == Material::STAMP)
        };
        self.is_carried.clear();
        self.is_carried.resize(faces.len(), false);
        for outline in &self.faces.outlines {
            let start = outline.clone().find(|index| !is_wet(index)).unwrap_or(outline.start);
            let mut round = (start..outline.end).chain(outline.start..start);
            while let Some(first) = round.find(is_wet) {
                let stretch = [first].into_iter().chain(round.clone().take_while(is_wet));
                let weight: f32 = stretch.clone().map(|index| -pressures[index] * faces[index].normal.y).sum();
                let is_carried = weight > 0.0 && stretch.clone().all(|index| stands_on_body(&faces[index]));
                stretch.for_each(|index| self.is_carried[index] = is_carried);
                round.find(|index| !is_wet(index));
            }
        }
    }

    fn drag(&self, site: &SurveySite, load: &mut Load) {
        let (mut drag, mut spin_drag) = (Vec2::ZERO, 0.0);
        for (&PixelFace { arm, normal, slot, wetting }, _) in
            self.faces.faces.iter().zip(&self.is_carried).filter(|(_, is_carried)| !**is_carried)
        {
            let Some(((slot, _), (liquid, share))) = slot.zip(wetting) else { continue };
            let properties = site.conditions.materials.get(liquid);
            let slip = Vec2::new(site.liquids.gauge(slot).current(), 0.0) - site.velocity - arm.perp() * site.spin;
            let (density, viscosity) = (share * properties.density, 1.0 + THICK_DRAG * thickness_of(properties.flow));
            let square = density * (NORMAL_DRAG * viscosity + FORM_DRAG * slip.dot(normal).abs());
            let (skin, lever) = (density * SKIN_DRAG * viscosity, arm.cross(normal));
            let force = normal * (square * slip.dot(normal)) + slip * skin;
            load.force += force;
            load.torque += arm.cross(force);
            drag += Vec2::new(square * normal.x * normal.x + skin, square * normal.y * normal.y + skin) * DRAG_MARGIN;
            spin_drag += (square * lever * lever + skin * arm.dot(arm)) * DRAG_MARGIN;
        }
        // The solver slows the body toward rest, which never overshoots. The force makes up for that at today's speed.
        load.force += Vec2::new(drag.x * site.velocity.x, drag.y * site.velocity.y);
        load.torque += spin_drag * site.spin;
        load.drag += drag;
        load.spin_drag += spin_drag;
    }
}
