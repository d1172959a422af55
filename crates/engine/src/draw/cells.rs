//! The grid, a run of one material at a time, and the grains in flight above it.

use std::ops::Range;

use super::colour::{Colour, blend, with_alpha};
use super::depths::Depths;
use super::frame::Frame;
use super::look::{Look, Looks, scramble};
use super::view::DrawLayers;
use crate::base::cell::{Cell, Material, NO_COLOUR};
use crate::base::chunk_map::CHUNK;
use crate::base::math::{Rect, STEP_SECONDS};
use crate::grid::Grid;
use crate::{Kind, World};

/// A grain that moves this many pixels in a step leaves a streak.
const STREAK_PIXELS: f32 = 1.5;
/// In spray, one drop in this many is foam.
const DROPS_FOR_A_WHITE_ONE: u32 = 3;

/// Visits each run of one material in a row of the grid, but not air nor the stamps of bodies.
#[inline]
pub(super) fn for_each_run(row: &[u8], mut visit: impl FnMut(Material, Range<usize>)) {
    let mut start = 0;
    while let Some(&byte) = row.get(start) {
        let end = start + run_length(&row[start..], byte);
        let material = Material::from_byte(byte);
        if material != Material::AIR && material != Material::STAMP {
            visit(material, start..end);
        }
        start = end;
    }
}

/// Compares eight cells at a time.
#[inline]
fn run_length(cells: &[u8], byte: u8) -> usize {
    let (words, rest) = cells.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let differing = u64::from_le_bytes(*word) ^ u64::from_le_bytes([byte; 8]);
        if differing != 0 {
            return index * 8 + differing.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + rest.iter().take_while(|&&other| other == byte).count()
}

pub(super) fn draw_grid(grid: &Grid, layers: DrawLayers, looks: &Looks, frame: &mut Frame<'_>, depths: &mut Depths) {
    let (world, visible) = (grid.bounds(), grid.bounds().intersection(frame.bounds()));
    if visible.is_empty() || !(layers.terrain || layers.liquids) {
        return;
    }
    let columns = visible.left as usize..visible.right as usize;
    depths.reset(grid, visible);
    for y in visible.rows() {
        // Matter goes on past the world's border, so it has no rim there.
        let row = |dy: i32| grid.row((y + dy).clamp(0, world.bottom - 1));
        let rows = RowPainter { y, above: row(-1), own: row(0), below: row(1), extras: grid.extras(y) };
        let pixels = frame.span(y, visible.columns());
        for_each_run(&rows.own[columns.clone()], |material, run| {
            let (look, start, pixels) = (looks.of(material), columns.start + run.start, &mut pixels[run]);
            match material.kind() {
                Kind::Gas => {}
                Kind::Liquid if !layers.liquids => {}
                Kind::Solid | Kind::Powder if !layers.terrain => {}
                _ if look.flickers => rows.hot(look, looks, start, pixels),
                Kind::Solid => rows.rimmed(look, start, pixels, |&byte| !Material::from_byte(byte).is_solid()),
                Kind::Liquid => rows.liquid(look, looks, start, depths.rightward(grid, start, y), pixels),
                _ if material.clings() => rows.rimmed(look, start, pixels, |&byte| is_airy(byte)),
                _ => rows.powder(look, start, pixels),
            }
        });
        if layers.terrain && !grid.colours().is_empty() {
            draw_own_colours(grid, y, visible.columns(), pixels);
        }
    }
}

/// Art is shown as its maker drew it, with no rim.
fn draw_own_colours(grid: &Grid, y: i32, columns: Range<i32>, pixels: &mut [Colour]) {
    for left in (columns.start / CHUNK * CHUNK..columns.end).step_by(CHUNK as usize) {
        let (Some(colours), first) = (grid.colours().word(left, y), left.max(columns.start)) else { continue };
        let pixels = pixels[(first - columns.start) as usize..].iter_mut();
        for (pixel, &colour) in pixels.zip(&colours[(first - left) as usize..]) {
            *pixel = if colour == NO_COLOUR { *pixel } else { colour };
        }
    }
}

/// One row of the grid and those around it. Each method draws the run that begins at column `start`.
struct RowPainter<'a> {
    y: i32,
    above: &'a [u8],
    own: &'a [u8],
    below: &'a [u8],
    extras: &'a [u8],
}

