//! Castles drawn as text, one character to a tile. `docs/levels.md` has the legend.

use std::ops::Range;

use sandcastle_engine::{Area, Body, Document, Error, Kind, Material, Vec2, World};
use serde::Deserialize;

use crate::siege::rules::{Pieces, Role, Side};

/// A tile has a character's proportions, so a plan looks like its castle.
pub const TILE_WIDTH: i32 = 4;
pub const TILE_HEIGHT: i32 = 8;
/// Tiles in a whole block of masonry.
const BLOCK: usize = 4;
/// Pixels that the top of a tall tower sinks under its weight. A backdrop reaches this far behind its floor.
const SETTLING: i32 = 3;
/// In all of a level's plans.
const MOST_TILES: usize = 100_000;
const MARKS: [char; 4] = ['@', '&', 'P', 'i'];

#[derive(Deserialize)]
struct CastleKeys {
    side: Option<Side>,
    /// The bottom left corner.
    at: [i16; 2],
    plan: String,
    /// The symbols of solids that go into the grid, and not into blocks.
    grid: Option<String>,
}

/// An upright run of back wall, a tile wide: x, y and height.
pub type Strip = [i16; 3];

/// What castles hold besides matter.
#[derive(Default)]
pub struct Furnishings {
    pub pieces: Pieces,
    pub rooms: Vec<Strip>,
    /// The back walls of plans that have no blocks to fall down.
    pub excavations: Vec<Strip>,
}

/// Builds each `[[siege.castle]]` of a scene in its world.
pub fn build_castles(document: &Document, world: &mut World) -> Result<Furnishings, Error> {
    let castles: Vec<CastleKeys> = document.read::<Option<_>>("siege.castle")?.unwrap_or_default();
    let (mut furnishings, mut tiles) = (Furnishings::default(), 0);
    for (index, keys) in castles.iter().enumerate() {
        let refuse = |cause: String| document.error(&format!("siege.castle.{index}.plan"), cause);
        tiles += keys.plan.len();
        if tiles > MOST_TILES {
            return Err(refuse(format!("the plans hold more than the limit of {MOST_TILES} characters")));
        }
        Plan::new(keys).build(world, &mut furnishings).map_err(refuse)?;
    }
    Ok(furnishings)
}

struct Plan<'a> {
    keys: &'a CastleKeys,
    rows: Vec<Vec<char>>,
}

/// The parts of one body, and where in the plan it is.
struct Block {
    parts: Vec<(Area, Material)>,
    row: usize,
    columns: Range<usize>,
    is_roof: bool,
}

impl<'a> Plan<'a> {
    fn new(keys: &'a CastleKeys) -> Self {
        // Web pages and word processors put in no-break spaces.
        let tile = |symbol: char| if symbol.is_whitespace() && symbol != '\t' { ' ' } else { symbol };
        Self {
            keys,
            rows: keys.plan.trim_end().lines().map(|line| line.trim_end().chars().map(tile).collect()).collect(),
        }
    }

    fn build(&self, world: &mut World, furnishings: &mut Furnishings) -> Result<(), String> {
        self.check_fit(world)?;
        let mut blocks = Vec::new();
        for row in 0..self.rows.len() {
            let mut column = 0;
            while column < self.rows[row].len() {
                let next = self.read(row, column, world, &mut blocks, &mut furnishings.pieces);
                column =
                    next.map_err(|cause| format!("row {}, column {} of the plan: {cause}", row + 1, column + 1))?;
            }
        }
        self.hang_backdrops(if blocks.is_empty() { &mut furnishings.excavations } else { &mut furnishings.rooms });
        for block in blocks.into_iter().rev() {
            let mut parts = block.parts.into_iter();
            let Some(body) = parts.next().map(|(area, material)| Body::new(area, material)) else { continue };
            let spawned = world.spawn(parts.fold(body, |body, (area, material)| body.with(area, material)));
            spawned.map_err(|error| format!("row {} of the plan: {error}", block.row + 1))?;
        }

        Ok(())
    }

