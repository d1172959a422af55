//! The cave's shape and what fills it, in the engine's axes.

use bevy::prelude::*;
use sandcastle_bevy::prelude::*;

use super::noise::{ease, smooth, white};
use super::rock;

/// The way through, from left to right: a column, and the rows of its ceiling and its floor.
#[rustfmt::skip]
const PASSAGE: &[[i32; 3]] = &[
    // The mouth, and the plug of clay.
    [0, 400, 380], [150, 400, 380], [200, 300, 400], [300, 250, 398], [420, 262, 404], [500, 320, 400], [560, 344, 404],
    [700, 356, 420],
    // The dunes, and the shaft.
    [770, 362, 446], [880, 380, 510], [1010, 410, 560], [1110, 490, 580], [1190, 530, 590], [1215, 536, 800],
    [1250, 560, 800], [1275, 690, 800],
    // The lake, with its curtain of rock.
    [1340, 680, 802], [1470, 690, 915], [1520, 740, 930], [1545, 862, 932], [1590, 866, 930], [1615, 735, 928],
    [1680, 690, 900], [1830, 720, 800], [1920, 770, 826], [2060, 800, 866], [2108, 810, 868], [2116, 812, 1000],
    // The tunnel of lava.
    [2170, 840, 1002], [2205, 940, 1008], [2300, 968, 1062], [2450, 972, 1062], [2580, 930, 994], [2640, 910, 1000],
    // The hall of crystals.
    [2690, 900, 1010], [2712, 904, 1380], [2830, 960, 1396], [2900, 1250, 1400], [2990, 1320, 1400],
    // The pit under the roof.
    [3060, 1290, 1400], [3118, 1280, 1400], [3140, 1278, 1436], [3290, 1282, 1436], [3312, 1300, 1410],
    [3326, 1350, 1402], [3370, 1346, 1400], [3430, 1370, 1440],
    // The ferry, and the heart of the cave.
    [3500, 1440, 1600], [3560, 1490, 1620], [3590, 1486, 1620], [3600, 1484, 1664], [3770, 1490, 1664],
    [3780, 1492, 1620], [3820, 1550, 1624], [3890, 1500, 1660], [3960, 1510, 1654], [4030, 1660, 1650], [4096, 1660, 1650],
];
/// Ledges: the middle of the top, and half the width.
#[rustfmt::skip]
pub const LEDGES: &[[i32; 3]] = &[
    [330, 372, 20], [385, 346, 18], [325, 320, 16], [930, 466, 22], [995, 470, 18], [1060, 492, 16],
    [2755, 1060, 26], [2812, 1130, 24], [2745, 1200, 26], [2815, 1270, 24], [2760, 1335, 22],
];
/// Water and lava: a material, two columns and the row of the surface.
const POOLS: [(&str, i32, i32, i32); 4] =
    [("water", 1340, 1830, 810), ("lava", 2205, 2580, 1050), ("lava", 3118, 3326, 1433), ("lava", 3590, 3780, 1644)];

/// The rows of the ceiling and of the floor in a column.
pub fn passage(x: i32) -> (i32, i32) {
    let next = PASSAGE.partition_point(|point| point[0] <= x);
    let ([left, high, low], [right, next_high, next_low]) = (PASSAGE[next - 1], PASSAGE[next]);
    let share = (x - left) as f32 / (right - left) as f32;
    let share = share.midpoint(ease(share));
    let ceiling = (high as f32).lerp(next_high as f32, share) + 6.0 * smooth(x, 0, 32) + 2.0 * smooth(x, 64, 8);
    (ceiling as i32, ((low as f32).lerp(next_low as f32, share) + 2.0 * smooth(x, 128, 32)) as i32)
}

pub fn build() -> Result<engine::World> {
    let no_pictures = |_: &str| Err(std::io::ErrorKind::NotFound.into());
    let laws = engine::Scene::parse("cave.toml", include_bytes!("cave.toml"), &default(), no_pictures)?;
    let mut world = laws.build()?;
    carve(&mut world)?;
    furnish(&mut world)?;
    world.paint(0, 0, &rock::paint(&world)?);
    Ok(world)
}

