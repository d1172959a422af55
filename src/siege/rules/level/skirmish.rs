//! Writes a level from a seed: new hills, and a castle of random towers and halls at each end.

use sandcastle_engine::{Error, Materials, QueryFilter, Scene, World};

use super::plan::TILE_WIDTH;
use crate::siege::rules::Side;
use crate::siege::rules::rng::Rng;

const WIDTH: i32 = 2000;
const HEIGHT: i32 = 400;
/// Pixels from the world's end to a castle, and of level ground in front of it.
const MARGIN: i32 = 70;
const FORECOURT: i32 = 90;
/// Rows that both castles stand above the higher one's natural ground, so that the flood is seen to climb to them.
const MOTTE: i32 = 10;
/// Columns for each row of a motte's ramp, which soldiers walk.
const RAMP: i32 = 3;
/// The flood starts, and wets the kings' feet. They drown a quarter of a minute later, well inside the time limit.
const FLOOD_SECONDS: [u32; 2] = [45, 480];

/// The foot of a keep. It is one mass, so that the first block to fall does not end the battle, and its roof outlasts
/// the bombs that a good shot can land while the enemy is still finding the range.
const VAULT: [&str; 6] = [
    " SSSSSSSSSSSSSSSSSSSS ",
    " SSSSSSSSSSSSSSSSSSSS ",
    " SSSSSSSSSSSSSSSSSSSS ",
    " SSSSSSS......SSSSSSS ",
    " SSSSSSS......SSSSSSS ",
    " SSSSSSS...@..SSSSSSS ",
];

/// Rows of a plan, from the ground up, all of one width. `X` stands for the masonry.
type Building = Vec<String>;

/// All of one but its vault.
struct Castle {
    plan: String,
    keep_column: usize,
}

pub fn write(seed: u64, materials: &Materials) -> Result<String, Error> {
    let mut rng = Rng::new(seed, 0);
    // The same buildings on both sides would be dull, but the same number and strength is only fair.
    let (masonry, storeys) = (rng.pick(["S", "B", "N"]), rng.pick([2, 3]));
    let castles = Side::BOTH.map(|side| castle(side, masonry, storeys, &mut rng));
    let widths =
        castles.each_ref().map(|castle| castle.plan.lines().map(str::len).max().unwrap_or(0) as i32 * TILE_WIDTH);
    let lefts = [MARGIN, WIDTH - MARGIN - widths[1]];
    let catapults = [lefts[0] + widths[0] + FORECOURT / 2, lefts[1] - FORECOURT / 2];
    let fronts = [lefts[0] + widths[0] + FORECOURT, lefts[1] - FORECOURT];
    let mut text = format!(
        "version = 1\nsize = [{WIDTH}, {HEIGHT}]\nseed = {}\nedges = \"sky\"\ncollapse = true\n\
         [terrain]\nlevel = 0.74\nrelief = 0.13\nflats = [[{}, {}], [{}, {}]]\n",
        seed % (1 << 53),
        0,
        fronts[0],
        fronts[1],
        WIDTH,
    );
    let hills = Scene::parse("skirmish", text.as_bytes(), materials, |_| Ok(Vec::new()))?.build()?;
    let surface: Vec<i32> = (0..WIDTH).map(|x| ground_at(x, &hills)).collect();
    // At one height, so that the flood favours neither king.
    let ground = surface[0].min(surface[WIDTH as usize - 1]) - MOTTE;
    text.extend(Side::BOTH.map(|side| motte(side, fronts[side.index()], ground, &surface)));
    text += "[siege]\ntitle = \"Skirmish\"\nhint = \"Mind the wind: it is a long way.\"\n";
    let sky = rng.pick(["day", "dawn", "dusk"]);
    text += &format!("sky = \"{sky}\"\nstars = [6, 12]\nseconds = 600\ngusts = 10\n");
    let (lowest, [start, end]) = (surface.iter().max().unwrap_or(&HEIGHT), FLOOD_SECONDS);
    text += &format!("[siege.flood]\nfrom = {lowest}\nto = {}\nstart = {start}\nend = {end}\n", ground - 1);
    for side in Side::BOTH {
        let (name, left, catapult) = (side.name(), lefts[side.index()], catapults[side.index()]);
        let Castle { plan, keep_column } = &castles[side.index()];
        text += &format!(
            "[siege.{name}]\ncatapult = [{catapult}, {ground}]\ngold = 100\nrecruits = [\"spearman\", \"sapper\"]\n\
             stock = {{ bomb = 3, fire = 4, water = 3, sand = 3 }}\nresupply = {{ bomb = 20 }}\n\
             [[siege.castle]]\nside = \"{name}\"\nat = [{left}, {ground}]\nplan = '''\n{plan}'''\n\
             [[siege.castle]]\nside = \"{name}\"\nat = [{}, {ground}]\ngrid = \"S\"\nplan = '''\n{}\n'''\n",
            left + *keep_column as i32 * TILE_WIDTH,
            VAULT.join("\n"),
        );
    }
    Ok(text)
}

fn ground_at(x: i32, hills: &World) -> i32 {
    let x = x as f32 + 0.5;
    hills
        .cast_ray([x, 0.0], [x, HEIGHT as f32], QueryFilter::default())
        .map_or(HEIGHT, |hit| hit.point.y.round() as i32)
}