    fn check_fit(&self, world: &World) -> Result<(), String> {
        let (left, top) = self.corner(0, 0);
        let (right, bottom) = self.corner(self.rows.len(), self.rows.iter().map(Vec::len).max().unwrap_or(0));
        let (width, height) = (world.settings().width as i32, world.settings().height as i32);
        if left < 0 || top < 0 || right > width || bottom > height {
            return Err(format!(
                "the castle reaches from [{left}, {top}] to [{right}, {bottom}], outside the world of {width}×{height}"
            ));
        }
        Ok(())
    }

    /// Reads what begins at a tile, and returns the column after it.
    fn read(
        &self,
        row: usize,
        column: usize,
        world: &mut World,
        blocks: &mut Vec<Block>,
        pieces: &mut Pieces,
    ) -> Result<usize, String> {
        let symbol = self.rows[row][column];
        let run = column..column + self.rows[row][column..].iter().take_while(|&&other| other == symbol).count();
        let wood = world.material("wood").map_err(|error| error.to_string())?;
        let mut lay = |columns: Range<usize>, rows: usize, material| {
            blocks.push(Block {
                parts: vec![(self.area(row, &columns, rows), material)],
                row,
                columns,
                is_roof: false,
            });
        };
        match symbol {
            ' ' | '.' => {}
            '=' => lay(run.clone(), 1, wood),
            '|' => {
                for post in run.clone().filter(|&post| row == 0 || self.tile(row - 1, post) != '|') {
                    lay(post..post + 1, (row..).take_while(|&row| self.tile(row, post) == '|').count(), wood);
                }
            }
            '[' => return self.read_slab(row, column, world, blocks),
            '/' => return self.read_roof(row, run, world, blocks),
            ']' | '\\' => return Err(format!("this {symbol} closes nothing")),
            _ if MARKS.contains(&symbol) => return self.place(symbol, row, column, pieces).map(|()| column + 1),
            _ => {
                let material = material_of(symbol, world)?;
                let is_grid = self.keys.grid.as_ref().is_some_and(|symbols| symbols.contains(symbol));
                if is_grid || material.kind() != Kind::Solid || world.materials().get(material).permanent {
                    world.fill(self.area(row, &run, 1), material).map_err(|error| error.to_string())?;
                } else {
                    bond(run.clone(), self.rows.len() - row).for_each(|columns| lay(columns, 1, material));
                }
            }
        }
        Ok(run.end)
    }

    /// `[SSSS]` is one block.
    fn read_slab(&self, row: usize, column: usize, world: &World, blocks: &mut Vec<Block>) -> Result<usize, String> {
        let columns = column..self.closing(row, column, ']')? + 1;
        let part = |tile: usize| {
            let symbol = self.tile(row, tile.max(columns.start + 1).min(columns.end - 2));
            Ok((self.area(row, &(tile..tile + 1), 1), material_of(symbol, world)?))
        };
        let parts = columns.clone().map(part).collect::<Result<_, String>>()?;
        blocks.push(Block { parts, row, columns: columns.clone(), is_roof: false });
        Ok(columns.end)
    }

    /// `//UU\\` is one course of a roof, and is joined to the course above it.
    fn read_roof(
        &self,
        row: usize,
        rise: Range<usize>,
        world: &World,
        blocks: &mut Vec<Block>,
    ) -> Result<usize, String> {
        let fall = self.closing(row, rise.start, '\\')?;
        let columns = rise.start..fall + self.rows[row][fall..].iter().take_while(|&&symbol| symbol == '\\').count();
        let inside = (row..self.rows.len()).map(|row| self.tile(row, rise.end)).find(|symbol| !"/\\".contains(*symbol));
        let material = material_of(inside.unwrap_or(' '), world)?;
        let corners = [(row + 1, columns.start), (row, rise.end), (row, fall), (row + 1, columns.end)];
        let corners = corners.map(|(row, column)| self.corner(row, column)).map(|(x, y)| Vec2::new(x as f32, y as f32));
        // A peak is blunt, or its last pixels would crumble off.
        let blunt = Vec2::new(f32::from(rise.end == fall), 0.0);
        let course = Area::polygon([corners[0], corners[1] - blunt, corners[2] + blunt, corners[3]]);
        let is_above =
            |block: &&mut Block| block.is_roof && block.row + 1 == row && columns.contains(&block.columns.start);
        match blocks.iter_mut().rev().take_while(|block| block.row + 1 >= row).find(is_above) {
            Some(roof) => {
                let mut parts = std::mem::take(&mut roof.parts);
                parts.push((course, material));
                blocks.push(Block { parts, row, columns: columns.clone(), is_roof: true });
            }
            None => {
                blocks.push(Block { parts: vec![(course, material)], row, columns: columns.clone(), is_roof: true })
            }
        }
        Ok(columns.end)
    }

