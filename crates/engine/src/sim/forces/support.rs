//! How powder bears a body: as a few contacts that yield, with whatever that powder stands on.

use super::site::SurveySite;
use crate::base::math::Vec2;
use crate::physics::Bearing;
use crate::sim::stamps::{BOTTOM, Face, TOP};
use crate::{BodyId, Kind, Material};

/// The force that powder bears on one face, for each row below the body's highest face on it. With no cap a shot
/// would stop at the surface, and with a constant one a large block would sink.
const BEARING_FORCE: f32 = 16_000.0;
/// The same against a side. It is between the passive pressure of a bed of sand and the friction under a heap.
const SIDEWAYS_FORCE: f32 = 480.0;
/// Loose matter that has no way out bears as a solid does.
const TRAPPED_FORCE: f32 = 1e9;
/// The solver gets this many bearings for each side of a body, however many faces it has.
const BEARINGS_BY_SIDE: [usize; 4] = [3, 3, 3, 6];
/// Powder with a gap this near below it is falling, and bears nothing.
const FOOTING_DEPTH: i32 = 4;
/// Nor does powder that floats on a liquid, in a layer of up to this many rows.
const SCUM_DEPTH: i32 = 24;
/// A weight spreads into the ground before it reaches a body that lies deeper than this many rows.
const DEEPEST_CARRIER: i32 = 128;
/// Columns on each side of a wheel at which the lie of the land is taken.
const LOOK_AHEAD: i32 = 12;
/// Pixels per second at which a wheel climbs out of a rut at most.
const RUT_LIFT: f32 = 12.0;

#[derive(Default)]
pub(super) struct PowderSupport {
    /// Each with whether what it lies on is trapped.
    faces: Vec<(Face, bool)>,
    pub bearings: Vec<Bearing>,
}

/// Neighbouring faces of one side.
#[derive(Clone, Copy, Default)]
struct FaceGroup {
    faces: f32,
    middles: Vec2,
    max_force: f32,
    /// The one that tells what they all lie on.
    sample: Option<(Face, bool)>,
}

impl PowderSupport {
    /// Those at the sides count too, because friction there may be all that holds a body up.
    pub fn bearing_faces(&self) -> u32 {
        self.faces.len() as u32
    }

    /// `on_powder` are the faces that lie on powder which is not the body's own riders.
    pub fn find(&mut self, site: &SurveySite, on_powder: impl Iterator<Item = Face>) {
        self.bearings.clear();
        self.faces.clear();
        self.faces.extend(
            on_powder.filter(|&face| face.side != TOP && is_firm(site, face.outside())).map(|face| (face, false)),
        );
        let highest = self.faces.iter().map(|(face, _)| face.y).min().unwrap_or(0);
        self.faces.extend(site.stamps.stowaways.pressed_faces(site.body.id, site.stamped_at).map(|face| (face, true)));
        if self.faces.is_empty() {
            return;
        }
        // A wheel has one place nearest to each side. The rest of its flat foot would act as a ramp.
        let counts = if site.physics.hull(site.body.id).circle.is_some() { [1; 4] } else { BEARINGS_BY_SIDE };
        for (side, count) in counts.into_iter().enumerate() {
            let faces = self.faces.iter().filter(|(face, _)| face.side == side);
            let is_level = side == BOTTOM || side == TOP;
            let along = |face: &Face| if is_level { face.x } else { face.y };
            let (first, last) =
                faces.clone().fold((i32::MAX, i32::MIN), |(a, b), (face, _)| (a.min(along(face)), b.max(along(face))));
            let mut patches = [FaceGroup::default(); 6];
            for &(face, is_trapped) in faces {
                let patch = &mut patches[(along(&face) - first) as usize * count / (last - first + 1) as usize];
                let by_depth = if is_level { BEARING_FORCE } else { SIDEWAYS_FORCE } * (1 + face.y - highest) as f32;
                patch.faces += 1.0;
                patch.middles += face.middle();
                patch.max_force += if is_trapped { TRAPPED_FORCE } else { by_depth };
                patch.sample = Some((face, is_trapped));
            }
            self.bearings.extend(patches.iter().filter_map(|patch| patch.bearing(site)));
        }
    }
}

