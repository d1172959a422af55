//! The effect as a program for the Amstrad CPC. `sand.asm` is its source, and `sand.bin` what pasmo makes of that.

mod disc;
mod snapshot;
#[cfg(test)]
mod tests;

use super::effect::{Pixel, PixelMap};
use super::source::thinned;
use super::{HEIGHT, WIDTH};

const PROGRAM: &[u8] = include_bytes!("sand.bin");
/// Where the program is loaded and entered: the `org` of its source.
const ORIGIN: u16 = 0x0200;
const SCREEN: usize = 0xC000;
const SCREEN_BYTES: usize = 0x4000;

/// The list lies between the program and the screen. It has two bytes for each grain, and two that end it.
pub const MOST_GRAINS: usize = (SCREEN - ORIGIN as usize - PROGRAM.len()) / 2 - 1;

// The pens of the leftmost pixel in a byte.
const RESTING_PEN: u8 = 0x80;
const FIXED_PEN: u8 = 0x08;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("it is {0}×{1}, and the CPC's screen is {WIDTH}×{HEIGHT}")]
    TooLarge(i32, i32),
    #[error("it has {0} grains, and the CPC has room for {MOST_GRAINS}")]
    TooManyGrains(usize),
}

/// A `.dsk` file of a disc that starts with `RUN"SAND`.
pub fn disc(map: &PixelMap) -> Result<Vec<u8>, Refusal> {
    Ok(disc::with_program(&program(map)?, ORIGIN))
}

/// A `.sna` file of a machine that is about to run the effect.
pub fn snapshot(map: &PixelMap) -> Result<Vec<u8>, Refusal> {
    Ok(snapshot::with_program(&program(map)?, ORIGIN))
}

/// The least `--thin` that leaves few enough grains.
pub fn thinning_needed(map: &PixelMap) -> u32 {
    (1..).find(|&one_in| thinned(map, one_in).count_grains() <= MOST_GRAINS).unwrap_or(1)
}

/// The code, followed by its screen. A smaller map is in the top left corner, where its columns keep their parity.
fn program(map: &PixelMap) -> Result<Vec<u8>, Refusal> {
    check(map)?;
    let mut screen = vec![0; SCREEN_BYTES];
    for (x, y) in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
        let pen = match map.get(x, y) {
            Pixel::Empty => 0,
            Pixel::Fixed => FIXED_PEN,
            Pixel::Grain(_) => RESTING_PEN,
        };
        screen[offset(x, y)] |= pen >> (x % 4);
    }
    Ok([PROGRAM, &screen].concat())
}

fn check(map: &PixelMap) -> Result<(), Refusal> {
    match map.count_grains() {
        _ if map.width() > WIDTH || map.height() > HEIGHT => Err(Refusal::TooLarge(map.width(), map.height())),
        grains if grains > MOST_GRAINS => Err(Refusal::TooManyGrains(grains)),
        _ => Ok(()),
    }
}

/// Of a pixel's byte, from the start of the screen.
fn offset(x: i32, y: i32) -> usize {
    (y % 8 * 0x800 + y / 8 * 80 + x / 4) as usize
}
