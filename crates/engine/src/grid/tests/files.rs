//! Materials files.

use super::Tray;
use crate::base::cell::Kind;
use crate::materials::Materials;

const SALT: &str = include_str!("materials-v1.toml");

fn with(text: &str) -> Result<Materials, String> {
    Materials::builtin().with_overrides("mine.toml", text).map_err(|error| error.to_string())
}

#[test]
fn a_file_adds_a_material_and_its_reaction() {
    let mut tray = Tray { materials: with(SALT).unwrap(), ..Tray::new(10, 20) };
    tray.fill("water", [0, 10, 10, 10]).fill("salt", [0, 0, 10, 2]).sleeps_within(600);
    assert_eq!([tray.count("salt"), tray.count("brine"), tray.count("water")], [0, 20, 80]);
}

#[test]
fn an_override_keeps_the_other_keys() {
    let materials = with("[materials.'Wet Sand']\nDensity = 3\ncolors = '#FF0000'").unwrap();
    let wet_sand = materials.get(materials.find("WET_SAND").unwrap());
    assert_eq!((wet_sand.density, wet_sand.symbol, wet_sand.colours[7]), (3.0, 'd', [255, 0, 0, 255]));
}

#[test]
fn a_table_written_out_reads_back_the_same() {
    let materials = with(SALT).unwrap();
    let again = Materials::from_toml("save", &materials.to_toml()).unwrap();
    assert!(materials.iter().eq(again.iter()) && materials.iter().all(|each| materials.get(each) == again.get(each)));
}

#[test]
fn shares_replace_those_underneath() {
    let text = with("materials.ember.leaves = { ash = 1 }").unwrap().to_toml_over(&Materials::builtin());
    assert_eq!(text, "\n[materials.ember]\nleaves = { ash = 1.0 }\n");
}

#[test]
fn a_built_in_material_that_came_later_gives_way() {
    let later = "[materials.salt]\nkind = 'powder'\nsymbol = '&'\ncolours = '#000000'\nglow = 1\ngives_way = true
        [materials.rock]\nrubble = 'salt'\n[reactions.brine]\nof = 'salt'\nwith = 'water'\nbecomes = 'air'";
    let later = with(later).unwrap();
    let mine = later.with_overrides("mine.toml", SALT).unwrap();
    let from_old_save = later.with_overrides("export", &with(SALT).unwrap().to_toml_over(&later)).unwrap();
    let exported = later.with_overrides("export", &mine.to_toml_over(&later)).unwrap();
    for materials in [&mine, &from_old_save, &exported] {
        let [salt, brine, theirs] = ["salt", "brine", "built_in_salt"].map(|name| materials.find(name).unwrap());
        assert_eq!([materials.by_symbol('%'), materials.by_symbol('&')], [Some(salt), Some(brine)]);
        assert_eq!([salt, theirs].map(|each| materials.get(each).glow), [0.0, 1.0]);
        assert!(materials.starts_reaction(theirs, materials.find("water").unwrap()));
    }
    assert_eq!(mine.get(mine.find("rock").unwrap()).rubble, mine.find("built_in_salt").ok());
    let changed = later.with_overrides("mine.toml", "materials.salt.density = 9").unwrap();
    assert_eq!(changed.iter().count(), later.iter().count());
}

#[test]
fn every_built_in_material_since_the_first_release_gives_way() {
    let first = crate::Save::from_bytes("v1", include_bytes!("../../../tests/fixtures/save-v1.sand")).unwrap().world;
    let builtin = Materials::builtin();
    for material in builtin.iter().map(|each| builtin.get(each)).filter(|each| first.material(&each.name).is_err()) {
        let (name, symbol) = (&material.name, material.symbol);
        let mine = with(&format!("materials.{name} = {{ kind = 'liquid', symbol = '{symbol}', colours = '#000000' }}"));
        assert!(mine.is_ok_and(|mine| mine.iter().count() > builtin.iter().count()), "{name} needs gives_way = true");
    }
}

#[test]
fn many_more_materials_fit_and_too_many_is_an_error() {
    let more = |count: u32, kind: &str| -> String {
        let entry = |index: u32| {
            let symbol = char::from_u32(0x400 + index).unwrap();
            format!("[materials.m{index}]\nkind='{kind}'\nsymbol='{symbol}'\ncolours='#000000'\nrubble='ash'\n")
        };
        (0..count).map(entry).collect()
    };
    for kind in [Kind::Solid, Kind::Powder, Kind::Liquid] {
        let materials = with(&more(36, kind.name())).unwrap();
        assert!(materials.iter().count() > 64 && materials.iter().all(|each| each.kind() == materials.get(each).kind));
        let error = with(&more(200, kind.name())).unwrap_err();
        assert!(error.starts_with("mine.toml:") && error.contains("too many"), "{error}");
    }
}

#[test]
fn a_mistake_gets_its_file_line_and_cause() {
    for (text, message) in [
        ("[materials.sand]\ndensty = 2", r#"2: unknown key "densty"; did you mean "density"?"#),
        ("[materials.sand]\ndensity = -1", "2: density: expected a number from 0 to 1000, found -1"),
        ("[materials.sand]\n\ndensity = 0", "3: density: expected at least 0.001, found 0"),
        (
            "[materials.fire]\nleaves = 3",
            "2: leaves: expected a material, or shares such as { smoke = 0.3, ash = 0.1 }",
        ),
        ("[materials.sand]\nglow = 1\nGlow = 0", r#"3: the key "glow" is here twice"#),
        ("[materials.sand]\nkind = 'powdre'", r#"2: kind: unknown word "powdre"; did you mean "powder"?"#),
        ("[materials.steel]\nsymbol = 'w'", r#"2: symbol: steel and water both have "w""#),
        ("[materials.gravel]\nkind = 'liquid'", "2: kind: gravel must be a powder, as the rubble of stone"),
        ("[materials.wood]\nrubble = 'ahs'", r#"2: rubble: there is no material "ahs"; did you mean "ash"?"#),
        ("\n[materials.new]\nkind = 'liquid'", r#"2: new: the key "symbol" is missing"#),
        ("[materials.smoke]\nlifetime = 0", "2: lifetime: a gas needs a lifetime, in steps, to fade in"),
        ("[reactions.r]\nof = 'oil'\nwith = 'ice'", r#"1: r: a reaction needs "becomes", "other_becomes" or both"#),
        ("[material.sand]", r#"1: unknown key "material"; did you mean "materials"?"#),
        ("version = 2", "1: this release reads version 1, not version 2"),
    ] {
        assert_eq!(with(text).unwrap_err(), format!("mine.toml:{message}"));
    }
}