/// The fills of a mound with its top at the row `top`, from the world's end to `front`, and of a ramp down from there.
fn motte(side: Side, front: i32, top: i32, surface: &[i32]) -> String {
    let (back, way) = ([0, WIDTH][side.index()], side.facing() as i32);
    let meets_the_hills = |&run: &i32| top + run / RAMP >= surface[(front + way * run) as usize];
    let run = (0..WIDTH / 4).find(meets_the_hills).unwrap_or(WIDTH / 4);
    let (toe, foot) = (front + way * run, top + run / RAMP);
    let base = (0..=run).map(|run| surface[(front + way * run) as usize]).max().unwrap_or(foot).max(foot) + 6;
    let layer = |material: &str, down: i32| {
        let (top, foot) = (top + down, foot + down);
        let corners = [[back, top], [front, top], [toe, foot], [toe, base], [back, base]];
        format!("[[fill]]\nmaterial = \"{material}\"\npolygon = {corners:?}\n")
    };
    layer("turf", 0) + &layer("earth", 3)
}

fn castle(side: Side, masonry: &str, storeys: usize, rng: &mut Rng) -> Castle {
    let mut buildings = [tower(rng), hall(rng), keep(storeys, rng), hall(rng), tower(rng), gatehouse(rng)];
    if side == Side::Red {
        buildings.reverse();
    }
    // Blue tiles, or red cloth.
    let roofing = ["U", "C"][side.index()];
    let height = buildings.iter().map(Vec::len).max().unwrap_or(0);
    let row = |up: usize| {
        let parts = buildings.iter().map(|rows| rows.get(up).cloned().unwrap_or_else(|| " ".repeat(rows[0].len())));
        parts.collect::<String>().replace('X', masonry).replace('U', roofing) + "\n"
    };
    let before_the_keep = buildings.iter().take_while(|rows| !rows[0].trim().is_empty());
    Castle { plan: (0..height).rev().map(row).collect(), keep_column: before_the_keep.map(|rows| rows[0].len()).sum() }
}

/// Puts sections, each written from the top down, one on another.
fn stack(sections: &[&[&str]]) -> Building {
    sections.iter().flat_map(|section| section.iter().rev()).map(|&row| row.to_owned()).collect()
}

fn tower(rng: &mut Rng) -> Building {
    let shaft: &[&str] = &[" [SSSSSS] ", " XXX..XXX ", " XXX..XXX ", " XXXXXXXX "];
    let spire: &[&str] = &[r"    /\    ", r"   /UU\   ", r"  /UUUU\  ", r" /UUUUUU\ ", "[SSSSSSSS]"];
    let battlements: &[&str] = &["XX  i   XX", "[SSSSSSSS]"];
    let lookout: &[&str] = &[r"  ///\\\  ", r"//HHHHHH\\", " |      | ", " |      | ", " |  i   | ", "=========="];
    let mut sections = vec![shaft; rng.pick([2, 2, 3])];
    sections.push(rng.pick([spire, battlements, lookout]));
    stack(&sections)
}

fn hall(rng: &mut Rng) -> Building {
    let wall: &[&str] = &["XX  XX  XX", "XXXXXXXXXX", "XXXXXXXXXX", "XXXXXXXXXX", "XXXXXXXXXX"];
    let barn: &[&str] = &[r"  ///\\\  ", r"//HHHHHH\\", "==========", "|...||...|", "|...||...|", "|...||...|"];
    let store: &[&str] = &["XX  XX  XX", "[SSSSSSSS]", "XX......XX", "XXppppppXX", "[SSSSSSSS]"];
    stack(&[rng.pick([wall, wall, barn, barn, store])])
}

fn gatehouse(rng: &mut Rng) -> Building {
    let gate: &[&str] = &[" [SSSSSSSS] ", " XXX||||XXX ", " XXX||||XXX ", " XXX||||XXX "];
    let top: &[&str] = &["XX   P    XX", "[SSSSSSSSSS]"];
    let loft: &[&str] = &[" [SSSSSSSS] ", " XXXX..XXXX "];
    stack(&[gate, rng.pick([loft, &[]]), top])
}

fn keep(storeys: usize, rng: &mut Rng) -> Building {
    let gap = " ".repeat(VAULT[0].len());
    let vault = [gap.as_str(); VAULT.len()];
    let chamber: &[&str] = &[" ==================== ", " XXXXXX........XXXXXX ", " XXXXXX........XXXXXX "];
    let gallery: &[&str] = &[" [SSSSSSSSSSSSSSSSSS] ", " XXXX..XXXXXXXX..XXXX ", " XXXX..XXXXXXXX..XXXX "];
    let turret: &[&str] = &[
        "      XX  P   XX      ",
        "      [SSSSSSSS]      ",
        "       XXX..XXX       ",
        "XX  XX XXX..XXX XX  XX",
        "[SSSSSSSSSSSSSSSSSSSS]",
    ];
    let roof: &[&str] =
        &[r"          P           ", r"      ///UUUU\\\      ", r"   ///UUUUUUUUUU\\\   ", r"///UUUUUUUUUUUUUUUU\\\"];
    let mut sections = vec![&vault[..]];
    sections.extend((0..storeys).map(|_| rng.pick([chamber, gallery])));
    sections.push(rng.pick([turret, roof]));
    stack(&sections)
}
