//! The grid and the ledger in a save.

use super::Tray;
use super::paths::jumble;
use crate::base::random::Random;
use crate::base::settings::Settings;
use crate::grid::record::GridRecord;
use crate::grid::{Grid, GridCache, Liquids, LiquidsRecord};
use crate::materials::LedgerRecord;
use crate::materials::{Ledger, Materials, Palette};

type Saved = (Vec<String>, GridRecord, LedgerRecord, Option<(GridCache, LiquidsRecord)>);

fn save(tray: &Tray) -> Vec<u8> {
    let palette = Palette::of(&tray.materials);
    let (grid, ledger) = (tray.grid.to_record(&palette), tray.ledger.to_record(&palette));
    let saved: Saved = (
        palette.names(&tray.materials),
        grid,
        ledger,
        Some((tray.grid.to_cache(), tray.liquids.to_record(&tray.grid, &palette))),
    );
    postcard::to_allocvec(&saved).unwrap()
}

/// Takes all but the cells and the books from `like`.
fn open(bytes: &[u8], like: &Tray) -> Option<Tray> {
    let (names, grid, ledger, cache): Saved = postcard::from_bytes(bytes).ok()?;
    let palette = Palette::from_names(&names, &like.materials).ok()?;
    let mut grid =
        Grid::from_record(&grid, cache.as_ref().map(|cache| &cache.0), &like.grid.settings, &palette).ok()?;
    let liquids = cache.map(|(_, record)| Liquids::from_record(&record, &mut grid, &like.materials, &palette));
    let liquids = liquids.transpose().ok()?.unwrap_or_default();
    Some(Tray { grid, liquids, ledger: Ledger::from_record(&ledger, &palette).ok()?, ..like.clone() })
}

#[test]
fn a_restored_grid_goes_on_bit_for_bit() {
    for seed in 0..6 {
        let mut original = jumble(seed, 1000, 100, 150);
        original.run(40).pour("water", [60, 0, 4, 1]);
        let mut restored = open(&save(&original), &original).unwrap();
        assert_eq!(restored.grid.awake_chunks(), original.grid.awake_chunks());
        assert_eq!(restored.run(60).hash(), original.run(60).hash(), "seed {seed}");
    }
}

#[test]
fn the_first_release_s_record_opens_awake_under_other_materials() {
    let names: &[u8] = b"\x03\x03air\x04sand\x05stone";
    let grid: &[u8] = &[2, 2, 4, 1, 255, 0, 2, 4, 3 + 8 * 5, 0, 0, 7];
    let (ledger, no_cache): (&[u8], &[u8]) = (&[2, 1, 4, 3, 2, 1, 0], &[0]);
    let materials = Materials::builtin().with_overrides("heavy.toml", "materials.sand.density = 30").unwrap();
    let mut tray = open(&[names, grid, ledger, no_cache].concat(), &Tray { materials, ..Tray::new(2, 2) }).unwrap();
    let grain = tray.run(1).grid.get(0, 1);
    assert_eq!((grain.material, grain.shade(), grain.age()), (tray.material("sand"), 3, 5));
    assert_eq!(tray.grid.material(1, 0), crate::Material::STAMP);
    assert_eq!((tray.cells("stone"), tray.ledger.removed(grain.material)), (vec![(1, 1)], 3));
}

#[test]
fn a_record_of_another_size_is_refused() {
    let bytes = save(&Tray::new(8, 4));
    assert!(open(&bytes, &Tray::new(8, 4)).is_some());
    assert!(open(&bytes, &Tray::new(4, 8)).is_none());
    let (_, record, ..): Saved = postcard::from_bytes(&bytes).unwrap();
    let palette = Palette::of(&Materials::builtin());
    assert!(Grid::from_record(&record, None, &Settings::new(u32::MAX, u32::MAX), &palette).is_err());
}

#[test]
fn a_damaged_record_is_refused_or_steps() {
    let original = Tray::of("sw.f gWod ..XS");
    let bytes = save(&original);
    let mut refused = 0;
    for seed in 0..3000 {
        let (mut damaged, mut random) = (bytes.clone(), Random::at(seed, 0, 0, 0));
        damaged[bytes.len() - 1 - random.below(70) as usize] = (random.bits() as u8) >> random.below(4);
        let Some(mut tray) = open(&damaged, &original) else {
            refused += 1;
            continue;
        };
        (0..5).for_each(|_| tray.step());
    }
    assert!((500..2900).contains(&refused), "{refused} were refused");
}
