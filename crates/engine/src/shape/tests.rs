use super::*;
use crate::base::cell::Cell;
use crate::base::math::SIDES;
use crate::base::random::Random;
use crate::{Area, Materials};

fn bitmap(width: i32, height: i32, is_set: impl Fn(i32, i32) -> bool) -> Bitmap {
    static STONE: std::sync::LazyLock<Cell> =
        std::sync::LazyLock::new(|| Cell { material: Materials::builtin().find("stone").unwrap(), extra: 0 });
    let mut bitmap = Bitmap::new(width, height);
    bitmap.bounds().cells().filter(|&(x, y)| is_set(x, y)).for_each(|(x, y)| bitmap.set(x, y, *STONE));
    bitmap
}

fn shapes(bitmap: &Bitmap) -> Vec<Shape> {
    bitmap.mask().islands(None).iter().map(|island| Shape::new(bitmap.part(island).0, |_| 2.0)).collect()
}

fn edges(piece: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    (0..piece.len()).map(|i| (piece[i], piece[(i + 1) % piece.len()]))
}

fn distance_to_piece(point: Vec2, piece: &[Vec2]) -> f32 {
    if edges(piece).all(|(a, b)| (b - a).cross(point - a) >= 0.0) {
        return 0.0;
    }
    let to_edge = |(a, b): (Vec2, Vec2)| {
        (a + (b - a) * ((point - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0) - point).length()
    };
    edges(piece).map(to_edge).fold(f32::INFINITY, f32::min)
}

/// Every piece is convex, no pixel is more than one from the collider, and the collider no more than one from a pixel.
fn assert_fits(shape: &Shape) {
    let hull = shape.hull();
    for piece in &hull.pieces {
        assert!(piece.len() >= 3);
        assert!(edges(piece).zip(edges(piece).cycle().skip(1)).all(|((a, b), (_, c))| (b - a).cross(c - b) > 0.0));
    }
    for (x, y) in shape.bitmap.bounds().cells() {
        let centre = Vec2::centre_of(x, y) - shape.centre;
        let distance = hull.pieces.iter().map(|piece| distance_to_piece(centre, piece)).fold(f32::INFINITY, f32::min);
        let is_near_a_pixel = Rect::new(x, y, 1, 1).grown(1).cells().any(|(x, y)| shape.bitmap.is_set(x, y));
        assert!(!shape.bitmap.is_set(x, y) || distance <= 1.0, "({x}, {y}) sticks out by {distance}: {shape:?}");
        assert!(is_near_a_pixel || distance > 0.0, "({x}, {y}) is wrongly covered: {shape:?}");
    }
}

#[test]
fn every_bitmap_of_four_by_four_gives_valid_shapes() {
    for bits in 0..=u16::MAX {
        let shapes = shapes(&bitmap(4, 4, |x, y| bits >> (4 * y + x) & 1 == 1));
        assert_eq!(shapes.iter().map(|shape| shape.bitmap.pixel_count()).sum::<u32>(), bits.count_ones());
        shapes.iter().for_each(assert_fits);
    }
}

#[test]
fn colliders_of_cratered_and_noisy_bitmaps_stay_within_a_pixel() {
    for seed in 0..300 {
        let mut random = Random::at(seed, 0, 0, 0);
        let mut crater =
            |_| Area::disc(random.between(0.0, 48.0), random.between(0.0, 40.0), random.between(0.5, 11.0));
        let craters: Vec<Area> = (0..seed % 16).map(&mut crater).collect();
        let is_noise = |x, y| seed % 5 == 0 && Random::at(seed, 1, x, y).below(4) == 0;
        shapes(&bitmap(48, 40, |x, y| !is_noise(x, y) && !craters.iter().any(|c| c.contains(x, y))))
            .iter()
            .for_each(assert_fits);
    }
}

#[test]
fn a_rectangle_keeps_its_four_corners_and_has_a_rectangles_inertia() {
    let shape = &shapes(&bitmap(12, 1, |_, _| true))[0];
    assert_eq!((shape.centre, shape.mass, shape.inertia), (Vec2::new(6.0, 0.5), 24.0, 24.0 * 145.0 / 12.0));
    assert_eq!(shape.hull().pieces, [[[-6.0, -0.5], [6.0, -0.5], [6.0, 0.5], [-6.0, 0.5]].map(Vec2::from)]);
}

#[test]
fn a_disc_of_a_shots_size_is_one_convex_piece() {
    for radius in 2..=28 {
        let disc = Area::disc(radius, radius, radius);
        let shape = &shapes(&bitmap(2 * radius, 2 * radius, |x, y| disc.contains(x, y)))[0];
        assert_eq!(shape.hull().pieces.len(), 1, "radius {radius}");
        assert_fits(shape);
    }
}

#[test]
fn any_disc_is_round_until_it_is_chipped() {
    for seed in 0..400 {
        let mut random = Random::at(seed, 0, 0, 0);
        let mut numbers = [random.between(45.0, 46.0), random.between(45.0, 46.0), random.between(3.0, 40.0)];
        if seed % 2 == 0 {
            numbers = numbers.map(|number| (2.0 * number).round() / 2.0);
        }
        let [x, y, radius] = numbers;
        let disc = Area::disc(x, y, radius);
        let whole = bitmap(92, 92, |x, y| disc.contains(x, y));
        let circle = shapes(&whole)[0].hull().circle.unwrap_or_else(|| panic!("{numbers:?}"));
        assert!((circle.radius - radius).abs() < 0.4 && circle.centre.length() < 0.4, "{numbers:?}: {circle:?}");
        let chip = Area::disc(x + radius, y, 2.5);
        let chipped = bitmap(92, 92, |x, y| whole.is_set(x, y) && !chip.contains(x, y));
        assert!(radius < 5.0 || shapes(&chipped)[0].hull().circle.is_none(), "{numbers:?}");
    }
    assert!((1..9).all(|side| shapes(&bitmap(side, side, |_, _| true))[0].hull().circle.is_none()));
}

#[test]
fn a_bitmap_that_is_cut_again_and_again_is_as_if_made_afresh() {
    let materials = Materials::builtin();
    let cells = ["stone", "wood", "steel"].map(|name| Cell { material: materials.find(name).unwrap(), extra: 3 });
    let density = |material| materials.get(material).density;
    for seed in 0..20 {
        let (mut whole, mut random) = (Bitmap::new(140, 70), Random::at(seed, 0, 0, 0));
        whole.bounds().cells().for_each(|(x, y)| whole.set(x, y, cells[((x / 9 + y / 20) % 3) as usize]));
        for _ in 0..12 {
            let ends = [(); 2].map(|()| [random.between(-20.0, 160.0), random.between(-20.0, 90.0)]);
            let cut = Area::line(ends[0], ends[1], 1.0);
            whole.bounds().cells().filter(|&(x, y)| cut.contains(x, y)).for_each(|(x, y)| whole.set(x, y, Cell::AIR));
            let (before, islands) = (whole.clone(), whole.mask().islands(None));
            let corner;
            (whole, corner) = whole.into_first_part(&islands);
            let pixels: Vec<_> = islands[0].iter().flat_map(|run| run.columns.clone().map(|x| (x, run.y))).collect();
            assert_eq!((whole.clone(), corner), Bitmap::around(&pixels, |x, y| before.painted(x, y)), "seed {seed}");

            let shape = Shape::new(whole.clone(), density);
            let sum = |part: &dyn Fn(Vec2) -> f32| -> f64 {
                let arm = |x, y| Vec2::centre_of(x, y) - shape.centre;
                whole.pixels().map(|(x, y, cell)| f64::from(density(cell.material) * part(arm(x, y)))).sum()
            };
            assert!((sum(&|_| 1.0) / f64::from(shape.mass) - 1.0).abs() < 1e-5);
            assert!(sum(&|arm| arm.x).abs() + sum(&|arm| arm.y).abs() < 1e-4 * f64::from(shape.mass));
            assert!((sum(&|arm| arm.dot(arm) + 1.0 / 6.0) / f64::from(shape.inertia) - 1.0).abs() < 1e-5);
        }
    }
}

#[test]
fn islands_are_what_a_search_from_pixel_to_pixel_finds() {
    for seed in 0..40 {
        let is_set =
            |x, y| Rect::new(0, 0, 130, 20).contains(x, y) && Random::at(seed, 0, x, y).below(50) > seed as u32;
        let region = |x: i32, y: i32| if seed % 2 == 0 { 0 } else { ((x + y * y) / 17 % 3) as u8 };
        let mask = Mask::of(130, 20, is_set);
        let islands = mask.islands(if seed % 2 == 0 { None } else { Some(&region) });
        let mut left: std::collections::BTreeSet<_> = Rect::new(0, 0, 130, 20).cells().collect();
        left.retain(|&(x, y)| is_set(x, y));
        let mut largest = usize::MAX;
        for island in islands {
            let pixels: Vec<_> = island.iter().flat_map(|run| run.columns.clone().map(|x| (x, run.y))).collect();
            let (mut found, mut stack) = (Vec::new(), vec![pixels[0]]);
            while let Some((x, y)) = stack.pop() {
                if region(x, y) == region(pixels[0].0, pixels[0].1) && left.remove(&(x, y)) {
                    found.push((x, y));
                    stack.extend(SIDES.map(|(dx, dy)| (x + dx, y + dy)));
                }
            }
            found.sort_unstable_by_key(|&(x, y)| (y, x));
            assert!(pixels == found && std::mem::replace(&mut largest, found.len()) >= found.len(), "seed {seed}");
        }
        assert!(left.is_empty());
    }
}
