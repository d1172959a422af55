mod machine;

use std::fs;
use std::path::Path;
use std::process::Command;

use machine::{FRAME_MICROSECONDS, Machine};
use proptest::prelude::*;

use super::*;
use crate::sandfall::SAND;
use crate::sandfall::effect::Fall;
use crate::sandfall::font::AMSDOS_HEADER_BYTES;
use crate::sandfall::source::Recipe;
use crate::sandfall::tests::{any_pixel, seeded};

const MOST_MICROSECONDS_PER_GRAIN: f64 = 70.0;

fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

/// The disc's one file, found through the directory as AMSDOS finds it.
fn file_on(disc: &[u8]) -> Vec<u8> {
    let sectors: Vec<u8> = disc[256..].chunks(0x1300).flat_map(|track| &track[256..]).copied().collect();
    let entries = sectors[..2048].chunks(32).filter(|entry| entry.starts_with(b"\0SAND    BIN"));
    let extents = entries.flat_map(|entry| {
        let blocks = entry[16..].iter().flat_map(|&block| &sectors[usize::from(block) * 1024..][..1024]);
        blocks.take(usize::from(entry[15]) * 128)
    });
    extents.copied().collect()
}

fn run_from_disc(map: &PixelMap) -> Machine {
    let file = file_on(&disc(map).unwrap());
    Machine::load(&file[AMSDOS_HEADER_BYTES..][..word(&file, 24).into()], word(&file, 21), word(&file, 26))
}

/// Compares up to this many frames with ours. Gives each one's microseconds, and the grains on the screen before it.
fn compare(mut machine: Machine, map: &PixelMap, frames: u64) -> Vec<(u64, usize)> {
    const COLOURS: [char; 4] = ['b', 'y', 'y', 'w'];
    let (mut fall, mut costs) = (Fall::scan(map), Vec::new());
    while fall.frames() < frames {
        costs.push((machine.frame(), fall.grains().count()));
        let has_moved = fall.step();
        let mut ours = vec!['b'; (WIDTH * HEIGHT) as usize];
        fall.fixed_cells().for_each(|(x, y)| ours[(y * WIDTH + x) as usize] = 'y');
        fall.grains().for_each(|g| ours[(g.y * WIDTH + g.x) as usize] = if g.has_moved { 'w' } else { 'y' });
        let wrong = machine.pens().zip(ours).position(|(pen, ours)| COLOURS[usize::from(pen)] != ours);
        assert_eq!(wrong.map(|at| (at as i32 % WIDTH, at as i32 / WIDTH)), None, "in frame {}", fall.frames());
        if !has_moved {
            break;
        }
    }
    costs
}

fn slowest_per_grain(costs: &[(u64, usize)]) -> f64 {
    let slowest = costs.iter().map(|&(time, grains)| time as f64 / grains as f64).fold(0.0, f64::max);
    println!("at most {slowest:.1} µs for each grain; {} µs in all", costs.iter().map(|cost| cost.0).sum::<u64>());
    slowest
}

#[test]
fn the_boot_screen_matches_in_every_frame_and_settled_grains_cost_nothing() {
    let map = Recipe::default().boot_screen().map;
    let costs = compare(run_from_disc(&map), &map, u64::MAX);
    assert!(slowest_per_grain(&costs) <= MOST_MICROSECONDS_PER_GRAIN);
    assert!(costs.len() > 190 && costs[costs.len() - 1].0 < costs[0].0 / 100, "{:?}", costs.last());
}

#[test]
fn a_full_list_fits_and_one_more_grain_is_refused() {
    let solid = |grains: usize| {
        let pixel = |x, y| if ((y * WIDTH + x) as usize) < grains { Pixel::Grain(SAND) } else { Pixel::Empty };
        PixelMap::from_fn(WIDTH, HEIGHT, pixel)
    };
    let full = solid(MOST_GRAINS);
    assert!(full.count_grains() >= 20_000);
    assert!(slowest_per_grain(&compare(run_from_disc(&full), &full, 3)) <= MOST_MICROSECONDS_PER_GRAIN);
    assert_eq!(disc(&solid(MOST_GRAINS + 1)), Err(Refusal::TooManyGrains(22_400)));
    assert_eq!([MOST_GRAINS, MOST_GRAINS + 1, 64_000].map(|grains| thinning_needed(&solid(grains))), [1, 2, 3]);
    assert_eq!(snapshot(&PixelMap::new(321, 9)), Err(Refusal::TooLarge(321, 9)));
}

