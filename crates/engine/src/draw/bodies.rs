//! Bodies. The outline is found among the frame's pixels, which keeps it one pixel wide and lets it follow a break.

use super::cells::put;
use super::colour::Colour;
use super::frame::Frame;
use super::glow::Glow;
use super::look::{Look, Looks};
use crate::base::cell::{Cell, Material, NO_COLOUR};
use crate::base::math::{Pose, Rect, SIDES};
use crate::shape::{Bitmap, Shape};
use crate::{BodyId, Picture, World};

/// The outline looks one pixel away, and the highlight inside it two.
const MARGIN: i32 = 2;

#[derive(Default)]
pub(super) struct Sprites {
    near: Vec<BodyId>,
    samples: Vec<Cell>,
}

impl Sprites {
    /// Bodies that are not shown still shine.
    pub fn draw(&mut self, world: &World, is_shown: bool, looks: &Looks, frame: &mut Frame<'_>, glow: &mut Glow) {
        // A collider may be a pixel smaller than its bitmap.
        world.physics().bodies_in(frame.bounds().grown(2), &mut self.near);
        for &id in &self.near {
            let (pose, shape) = (world.physics().pose(id), &world.matter().bodies[id].shape);
            let visible = shape.bounds(pose).intersection(frame.bounds());
            if visible.is_empty() {
                continue;
            }
            sample(shape, pose, visible, frame.bounds(), &mut self.samples);
            paint(&self.samples, visible, is_shown, looks, frame, glow);
            if is_shown && shape.bitmap.has_colours() {
                draw_own_colours(shape, pose, visible, frame);
            }
        }
    }
}

/// The body's pixel under each cell of `visible` and its margin, row by row.
fn sample(shape: &Shape, pose: Pose, visible: Rect, frame: Rect, samples: &mut Vec<Cell>) {
    let padded = visible.grown(MARGIN);
    samples.clear();
    samples.resize(padded.width() as usize * padded.height() as usize, Cell::AIR);
    let covered = shape.bounds(pose).intersection(frame.grown(MARGIN));
    let rows = samples.chunks_exact_mut(padded.width() as usize).skip((covered.top - padded.top) as usize);
    let sampler = shape.sampler(pose);
    for (y, row) in covered.rows().zip(rows) {
        let row = &mut row[(covered.left - padded.left) as usize..];
        row.iter_mut().zip(sampler.row(y, covered.columns())).for_each(|(sample, cell)| *sample = cell);
    }
}

fn paint(samples: &[Cell], visible: Rect, is_shown: bool, looks: &Looks, frame: &mut Frame<'_>, glow: &mut Glow) {
    let (margin, stride) = (MARGIN as usize, visible.grown(MARGIN).width() as usize);
    let is_air = |cell: Cell| cell.material == Material::AIR;
    for (row, y) in (margin..).zip(visible.rows()) {
        let pixels = frame.span(y, visible.columns());
        let width = pixels.len();
        let shifted = |rows_up: usize, left: usize| &samples[(row - rows_up) * stride + margin - left..][..width];
        let (own, above, two_above, left) = (shifted(0, 0), shifted(1, 0), shifted(2, 0), shifted(0, 1));
        let right = &samples[row * stride + margin + 1..][..width];
        let below = &samples[(row + 1) * stride + margin..][..width];
        for i in 0..width {
            if is_air(own[i]) {
                continue;
            }
            let (look, x) = (looks.of(own[i].material), visible.left + i as i32);
            if look.glows() {
                glow.add(x, y, look, 1);
            }
            if is_shown {
                let is_outline = is_air(above[i]) | is_air(below[i]) | is_air(left[i]) | is_air(right[i]);
                let shade = if look.flickers { looks.flicker(own[i].shade(), x, y) } else { own[i].shade().into() };
                put(&mut pixels[i], colour_of(look, shade, is_outline, is_air(two_above[i])));
            }
        }
    }
}

#[inline]
fn colour_of(look: &Look, shade: usize, is_outline: bool, is_lit: bool) -> Colour {
    match (look.flickers, is_outline, is_lit) {
        (false, true, _) => look.outline,
        (false, _, true) => look.lit[shade],
        _ => look.plain[shade],
    }
}

/// Art is shown as its maker drew it, with no outline.
fn draw_own_colours(shape: &Shape, pose: Pose, visible: Rect, frame: &mut Frame<'_>) {
    let sampler = shape.sampler(pose);
    for y in visible.rows() {
        for (pixel, (u, v)) in frame.span(y, visible.columns()).iter_mut().zip(sampler.places(y, visible.columns())) {
            let colour = shape.bitmap.colour(u, v);
            *pixel = if colour == NO_COLOUR { *pixel } else { colour };
        }
    }
}

pub(super) fn upright(bitmap: &Bitmap, looks: &Looks) -> Picture {
    Picture::of(bitmap.bounds(), |x, y| match bitmap.painted(x, y) {
        (cell, NO_COLOUR) if cell.material != Material::AIR => {
            let is_outline = SIDES.iter().any(|&(right, down)| !bitmap.is_set(x + right, y + down));
            colour_of(looks.of(cell.material), cell.shade().into(), is_outline, !bitmap.is_set(x, y - 2))
        }
        (_, own) => own,
    })
}