fn carve(world: &mut engine::World) -> Result {
    let (basalt, air) = (world.material("basalt")?, world.material("air")?);
    let (width, height) = (world.settings().width as i32, world.settings().height as i32);
    world.fill(Area::rect(0, 0, width, height), basalt)?;
    for x in 0..width {
        let (ceiling, floor) = passage(x);
        for y in ceiling..floor {
            // Steep walls wander from side to side.
            let sway = (7.0 * smooth(x / 8, y, 32) + 2.0 * smooth(0, y, 8)) * ((floor - y) as f32 / 30.0).min(1.0);
            world.fill(Area::rect(x + (sway as i32).min(0), y, 1 + sway.abs() as i32, 1), air)?;
        }
    }
    for x in (200..width - 100).step_by(13) {
        let (ceiling, floor) = passage(x);
        let length = white(x, 1).powi(2) * (floor - ceiling - 60).min(44) as f32;
        if length > 5.0 && !(1500..1630).contains(&x) && !(3060..3340).contains(&x) {
            let (x, y, half) = (x as f32, ceiling as f32, 3.0 + length / 7.0);
            let corners = [
                [x - 2.0 * half, y - 12.0],
                [x + 2.0 * half, y - 12.0],
                [x + half / 2.0, y + length / 3.0],
                [x, y + length],
                [x - half / 2.0, y + length / 3.0],
            ];
            world.fill(Area::polygon(corners), basalt)?;
        }
    }
    for &[x, y, half] in LEDGES {
        for across in -half..=half {
            let depth = 3.0 + (half - across.abs()) as f32 * 0.45 + 2.0 * smooth(x + across, y, 4);
            world.fill(Area::rect(x + across, y, 1, depth), basalt)?;
        }
    }
    Ok(())
}

fn furnish(world: &mut engine::World) -> Result {
    let [clay, sand, water, pumice, wood] =
        ["clay", "sand", "water", "pumice", "wood"].map(|name| world.material(name));
    let (clay, sand, water, pumice, wood) = (clay?, sand?, water?, pumice?, wood?);
    for [x, y, across, down] in [[635, 378, 72, 66], [470, 424, 46, 26], [1900, 752, 50, 24], [2950, 1418, 50, 20]] {
        world.fill(blob(x, y, across, down), clay)?;
    }
    world.fill(blob(650, 332, 26, 12), sand)?;
    for x in 890..1130 {
        let (floor, crest) = (passage(x).1, 30 - (x - 1020).abs() / 4);
        world.pour(Area::rect(x, floor - crest, 1, crest.max(0) + 2), sand)?;
    }
    for (liquid, left, right, surface) in POOLS {
        world.pour(Area::rect(left, surface, right - left, 140), world.material(liquid)?)?;
    }
    // The spring and its dam. The crust that it makes of the lava is to hold.
    world.fill(
        Area::polygon(
            [[1890, 960], [1915, 915], [1990, 896], [2090, 900], [2090, 1000], [1940, 992]]
                .map(|at| at.map(|at| at as f32)),
        ),
        water,
    )?;
    world.fill(Area::polygon([[2086.0, 930.0], [2112.0, 926.0], [2120.0, 1001.0], [2086.0, 1001.0]]), clay)?;
    world.set_anchored(Area::rect(2205, 1030, 375, 50), true)?;
    // The roof and its prop.
    for x in 3084..3330 {
        let top = 1324.0 + 2.0 * smooth(x, 0, 16) + (3092 - x).max(0) as f32;
        world.pour(Area::rect(x, top, 1, 1345.0 - top + 1.5 * smooth(x, 32, 8)), pumice)?;
    }
    world.pour(Area::rect(3096, 1340, 7, 66), wood)?;
    world.pour(
        Area::polygon([[3088.0, 1340.0], [3111.0, 1340.0], [3111.0, 1350.0], [3100.0, 1358.0], [3088.0, 1350.0]]),
        wood,
    )?;
    Ok(())
}

/// A ragged ellipse, by its middle and its half axes.
fn blob(x: i32, y: i32, across: i32, down: i32) -> Area {
    Area::polygon((0..64).map(|corner| {
        let reach =
            Vec2::from_angle(corner as f32 * std::f32::consts::TAU / 64.0) * (1.0 + 0.12 * smooth(8 * corner, x, 32));
        (ivec2(x, y).as_vec2() + reach * ivec2(across, down).as_vec2()).to_array()
    }))
}