impl FaceGroup {
    fn bearing(&self, site: &SurveySite) -> Option<Bearing> {
        let (&Self { faces, middles, max_force, .. }, (face, is_trapped)) = (self, self.sample?);
        let (body, mut point, (x, y)) = (site.body, middles / faces, face.outside());
        // A weight goes down to the foot of its column, and a trapped pocket presses on what is across it.
        let partner = body_behind(site, (x, y), if is_trapped { (x - face.x, y - face.y) } else { (0, 1) });
        let mut normal = -site.physics.normal_near(body.id, point, face.outward());
        if let Some(circle) = site.physics.hull(body.id).circle.as_ref().filter(|_| face.side == BOTTOM && !is_trapped)
        {
            let centre = site.pose.to_world(circle.centre);
            let speed = site.velocity.x - partner.map_or(0.0, |partner| site.physics.velocity(partner).x);
            normal = normal_under_wheel(site, centre, circle.radius, normal, speed);
            point = centre - normal * circle.radius;
        }
        let friction =
            if is_trapped { 0.0 } else { body.friction_on(site.grid.material(x, y), &site.conditions.materials) };
        (partner != Some(body.id)).then_some(Bearing { point, normal, max_force, friction, partner })
    }
}

/// The edge of its own rut is no ramp to a wheel: at speed it gives way, and only the lie of the land lifts the wheel.
fn normal_under_wheel(site: &SurveySite, centre: Vec2, radius: f32, radial: Vec2, speed: f32) -> Vec2 {
    let (foot, reach) = (centre + Vec2::new(0.0, radius), radius as i32 + LOOK_AHEAD);
    let [left, right] = [-reach, reach].map(|offset| {
        let (x, row) = (foot.cell().0 + offset, foot.cell().1);
        let is_powder = |y: i32| site.grid.material(x, y).kind() == Kind::Powder;
        let is_surface = |&y: &i32| is_powder(y) && !is_powder(y - 1);
        let surface = (row - reach..=row + reach).filter(is_surface).min_by_key(|y| (y - row).abs());
        surface.map_or(foot, |y| Vec2::new(x as f32 + 0.5, y as f32))
    });
    let (land, leeway) = ((right.y - left.y) / (right.x - left.x).max(1.0), RUT_LIFT / speed.abs().max(RUT_LIFT));
    let rut = radial.x / radial.y.abs().max(0.1);
    Vec2::new(land + (rut - land).clamp(-leeway, leeway), -1.0).normalized()
}

/// The body at which the loose cells from this one on end, if they end at one.
fn body_behind(site: &SurveySite, (x, y): (i32, i32), (dx, dy): (i32, i32)) -> Option<BodyId> {
    let mut cells = (0..DEEPEST_CARRIER).map(|distance| (x + distance * dx, y + distance * dy));
    let (x, y) = cells.find(|&(x, y)| !site.grid.material(x, y).has_weight())?;
    (site.grid.material(x, y) == Material::STAMP).then(|| site.stamps.imprints.body_at((x, y)))?
}

/// Whether the powder in a cell can bear: it is neither falling nor afloat.
fn is_firm(site: &SurveySite, (x, y): (i32, i32)) -> bool {
    let density = |material: Material| site.conditions.materials.get(material).density;
    let rows = y + 1..(y + 1 + SCUM_DEPTH).min(site.grid.bounds().bottom);
    let foot = rows.map(|row| (row, site.grid.material(x, row))).find(|(_, below)| below.kind() != Kind::Powder);
    foot.is_none_or(|(row, below)| {
        let is_afloat = below.is_liquid() && density(site.grid.material(x, row - 1)) < density(below);
        below.kind() == Kind::Solid || (row - y > FOOTING_DEPTH && !is_afloat)
    })
}
