//! The pressure of liquid on each face of a body.
//!
//! A body feels only the heads of open surfaces. Under a roof, and where it is pressed on something solid, they are
//! interpolated along its outline. The heads that the liquids solve for would make sheets and pistons thrash, and any
//! smoothing or delay would keep rafts awake.

use super::faces::{PixelFace, PixelFaces};
use crate::grid::Liquids;
use crate::{Material, Materials};

/// A pocket whose level is this near to its highest face, in pixels, has no surface anywhere.
const POCKET_SLACK: f32 = 2.5;

#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Open,
    Roofed,
    /// Against a wall, a dry crack, or a closed pocket.
    Sealed,
}

#[derive(Default)]
pub(super) struct Pressures {
    /// For each face, the mass of the column of liquid that would press as hard.
    pub on_faces: Vec<f32>,
    covers: Vec<Cover>,
    liquids: Vec<Material>,
    /// For each face, the `y` of one liquid's head.
    heads: Vec<f32>,
}

impl Pressures {
    /// `centre` is the `y` of the body's centre of mass.
    pub fn find(
        &mut self,
        PixelFaces { faces, outlines }: &PixelFaces,
        centre: f32,
        liquids: &Liquids,
        materials: &Materials,
    ) {
        let gauge_of = |face: &PixelFace| face.slot.map(|(slot, _)| liquids.gauge(slot));
        self.covers.clear();
        self.covers.extend(faces.iter().map(|face| match gauge_of(face) {
            Some(gauge) if gauge.is_open() && !gauge.is_crack() => Cover::Open,
            Some(gauge) if gauge.has_liquid() => Cover::Roofed,
            _ => Cover::Sealed,
        }));
        for outline in outlines {
            seal_pockets(&faces[outline.clone()], &mut self.covers[outline.clone()], centre, liquids);
        }
        self.liquids.clear();
        for gauge in faces.iter().filter_map(gauge_of) {
            for liquid in gauge.liquids() {
                if self.liquids.last() != Some(&liquid) && !self.liquids.contains(&liquid) {
                    self.liquids.push(liquid);
                }
            }
        }
        self.on_faces.clear();
        self.on_faces.resize(faces.len(), 0.0);
        // Pressure grows faster in each deeper layer, so it is the greatest of those that each liquid's head gives.
        for &liquid in &self.liquids {
            let density = materials.get(liquid).density;
            self.heads.clear();
            self.heads.extend(faces.iter().zip(&self.covers).map(|(face, cover)| match (gauge_of(face), cover) {
                (Some(gauge), Cover::Open) if gauge.has_liquid() => gauge.head(liquid, density),
                (Some(gauge), Cover::Open) => (centre + face.arm.y).max(gauge.rows().end as f32),
                (Some(gauge), Cover::Roofed) => gauge.level(liquid),
                _ => f32::INFINITY,
            }));
            for outline in outlines {
                for cover in [Cover::Roofed, Cover::Sealed] {
                    bridge(
                        cover,
                        &faces[outline.clone()],
                        &self.covers[outline.clone()],
                        &mut self.heads[outline.clone()],
                    );
                }
            }
            for ((pressure, face), head) in self.on_faces.iter_mut().zip(faces).zip(&self.heads) {
                *pressure = pressure.max(density * (centre + face.arm.y - head));
            }
        }
    }
}

/// A body that leans on a slope shuts in some liquid, which then knows nothing of the depth at which it lies. Its own
/// pressure would suck the body down, and shake it for ever as the gap at a corner opened and closed.
fn seal_pockets(faces: &[PixelFace], covers: &mut [Cover], centre: f32, liquids: &Liquids) {
    let count = covers.len();
    if !covers.contains(&Cover::Open) {
        return;
    }
    for before in 0..count {
        if covers[before] != Cover::Sealed {
            continue;
        }
        let after_seal = (before + 1..before + count).map(|index| index % count);
        let length = after_seal.clone().take_while(|&index| covers[index] == Cover::Roofed).count();
        let run = after_seal.take(length);
        let highest = run.clone().map(|index| &faces[index]).min_by(|a, b| a.arm.y.total_cmp(&b.arm.y));
        let is_closed = highest.is_some_and(|face| {
            let level = face.slot.zip(face.wetting).map(|((slot, _), (liquid, _))| liquids.gauge(slot).level(liquid));
            level.is_some_and(|level| (level - centre - face.arm.y).abs() <= POCKET_SLACK)
        });
        if is_closed && covers[(before + length + 1) % count] == Cover::Sealed {
            run.for_each(|index| covers[index] = Cover::Sealed);
        }
    }
}

/// Along each run of faces with this cover, interpolates between the heads of the faces at its two ends.
fn bridge(cover: Cover, faces: &[PixelFace], covers: &[Cover], heads: &mut [f32]) {
    let count = faces.len();
    let wrap = |index: usize| if index < count { index } else { index - count };
    for before in (0..count).filter(|&index| covers[index] != cover && covers[wrap(index + 1)] == cover) {
        let length = (1..count).take_while(|along| covers[wrap(before + along)] == cover).count();
        let after = wrap(before + length + 1);
        let ends = match [before, after].map(|end| covers[end] == Cover::Sealed) {
            [true, true] => continue,
            [true, false] => [after; 2],
            [false, true] => [before; 2],
            [false, false] => [before, after],
        };
        // Beside a seal, a dry end never raises the head.
        let lower = heads[ends[0]].max(heads[ends[1]]);
        let [from, to] =
            ends.map(|end| if cover == Cover::Sealed && faces[end].wetting.is_none() { lower } else { heads[end] });
        for along in 1..=length {
            heads[wrap(before + along)] = from + (to - from) * along as f32 / (length + 1) as f32;
        }
    }
}