proptest! {
    #![proptest_config(seeded(4))]

    /// The screen is filled near its four edges, and in a band across every column.
    #[test]
    fn random_screens_match_in_every_frame(pixels in prop::collection::vec(any_pixel(), 4999).no_shrink(), band in 0..190) {
        let map = PixelMap::from_fn(WIDTH, HEIGHT, |x, y| {
            let is_inner = (6..WIDTH - 6).contains(&x) && (4..HEIGHT - 4).contains(&y);
            let is_filled = !is_inner || (band..band + 10).contains(&y);
            if is_filled { pixels[(y * WIDTH + x) as usize % pixels.len()] } else { Pixel::Empty }
        });
        prop_assert!(slowest_per_grain(&compare(run_from_disc(&map), &map, 40)) <= MOST_MICROSECONDS_PER_GRAIN);
    }
}

#[test]
fn the_snapshot_sets_the_colours_and_takes_one_step_for_each_sync() {
    let snapshot = snapshot(&PixelMap::new(1, 1)).unwrap();
    assert!(snapshot.starts_with(b"MV - SNA") && snapshot.len() == 256 + 65_536);
    let mut machine = Machine::load(&snapshot[256..], 0, word(&snapshot, 0x23));
    let syncs = [(); 3].map(|()| (machine.frame(), machine.microseconds() / FRAME_MICROSECONDS).1);
    assert_eq!(syncs, [syncs[0], syncs[0] + 1, syncs[0] + 2]);
    let to_gate_array: Vec<u8> = machine.bus.outputs.iter().filter(|out| out[0] == 0x7F).map(|out| out[1]).collect();
    assert_eq!(to_gate_array, [0x8D, 0, 0x44, 1, 0x4A, 2, 0x4A, 3, 0x4B, 16, 0x44]);
}

#[test]
fn the_file_has_a_header_that_amsdos_accepts() {
    let disc = disc(&Recipe::default().boot_screen().map).unwrap();
    let file = file_on(&disc);
    assert_eq!((disc.len(), &file[1..12], file[18]), (194_816, &b"SAND    BIN"[..], 2));
    assert_eq!(word(&file, 67), file[..67].iter().copied().map(u16::from).sum::<u16>());
    assert_eq!([word(&file, 24), word(&file, 64)].map(usize::from), [file.len() - AMSDOS_HEADER_BYTES; 2]);
    assert!(word(&file, 21) >= 0x170 && word(&file, 21) + word(&file, 24) < 0xA67B);
}

fn tool(folder: &Path, command: &str) -> String {
    let words: Vec<&str> = command.split(' ').collect();
    let output = Command::new(words[0]).args(&words[1..]).current_dir(folder).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {}: {error}", words[0]));
    assert!(output.status.success(), "{command}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
#[ignore = "needs pasmo"]
fn the_kept_bytes_are_what_the_source_assembles_to() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sand.asm"), include_str!("../sand.asm")).unwrap();
    tool(folder.path(), "pasmo sand.asm sand.bin");
    assert!(fs::read(folder.path().join("sand.bin")).unwrap() == PROGRAM, "run: pasmo sand.asm sand.bin");
}

#[test]
#[ignore = "needs cpmtools"]
fn cpmtools_finds_the_disc_sound_and_reads_the_program_from_it() {
    let (folder, map) = (tempfile::tempdir().unwrap(), Recipe::default().boot_screen().map);
    fs::write(folder.path().join("sand.dsk"), disc(&map).unwrap()).unwrap();
    tool(folder.path(), "fsck.cpm -f cpcdata -T dsk -n sand.dsk");
    assert!(tool(folder.path(), "cpmls -f cpcdata -T dsk sand.dsk").contains("sand.bin"));
    tool(folder.path(), "cpmcp -f cpcdata -T dsk sand.dsk 0:sand.bin copy");
    assert!(fs::read(folder.path().join("copy")).unwrap()[AMSDOS_HEADER_BYTES..] == program(&map).unwrap());
}
