//! The scenes that Sandcastle, Rapier and Box2D all run. The first five have the measures of Box2D's own benchmarks.

use std::f32::consts::TAU;

use crate::protocol::{Crater, Hinge, Piece, Shape, Trial};

/// The side of a pyramid's box in pixels, which is a metre.
const BOX: i32 = 20;

fn square(x: i32, y: i32, side: i32) -> Piece {
    Piece::new(vec![Shape::rect(x, y, side, side)])
}

/// Column by column.
fn places(columns: i32, rows: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..columns).flat_map(move |x| (0..rows).map(move |y| (x, y)))
}

fn trial(size: [u32; 2], bodies: impl IntoIterator<Item = Piece>, steps: usize) -> Trial {
    Trial { size, bodies: bodies.into_iter().collect(), steps, threads: 1, ..Trial::default() }
}

fn pyramid(left: i32, bottom: i32, base: i32) -> impl Iterator<Item = Piece> {
    let a_box = move |row: i32, i: i32| square(left + row * BOX / 2 + BOX * i, bottom - BOX * (row + 1), BOX);
    (0..base).flat_map(move |row| (0..base - row).map(move |i| a_box(row, i)))
}

pub fn large_pyramid() -> Trial {
    Trial { should_stand: true, ..trial([2200, 2100], pyramid(100, 2100, 100), 500) }
}

/// Box2D's has 20 shelves.
pub fn many_pyramids(shelves: i32) -> Trial {
    const PITCH: i32 = 220;
    let shelf = |row: i32| Piece { is_fixed: true, ..Piece::new(vec![Shape::rect(0, PITCH * row, 20 * PITCH, 4)]) };
    let boxes = places(shelves, 20).flat_map(|(row, column)| pyramid(10 + PITCH * column, PITCH * (row + 1), 10));
    let size = [20 * PITCH, PITCH * shelves + BOX].map(|side| side as u32);
    Trial { should_stand: true, ..trial(size, (1..=shelves).map(shelf).chain(boxes), 200) }
}

/// A net of discs that hangs from seven of its top row.
pub fn joint_grid() -> Trial {
    const SIDE: i32 = 70;
    let is_pinned = |x: i32, y: i32| y == 0 && (32..=38).contains(&x);
    let point = |x: i32, y: i32| [(1000 + x) as f32, (100 + y) as f32];
    let bead = |(x, y): (i32, i32)| Piece {
        is_fixed: is_pinned(x, y),
        is_ghost: true,
        ..Piece::new(vec![Shape::Disc { centre: point(BOX * x, BOX * y), radius: 8.0 }])
    };
    let hinges = [(0, 1), (1, 0)].into_iter().flat_map(|(right, down)| {
        let starts = places(SIDE - right, SIDE - down);
        starts.filter(move |&(x, y)| !(is_pinned(x, y) && is_pinned(x + right, y + down))).map(move |(x, y)| Hinge {
            bodies: ((x * SIDE + y) as usize, Some(((x + right) * SIDE + y + down) as usize)),
            at: point(BOX * x + BOX / 2 * right, BOX * y + BOX / 2 * down),
            speed: None,
        })
    });
    Trial { hinges: hinges.collect(), should_stand: true, ..trial([4000, 4000], places(SIDE, SIDE).map(bead), 500) }
}

/// A heavy block flies into a wall of small boxes.
pub fn smash() -> Trial {
    let block = Piece { density: 8.0, velocity: [800.0, 0.0], ..square(920, 2920, 160) };
    let boxes = places(120, 80).map(|(x, y)| square(2000 + 8 * x, 2680 + 8 * y, 8));
    Trial { is_weightless: true, may_sleep: true, ..trial([6000, 6000], [block].into_iter().chain(boxes), 300) }
}

/// A motor turns a square drum with these in it.
fn drum(load: impl Iterator<Item = Piece>) -> Trial {
    let walls = [[190, 200, 20, 400], [590, 200, 20, 400], [200, 190, 400, 20], [200, 590, 400, 20]];
    let drum = Piece { density: 50.0, ..Piece::new(walls.map(|[x, y, w, h]| Shape::rect(x, y, w, h)).to_vec()) };
    let axle = Hinge { bodies: (0, None), at: [400.0, 400.0], speed: Some(25.0) };
    Trial { hinges: vec![axle], may_sleep: true, ..trial([800, 800], [drum].into_iter().chain(load), 750) }
}

pub fn tumbler() -> Trial {
    drum(places(45, 45).map(|(x, y)| square(220 + 8 * x, 220 + 8 * y, 5)))
}

/// The same drum with 900 pieces shaped like an L, a T or a disc.
pub fn compounds() -> Trial {
    let piece = |(column, row): (i32, i32)| {
        let (x, y) = (220 + 12 * column, 220 + 12 * row);
        Piece::new(match (column + 2 * row) % 5 {
            0 => vec![Shape::Disc { centre: [(x + 5) as f32, (y + 5) as f32], radius: 5.0 }],
            1 | 2 => vec![Shape::rect(x, y, 10, 4), Shape::rect(x, y + 4, 4, 6)],
            _ => vec![Shape::rect(x, y, 10, 4), Shape::rect(x + 3, y + 4, 4, 6)],
        })
    };
    Trial { steps: 500, ..drum(places(30, 30).map(piece)) }
}

/// 3,000 polygons of 3 to 8 corners fall into a pit.
pub fn pit() -> Trial {
    const COLUMNS: i32 = 75;
    const ROWS: i32 = 40;
    let mut state: u64 = 1;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 40) as f32 / (1 << 24) as f32
    };
    let piece = |(row, column): (i32, i32)| {
        let (x, y) = ((column + 1) * BOX + row % 2 * BOX / 2, (row + 1) * BOX);
        let (corners, radius, start) = (3 + (6.0 * random()) as u32, 7.0 + 2.5 * random(), TAU * random());
        let corner = |corner: u32| {
            let (sin, cos) = (start + TAU * (corner as f32 + 0.3 * random()) / corners as f32).sin_cos();
            [x as f32 + radius * cos, y as f32 + radius * sin]
        };
        Piece::new(vec![Shape::Polygon((0..corners).map(corner).collect())])
    };
    trial([COLUMNS + 2, ROWS + 1].map(|count| (count * BOX) as u32), places(ROWS, COLUMNS).map(piece), 300)
}

/// 200 boxes stand in heaps on hills that fill the world's lower half, and a crater is dug right under each heap.
pub fn craters(width: i32, height: i32) -> Trial {
    const HEAPS: i32 = 17;
    const PITCH: i32 = 118;
    const SIDE: i32 = 12;
    let hills: Vec<i32> = (0..width).map(|x| height / 2 + (16.0 * (x as f32 / 170.0).sin()).round() as i32).collect();
    let a_box = |number: i32| {
        let (heap, column, row) = (number / 12, number % 4, number % 12 / 4);
        let x = 20 + heap * PITCH + column * (SIDE + 2);
        square(x, hills[x as usize].min(hills[(x + SIDE) as usize]) - (row + 1) * SIDE, SIDE)
    };
    let crater = |heap: i32| {
        let x = 20 + heap * PITCH + 2 * SIDE + 3;
        Crater { step: 240 + 10 * heap as usize, centre: [x, hills[x as usize] + 25], radius: 24 }
    };
    let (bodies, craters) = ((0..200).map(a_box).collect(), (0..HEAPS).map(crater).collect());
    Trial { size: [width as u32, height as u32], bodies, craters, hills, steps: 410, threads: 1, ..Trial::default() }
}