impl RowPainter<'_> {
    /// Matter that keeps its shape, with a dark rim where it meets what `is_open`.
    fn rimmed(&self, look: &Look, start: usize, pixels: &mut [Colour], is_open: impl Fn(&u8) -> bool + Copy) {
        let run = start..start + pixels.len();
        let (above, below, extras) = (&self.above[run.clone()], &self.below[run.clone()], &self.extras[run.clone()]);
        // Inside a run, only the cells at its ends can have an open side.
        let open_first = usize::from(self.own.get(start.wrapping_sub(1)).is_some_and(is_open));
        let open_last = usize::from(self.own.get(run.end).is_some_and(is_open));
        // Most runs lie buried, which is quick to see and to draw.
        let is_buried = !above.iter().zip(below).fold(false, |open, (a, b)| open | is_open(a) | is_open(b));
        if is_buried && look.is_opaque {
            pixels.iter_mut().zip(extras).for_each(|(pixel, &extra)| *pixel = look.plain[shade(extra)]);
            for i in (0..open_first).chain(pixels.len() - open_last..pixels.len()) {
                pixels[i] = look.edge[shade(extras[i])];
            }
            return;
        }
        let inside = open_first..pixels.len() - open_last;
        for (i, pixel) in pixels.iter_mut().enumerate() {
            let is_rim = is_open(&above[i]) | is_open(&below[i]) | !inside.contains(&i);
            put(pixel, if is_rim { &look.edge } else { &look.plain }[shade(extras[i])]);
        }
    }

    fn powder(&self, look: &Look, start: usize, pixels: &mut [Colour]) {
        for ((pixel, &extra), &above) in pixels.iter_mut().zip(&self.extras[start..]).zip(&self.above[start..]) {
            put(pixel, if is_airy(above) { &look.lit } else { &look.plain }[shade(extra)]);
        }
    }

    fn liquid(&self, look: &Look, looks: &Looks, start: usize, depths: &[u8], pixels: &mut [Colour]) {
        for (x, ((pixel, &depth), &extra)) in (start..).zip(pixels.iter_mut().zip(depths).zip(&self.extras[start..])) {
            let shades = match depth {
                // A lone drop would vanish against a pale sky if it were all surface.
                0 if is_airy(self.below[x]) => &look.plain,
                0 | 1 if looks.glints(x as i32, depth) => &look.edge,
                _ => &look.by_depth[usize::from(depth)],
            };
            *pixel = blend(*pixel, shades[shade(extra)]);
        }
    }

    fn hot(&self, look: &Look, looks: &Looks, start: usize, pixels: &mut [Colour]) {
        let is_liquid = Material::from_byte(self.own[start]).kind() == Kind::Liquid;
        for (x, pixel) in (start..).zip(pixels) {
            let shades = if is_liquid && is_airy(self.above[x]) { &look.edge } else { &look.plain };
            put(pixel, shades[looks.flicker(shade(self.extras[x]) as u8, x as i32, self.y)]);
        }
    }
}

#[inline]
fn shade(extra: u8) -> usize {
    Cell { material: Material::AIR, extra }.shade().into()
}

#[inline]
fn is_airy(byte: u8) -> bool {
    Material::from_byte(byte).is_airy()
}

#[inline]
pub(super) fn put(pixel: &mut Colour, colour: Colour) {
    *pixel = if colour[3] == u8::MAX { colour } else { blend(*pixel, colour) };
}

pub(super) fn draw_flying(world: &World, looks: &Looks, frame: &mut Frame<'_>) {
    let near: Rect = frame.bounds().grown(2);
    for grain in world.flying() {
        let (x, y) = grain.position.cell();
        if !near.contains(x, y) {
            continue;
        }
        let look = looks.of(grain.cell.material);
        let mut colour = look.plain[shade(grain.cell.extra)];
        if grain.cell.material.is_liquid() && scramble(grain.velocity.x.to_bits()).is_multiple_of(DROPS_FOR_A_WHITE_ONE)
        {
            colour = look.foam;
        }
        if grain.velocity.length() * STEP_SECONDS >= STREAK_PIXELS {
            let (x, y) = (grain.position - grain.velocity.normalized() * 1.2).cell();
            frame.plot(x, y, with_alpha(colour, colour[3] / 2));
        }
        frame.plot(x, y, colour);
    }
}
