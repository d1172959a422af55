//! Liquid in motion: foam where its surface is churned, and streaks that drift with its current.

use super::colour::with_alpha;
use super::frame::Frame;
use super::look::{Looks, scramble};
use crate::base::math::STEP_SECONDS;
use crate::grid::{Gauge, Grid, Liquids};

/// Rows that the thickest foam reaches down.
const FOAM_ROWS: f32 = 7.0;
/// Steps that a bubble of foam lasts.
const BUBBLE_STEPS: u32 = 5;
/// Pixels per second at which streaks begin to show, and at which they are brightest.
const STREAK_SPEEDS: [f32; 2] = [8.0, 70.0];
/// A streak lasts this many steps, and is as long as what it travels in `STREAK_TRAIL` of them.
const STREAK_STEPS: u32 = 32;
const STREAK_TRAIL: f32 = 6.0;
/// One streak starts in this many cells, and none more than `STREAK_DEPTH` rows down.
const CELLS_FOR_A_STREAK: u32 = 96;
const STREAK_DEPTH: i32 = 96;
/// Columns from outside the view from which a streak can drift into it.
const FARTHEST_DRIFT: i32 = 128;

pub(super) fn draw(grid: &Grid, liquids: &Liquids, looks: &Looks, step: u32, frame: &mut Frame<'_>) {
    for x in frame.bounds().grown(FARTHEST_DRIFT).intersection(grid.bounds()).columns() {
        for gauge in liquids.moving_in(x) {
            draw_streaks(grid, looks, step, frame, x, gauge);
            draw_foam(grid, looks, step, frame, x, gauge);
        }
    }
}

fn draw_foam(grid: &Grid, looks: &Looks, step: u32, frame: &mut Frame<'_>, x: i32, gauge: Gauge<'_>) {
    for (depth, y) in gauge.rows().take((gauge.foam() * FOAM_ROWS).ceil() as usize).enumerate() {
        let place = scramble((x as u32).wrapping_add((y as u32) << 15));
        let chance = (gauge.foam() - depth as f32 / FOAM_ROWS) * 1.6;
        let bubble = (scramble(place ^ (step.wrapping_add(place) / BUBBLE_STEPS)) & 255) as f32 / 256.0;
        if bubble < chance && grid.material(x, y).is_liquid() {
            let foam = looks.of(grid.material(x, y)).foam;
            frame.plot(x, y, with_alpha(foam, if bubble < chance / 2.0 { 235 } else { 140 }));
        }
    }
}

/// A streak keeps no state: it is where its column's present current would have taken it since it began.
fn draw_streaks(grid: &Grid, looks: &Looks, step: u32, frame: &mut Frame<'_>, x: i32, gauge: Gauge<'_>) {
    let (current, rows, [least, most]) = (gauge.current(), gauge.rows(), STREAK_SPEEDS);
    let brightness = ((current.abs() - least) / (most - least)).min(1.0);
    if brightness <= 0.0 {
        return;
    }
    let clock = step.wrapping_add(scramble(x as u32));
    let (age, begun) = ((clock % STREAK_STEPS) as f32, clock / STREAK_STEPS);
    let first = scramble((x as u32) << 12 ^ begun) as i32;
    let y = rows.start + 1 + (first - rows.start - 1).rem_euclid(CELLS_FOR_A_STREAK as i32);
    if y >= rows.end.min(rows.start + STREAK_DEPTH) {
        return;
    }
    let fade = 1.0 - (2.0 * age / STREAK_STEPS as f32 - 1.0).abs();
    let alpha = (40.0 + 90.0 * brightness) * fade.sqrt() * (1.0 - (y - rows.start) as f32 / STREAK_DEPTH as f32);
    let [tail, head] = [age - STREAK_TRAIL, age].map(|steps| x + (current * steps * STEP_SECONDS) as i32);
    for x in (tail.min(head)..=tail.max(head)).filter(|&x| grid.material(x, y).is_liquid()) {
        frame.plot(x, y, with_alpha(looks.of(grid.material(x, y)).foam, alpha as u8));
    }
}
