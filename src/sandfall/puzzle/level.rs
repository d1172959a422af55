//! A puzzle's file: a map that holds its own solution, with the spouts and the cups that the map names.

use sandcastle_engine::{Document, Error};
use serde::Deserialize;

use crate::sandfall::SAND;
use crate::sandfall::effect::Rgb;
use crate::sandfall::stroke::Cell;

const VERSION: u32 = 1;
/// At this size a cell is one pixel of the CPC's screen.
const LARGEST_MAP: (usize, usize) = (320, 120);
const MOST_GRAINS_IN_A_SPOUT: u64 = 2000;
/// About what fits on the screen.
const LONGEST_TEXT: usize = 160;
const LEGEND: &str = "a map has . : # + for the ground, o r c g for grains, A to F for spouts, 1 to 9 for cups, \
                      and * x for the solution";

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Dye {
    Yellow,
    Red,
    Cyan,
    Green,
}

impl Dye {
    pub const ALL: [Self; 4] = [Self::Yellow, Self::Red, Self::Cyan, Self::Green];

    pub const fn rgb(self) -> Rgb {
        match self {
            Self::Yellow => SAND,
            Self::Red => [0xF0, 0x00, 0x00],
            Self::Cyan => [0x00, 0xF0, 0xF0],
            Self::Green => [0x00, 0xF0, 0x00],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Empty, and open to ink.
    Air,
    /// Empty, and closed to ink.
    Dark,
    Wall,
    /// A wall that can be rubbed out.
    Chalk,
    Grain(Dye),
    /// With its place among the level's spouts.
    Spout(usize),
    /// The inside of one of the level's cups.
    Cup(usize),
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Spout {
    /// How many grains of which colour, in order.
    pub pours: Vec<(u32, Dye)>,
    /// Frames from one grain to the next.
    #[serde(default = "Spout::usual_pace")]
    pub every: u32,
    /// The frame of the first grain.
    #[serde(default)]
    pub start: u32,
}

impl Spout {
    /// The fastest at which a stream falls straight.
    const fn usual_pace() -> u32 {
        2
    }

    /// What is left after this many grains.
    pub fn left_after(&self, mut poured: u32) -> impl Iterator<Item = (u32, Dye)> {
        self.pours.iter().filter_map(move |&(grains, dye)| {
            let left = grains.saturating_sub(poured);
            poured = poured.saturating_sub(grains);
            (left > 0).then_some((left, dye))
        })
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub struct Cup {
    pub grains: u32,
    /// If there is one, a grain of any other spoils the cup.
    pub colour: Option<Dye>,
    /// Whether one grain too many spoils it.
    #[serde(default)]
    pub exact: bool,
}

#[derive(Deserialize)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    name: String,
    #[serde(default)]
    text: String,
    #[serde(default)]
    hint: String,
    ink: u32,
    map: String,
    #[serde(default)]
    spout: Vec<Spout>,
    #[serde(default)]
    cup: Vec<Cup>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub name: String,
    pub text: String,
    pub hint: String,
    pub ink: usize,
    pub spouts: Vec<Spout>,
    pub cups: Vec<Cup>,
    /// The cells to draw in or to rub out.
    pub solution: Vec<Cell>,
    /// What is doubtful in its file.
    pub warnings: Vec<String>,
    rows: Vec<Vec<Tile>>,
}

impl Level {
    /// `name` is the file's, for errors.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let document = Document::parse(name, bytes)?;
        // A newer file is told so, rather than that its new keys are unknown.
        check_version(&document, document.read("version")?)?;
        let file: File = document.read("")?;
        let (rows, solution) = read_map(&file).map_err(|cause| document.error("map", format!("map: {cause}")))?;
        let File { name, text, hint, ink, spout: spouts, cup: cups, .. } = file;
        let warnings = document.warnings().iter().map(Error::to_string).collect();
        let level = Self { name, text, hint, ink: ink as usize, spouts, cups, solution, warnings, rows };
        level.check().map_err(|(path, cause)| document.error(&path, cause))?;
        Ok(level)
    }

    /// The error is the path of the value at fault, and the cause.
    fn check(&self) -> Result<(), (String, String)> {
        let fault = |path: &str, cause: String| Err((path.to_owned(), cause));
        let texts = [("name", &self.name), ("text", &self.text), ("hint", &self.hint)];
        if let Some((key, _)) = texts.iter().find(|(_, text)| text.chars().count() > LONGEST_TEXT) {
            return fault(key, format!("{key}: the limit is {LONGEST_TEXT} characters"));
        }
        if self.solution.len() > self.ink {
            return fault("ink", format!("ink: the solution in the map needs {}", self.solution.len()));
        }
        if self.cups.is_empty() {
            return fault("", "a puzzle needs at least one [[cup]]".to_owned());
        }
        for (number, spout) in self.spouts.iter().enumerate() {
            let (path, grains) = (format!("spout.{number}"), spout.pours.iter().map(|pour| u64::from(pour.0)).sum());
            if self.cells_of(Tile::Spout(number)).count() != 1 {
                return fault(&path, format!("spout {} must be in the map exactly once, as its letter", number + 1));
            } else if !(1..=MOST_GRAINS_IN_A_SPOUT).contains(&grains) {
                return fault(&format!("{path}.pours"), format!("pours: from 1 to {MOST_GRAINS_IN_A_SPOUT} grains"));
            } else if spout.every == 0 {
                return fault(&format!("{path}.every"), "every: must be 1 or more".to_owned());
            }
        }
        for (number, cup) in self.cups.iter().enumerate() {
            let room = self.cells_of(Tile::Cup(number)).count();
            if cup.grains as usize > room || room == 0 {
                let cause = format!("grains: the map has only {room} cells marked {} to hold them", number + 1);
                return fault(&format!("cup.{number}.grains"), cause);
            }
        }
        Ok(())
    }

    pub fn size(&self) -> (i32, i32) {
        (self.rows[0].len() as i32, self.rows.len() as i32)
    }

    pub fn tile(&self, (x, y): Cell) -> Option<Tile> {
        self.rows.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?).copied()
    }

    /// Row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.rows.iter().zip(0..).flat_map(|(row, y)| row.iter().zip(0..).map(move |(&tile, x)| ((x, y), tile)))
    }

    pub fn cells_of(&self, wanted: Tile) -> impl Iterator<Item = Cell> {
        self.tiles().filter_map(move |(cell, tile)| (tile == wanted).then_some(cell))
    }

    /// The most ink that earns three stars: what the level's own solution takes.
    pub fn par(&self) -> usize {
        if self.solution.is_empty() { self.ink } else { self.solution.len() }
    }

    /// For a win with this much ink.
    pub fn stars(&self, used: usize) -> u8 {
        1 + u8::from(used <= (self.par() + self.ink) / 2) + u8::from(used <= self.par())
    }
}

fn check_version(document: &Document, version: u32) -> Result<(), Error> {
    match version {
        VERSION => Ok(()),
        _ => Err(document.error("version", format!("version: this release reads puzzles of version {VERSION}"))),
    }
}

/// The tiles, and the solution. Rows may be indented, and short ones are filled up with air.
fn read_map(file: &File) -> Result<(Vec<Vec<Tile>>, Vec<Cell>), String> {
    let lines = || file.map.trim().lines().map(str::trim);
    let (width, height) = (lines().map(|line| line.chars().count()).max().unwrap_or(0), lines().count());
    if width == 0 || width > LARGEST_MAP.0 || height > LARGEST_MAP.1 {
        return Err(format!("it is {width}×{height}, and must be from 1×1 to {}×{}", LARGEST_MAP.0, LARGEST_MAP.1));
    }
    let (mut rows, mut solution) = (vec![vec![Tile::Air; width]; height], Vec::new());
    for (y, line) in lines().enumerate() {
        for (x, symbol) in line.chars().enumerate() {
            let fault = |cause: &str| format!("row {}, column {}: {symbol:?} {cause}", y + 1, x + 1);
            rows[y][x] = match tile(symbol) {
                Some(Tile::Spout(number)) if number >= file.spout.len() => return Err(fault("has no [[spout]]")),
                Some(Tile::Cup(number)) if number >= file.cup.len() => return Err(fault("has no [[cup]]")),
                Some(tile) => tile,
                None => return Err(fault(&format!("is unknown; {LEGEND}"))),
            };
            solution.extend(matches!(symbol, '*' | 'x').then_some((x as i32, y as i32)));
        }
    }
    Ok((rows, solution))
}

fn tile(symbol: char) -> Option<Tile> {
    Some(match symbol {
        '.' | '*' => Tile::Air,
        ':' => Tile::Dark,
        '#' => Tile::Wall,
        '+' | 'x' => Tile::Chalk,
        'o' => Tile::Grain(Dye::Yellow),
        'r' => Tile::Grain(Dye::Red),
        'c' => Tile::Grain(Dye::Cyan),
        'g' => Tile::Grain(Dye::Green),
        'A'..='F' => Tile::Spout(symbol as usize - 'A' as usize),
        '1'..='9' => Tile::Cup(symbol as usize - '1' as usize),
        _ => return None,
    })
}
