//! An island's collider: its simplified outlines, cut into convex pieces.

use super::circle::Circle;
use super::mask::Mask;
use super::outline::{distance_squared, double_area, simplify_loop, smooth_stairs, turn};
use super::tracer::trace;
use crate::base::math::{Rect, Vec2};
use earcut::int::EarcutI32;
use parry2d::{math::Vector, transformation::hertel_mehlhorn_idx};

/// In half pixels. Smoothing the stairs moves an outline by up to half a pixel too, so a collider stays within one.
const TOLERANCE: f32 = 1.0;

/// Corners in half pixels.
type Polygon = Vec<[i32; 2]>;

/// The collider of one island, relative to its centre of mass.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hull {
    /// The outer loop, then the holes.
    pub outlines: Vec<Vec<Vec2>>,
    /// Convex, and clockwise on screen.
    pub pieces: Vec<Vec<Vec2>>,
    /// A disc touches things as this circle. Its one piece, just within that, serves for the rest.
    pub circle: Option<Circle>,
}

impl Hull {
    /// The set pixels must be one island.
    pub fn new(mask: &Mask, centre: Vec2) -> Self {
        if let Some(Circle { centre: middle, radius }) = Circle::fitting(mask) {
            let circle = Circle { centre: middle - centre, radius };
            return Self { outlines: vec![circle.outline()], pieces: vec![circle.outline()], circle: Some(circle) };
        }
        let mut traced = trace(mask);
        traced.retain(|corners| !is_pinhole(corners));
        let smooth: Vec<Polygon> = traced.iter().map(|corners| smooth_stairs(corners)).collect();
        let (outlines, pieces) = one_convex_piece(&smooth).or_else(|| convex_pieces(&smooth)).unwrap_or_else(|| {
            let in_half_pixels = |corners: &Polygon| corners.iter().map(|[x, y]| [2 * x, 2 * y]).collect();
            (traced.iter().map(in_half_pixels).collect(), rectangles(mask))
        });
        let place = |polygons: Vec<Polygon>| -> Vec<Vec<Vec2>> {
            let point = |&[x, y]: &[i32; 2]| Vec2::new(x as f32, y as f32) * 0.5 - centre;
            polygons.iter().map(|polygon| polygon.iter().map(point).collect()).collect()
        };
        Self { outlines: place(outlines), pieces: place(pieces), circle: None }
    }
}

/// No body fits in a hole of four pixels, and filling it keeps the collider within a pixel of the bitmap.
fn is_pinhole(corners: &[[i32; 2]]) -> bool {
    (-8..0).contains(&double_area(corners))
}