    fn closing(&self, row: usize, column: usize, closer: char) -> Result<usize, String> {
        let found = self.rows[row][column..].iter().position(|&symbol| symbol == closer);
        let advice = if closer == '\\' { "; a plan keeps its backslashes only between '''" } else { "" };
        found
            .map(|offset| column + offset)
            .ok_or_else(|| format!("this {} has no {closer} after it{advice}", self.tile(row, column)))
    }

    fn place(&self, mark: char, row: usize, column: usize, pieces: &mut Pieces) -> Result<(), String> {
        let side = self.keys.side.ok_or_else(|| format!("a castle with a {mark} needs a side"))?;
        let (x, y) = self.corner(row + 1, column);
        let feet = Vec2::new((x + TILE_WIDTH / 2) as f32, y as f32);
        match mark {
            '@' => pieces.add_figure(Role::King, side, feet),
            '&' => pieces.add_catapult(side, feet),
            'P' => pieces.add_banner(side, feet),
            _ => pieces.add_guard(side, feet),
        }
        Ok(())
    }

    /// One strip for each upright run of tiles indoors: dots, and what stands between dots.
    fn hang_backdrops(&self, backdrops: &mut Vec<Strip>) {
        let is_indoors = |row: usize, column: usize| match self.tile(row, column) {
            '.' => true,
            symbol if symbol == '|' || MARKS.contains(&symbol) => {
                [column.wrapping_sub(1), column + 1].iter().all(|&beside| self.tile(row, beside) != ' ')
            }
            symbol => symbol.is_lowercase() && row > 0 && self.tile(row - 1, column) != ' ',
        };
        for (row, tiles) in self.rows.iter().enumerate() {
            let is_top = |&column: &usize| is_indoors(row, column) && (row == 0 || !is_indoors(row - 1, column));
            for column in (0..tiles.len()).filter(is_top) {
                let (x, y) = self.corner(row, column);
                let height = (row..).take_while(|&row| is_indoors(row, column)).count() as i32;
                backdrops.push([x, y, height * TILE_HEIGHT + SETTLING].map(|part| part.min(i16::MAX.into()) as i16));
            }
        }
    }

    fn tile(&self, row: usize, column: usize) -> char {
        self.rows.get(row).and_then(|tiles| tiles.get(column)).copied().unwrap_or(' ')
    }

    /// The top left corner of a tile.
    fn corner(&self, row: usize, column: usize) -> (i32, i32) {
        let [left, bottom] = self.keys.at.map(i32::from);
        (left + column as i32 * TILE_WIDTH, bottom - (self.rows.len() - row) as i32 * TILE_HEIGHT)
    }

    fn area(&self, row: usize, columns: &Range<usize>, rows: usize) -> Area {
        let (x, y) = self.corner(row, columns.start);
        Area::rect(x, y, columns.len() as i32 * TILE_WIDTH, rows as i32 * TILE_HEIGHT)
    }
}

fn material_of(symbol: char, world: &World) -> Result<Material, String> {
    let material = world.materials().by_symbol(symbol).filter(|&material| material != Material::AIR);
    material.ok_or_else(|| match symbol {
        '\t' => "a tab has no fixed width; use spaces".to_owned(),
        _ => format!("a material's symbol is needed, and {symbol:?} is none"),
    })
}

/// Cuts a run into blocks whose joints are staggered from one course to the next. None is a single tile.
fn bond(run: Range<usize>, course: usize) -> impl Iterator<Item = Range<usize>> {
    let mut start = run.start;
    std::iter::from_fn(move || {
        let length =
            if start == run.start && course.is_multiple_of(2) && run.len() > BLOCK { BLOCK / 2 } else { BLOCK };
        let block = start..if start + length + 1 >= run.end { run.end } else { start + length };
        start = block.end;
        (!block.is_empty()).then_some(block)
    })
}
