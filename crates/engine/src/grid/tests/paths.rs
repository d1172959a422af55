//! Every vector width and thread count gives the reference's bits, and sleep hides nothing.

use fearless_simd::{Level, Simd};

use super::Tray;
use crate::base::cell::Material;
use crate::base::random::Random;
use crate::base::settings::{Edges, Settings};
use crate::base::workers::Workers;
use crate::grid::motion::dispatch::with_lanes;
use crate::grid::motion::lanes::{Lanes, WordPair};
use crate::grid::plane::Word;
use crate::materials::MaterialSet;

/// Every level that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend([best.as_avx2().map(Simd::level), best.as_sse4_2().map(Simd::level)].into_iter().flatten());
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// Blocks of random materials, in a world of random size and laws.
pub(super) fn jumble(seed: u64, least_width: u32, least_height: u32, blocks: u32) -> Tray {
    let mut random = Random::at(seed, 0, 0, 0);
    let (width, height) = (least_width + random.below(200), least_height + random.below(100));
    let edges = [Edges::Closed, Edges::Open, Edges::Sky][seed as usize % 3];
    let sand_passes = 1 + random.below(4);
    let mut tray = Tray::with(Settings { seed, edges, sand_passes, ..Settings::new(width, height) });
    let common = ["water", "oil", "gravel", "sand", "bedrock"].map(|name| tray.material(name)).repeat(8);
    let palette: Vec<Material> = tray.materials.iter().chain(common).chain([Material::STAMP]).collect();
    for _ in 0..blocks {
        let [x, y, width, height] = [width, height, 50, 30].map(|limit| random.below(limit) as i32);
        tray.paint(palette[random.below(palette.len() as u32) as usize], [x - 20, y - 10, width, height], |_| true);
    }
    tray
}

#[test]
fn every_level_treats_any_word_as_the_reference_does() {
    for seed in 0..4000 {
        let mut random = Random::at(seed, 0, 0, 0);
        let palette: Vec<u8> = (0..2 + seed % 9).map(|_| (random.bits() as u8) >> random.below(3)).collect();
        let mut pick = |_| palette[random.below(palette.len() as u32) as usize];
        let words: [Word; 4] = [(); 4].map(|()| std::array::from_fn(&mut pick));
        let spent = u64::from(random.bits()) << 32 | u64::from(random.bits());
        let mut set = MaterialSet::default();
        palette.iter().step_by(2).for_each(|&byte| set.insert(Material::from_byte(byte)));
        let (first, end) = (palette[0].min(palette[1]), palette[0].max(palette[1]));
        let answers = |level: Option<Level>| {
            let mut after = words;
            let [upper, lower, upper_extras, lower_extras] = &mut after;
            let (pair, [a, b, ..]) = (WordPair { upper, lower, upper_extras, lower_extras }, &words);
            let answers = with_lanes!(level, lanes => (
                lanes.settle(pair, spent, seed % 2 == 0),
                [lanes.between(a, first, end), lanes.equal(a, b), lanes.even(a), lanes.members(a, &set)],
            ));
            with_lanes!(level, lanes => {
                lanes.copy(a, &mut after[2], spent);
                lanes.add(first, &mut after[3], spent);
            });
            (answers, after)
        };
        for level in levels() {
            assert_eq!(answers(Some(level)), answers(None), "seed {seed} on {level:?}");
        }
    }
}

#[test]
fn every_level_steps_a_jumble_as_the_reference_does() {
    for seed in 0..18 {
        let start = jumble(seed, 1, 1, 40);
        let hash = |level: Option<Level>| Tray { level, ..start.clone() }.run(80).hash();
        let expected = hash(None);
        assert!(levels().into_iter().all(|level| hash(Some(level)) == expected), "seed {seed}");
    }
}

#[test]
fn threads_change_nothing() {
    for (seed, (width, height)) in (0..).zip([(2100, 450), (800, 1100), (130, 4500)]) {
        let start = jumble(seed, width, height, 1000);
        assert!(start.grid.awake_chunks().len() > 150 && start.grid.dirty.len() > 2);
        let [one, two, three] =
            [1, 2, 3].map(|threads| Tray { workers: Workers::new(threads), ..start.clone() }.run(30).hash());
        assert_eq!([two, three], [one; 2]);
    }
}

#[test]
fn a_jumble_falls_asleep_with_nothing_left_to_move() {
    for seed in 0..16 {
        let mut tray = if seed % 4 == 0 { jumble(seed, 1040, 30, 150) } else { jumble(seed, 1, 1, 40) };
        while !tray.run(500).grid.awake_chunks().is_empty() {
            assert!(tray.steps < 40_000, "seed {seed} is still awake:\n{}", tray.map());
        }
        let asleep = tray.map();
        tray.grid.wake_all();
        assert!(!tray.grid.awake_chunks().is_empty());
        let woken = tray.run(1).map();
        let changed = asleep.chars().zip(woken.chars()).filter(|(before, after)| before != after);
        assert_eq!(changed.collect::<Vec<_>>(), [], "seed {seed}");
    }
}

#[test]
fn every_change_is_in_an_awake_chunk() {
    let mut tray = jumble(4, 1000, 100, 150);
    let across = tray.grid.words_across() as i32;
    for _ in 0..20 {
        let before = tray.grid.clone();
        let after = &tray.run(1).pour("water", [990, 0, 60, 1]).grid;
        let mut changed = after.bounds().cells().filter(|&(x, y)| before.get(x, y) != after.get(x, y));
        assert!(changed.all(|(x, y)| after.awake_chunks().binary_search(&((y / 64 * across + x / 64) as u32)).is_ok()));
    }
}