/// Most stones and shards are convex but for their pixels' steps, and one piece collides much faster than several.
fn one_convex_piece(loops: &[Polygon]) -> Option<(Vec<Polygon>, Vec<Polygon>)> {
    let [outline] = loops else { return None };
    let wrap = convex_wrap(outline);
    let is_near_wrap = |&point: &[i32; 2]| {
        edges(&wrap).any(|(from, to)| distance_squared(point, from, to) <= f64::from(TOLERANCE * TOLERANCE))
    };
    let piece = simplify_loop(&wrap, TOLERANCE);
    // In a thin, bent shape every corner is near the wrap although the bay between them is deep.
    let fills_wrap = double_area(&wrap) - double_area(outline) <= 2 * perimeter(&wrap) / 3;
    let middles_are_near = edges(outline).all(|(a, b)| is_near_wrap(&[(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]));
    (fills_wrap && middles_are_near && outline.iter().all(is_near_wrap) && keeps_its_bulk(&wrap, &piece))
        .then(|| (vec![piece.clone()], vec![piece]))
}

/// Andrew's monotone chain.
fn convex_wrap(points: &[[i32; 2]]) -> Polygon {
    let mut sorted = points.to_vec();
    sorted.sort_unstable();
    let mut wrap = Polygon::new();
    for _half in 0..2 {
        let start = wrap.len();
        for &point in &sorted {
            while wrap.len() >= start + 2 && turn(wrap[wrap.len() - 2], wrap[wrap.len() - 1], point) <= 0 {
                wrap.pop();
            }
            wrap.push(point);
        }
        wrap.pop();
        sorted.reverse();
    }
    wrap
}

/// `None` when simplifying has made the outlines cross or collapse, as it can in features one pixel wide.
fn convex_pieces(loops: &[Polygon]) -> Option<(Vec<Polygon>, Vec<Polygon>)> {
    let outlines: Vec<Polygon> = loops.iter().map(|points| simplify_loop(points, TOLERANCE)).collect();
    if !loops.iter().zip(&outlines).all(|(before, after)| keeps_its_bulk(before, after)) {
        return None;
    }
    let corners = outlines.concat();
    let ends = outlines.iter().scan(0, |end, outline| {
        *end += outline.len() as u32;
        Some(*end)
    });
    let hole_starts: Vec<u32> = ends.take(outlines.len() - 1).collect();
    let mut indices: Vec<u32> = Vec::new();
    EarcutI32::new().earcut(corners.iter().copied(), &hole_starts, &mut indices);

    let (mut triangles, mut covered) = (Vec::new(), 0);
    for &[a, b, c] in indices.as_chunks::<3>().0 {
        let area = turn(corners[a as usize], corners[b as usize], corners[c as usize]);
        covered += area.abs();
        if area != 0 {
            triangles.push(if area > 0 { [a, b, c] } else { [a, c, b] });
        }
    }
    if covered == 0 || covered != outlines.iter().map(|outline| double_area(outline)).sum::<i64>() {
        return None;
    }
    let vertices: Vec<Vector> = corners.iter().map(|&[x, y]| Vector::new(x as f32, y as f32)).collect();
    let merged = hertel_mehlhorn_idx(&vertices, &triangles);
    let piece = |indices: &Vec<u32>| convex_wrap(&indices.iter().map(|&i| corners[i as usize]).collect::<Polygon>());
    Some((outlines, merged.iter().map(piece).collect()))
}

/// Whether simplifying left at least half of a loop's area, and no spike without width.
fn keeps_its_bulk(before: &[[i32; 2]], after: &[[i32; 2]]) -> bool {
    let corner = |i: usize| turn(after[i], after[(i + 1) % after.len()], after[(i + 2) % after.len()]);
    let (was, is) = (double_area(before), double_area(after));
    after.len() >= 3
        && was.signum() == is.signum()
        && 2 * is.abs() >= was.abs()
        && (0..after.len()).all(|i| corner(i) != 0)
}

/// An exact cover that works for any bitmap: runs of pixels, joined with the equal runs below them.
fn rectangles(mask: &Mask) -> Vec<Polygon> {
    let mut rects = Vec::<Rect>::new();
    // Those that reach down to the last row, and to this one, from the left.
    let (mut above, mut here) = (Vec::<usize>::new(), Vec::new());
    for y in 0..mask.height() {
        for run in mask.runs(y) {
            let same =
                above.binary_search_by_key(&(run.start, run.end), |&index| (rects[index].left, rects[index].right));
            let index = same.map_or(rects.len(), |place| above[place]);
            rects.extend(same.is_err().then_some(Rect { left: run.start, top: y, right: run.end, bottom: y }));
            rects[index].bottom += 1;
            here.push(index);
        }
        above.clear();
        above.append(&mut here);
    }
    let corners =
        |&Rect { left, top, right, bottom }: &Rect| [[left, top], [right, top], [right, bottom], [left, bottom]];
    rects.iter().map(|rect| corners(rect).map(|corner| corner.map(|part| 2 * part)).to_vec()).collect()
}

fn edges(polygon: &[[i32; 2]]) -> impl Iterator<Item = ([i32; 2], [i32; 2])> {
    (0..polygon.len()).map(|i| (polygon[i], polygon[(i + 1) % polygon.len()]))
}

/// Along the axes, which is close enough for a bound on area.
fn perimeter(polygon: &[[i32; 2]]) -> i64 {
    edges(polygon).map(|(a, b)| i64::from((a[0] - b[0]).abs() + (a[1] - b[1]).abs())).sum()
}
