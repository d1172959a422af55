//! The pressure of powders and liquids on the ground, read from the cells themselves.

use crate::base::bits::columns_of;
use crate::base::math::{Rect, SIDES};
use crate::grid::Grid;
use crate::sim::stress::mesh::heap::Heap;
use crate::sim::terrain::row_bits;
use crate::{Kind, Material, Materials};

/// The share of its weight with which powder pushes sideways: Rankine's, for the grid's slopes of 45°.
const POWDER_THRUST: f64 = 0.17;
/// A column is followed through this many cells at most.
const MAX_CLIMB: usize = 1024;
/// Liquid under a roof looks this far to each side for a way up to its surface, in pixels.
const MAX_DETOUR: i32 = 96;
/// A sheet thinner than this, with air behind it, is falling past a wall and does not lean on it. In pixels.
const THINNEST_LEANING: i32 = 6;
/// Counted work for reading a chunk, and how many cells of a column cost one unit.
const CHUNK_WORK: usize = 250;
const CELLS_FOR_ONE_WORK: usize = 4;

pub(crate) fn has_weight(material: Material) -> bool {
    material.is_loose() && !material.is_airy()
}

struct Overburden<'a> {
    grid: &'a Grid,
    materials: &'a Materials,
    /// For each column, by its remainder: the last cell that was asked about, and the weight on top of it.
    known: [Option<((i32, i32), f64)>; 128],
    cells_read: usize,
}

/// Hands out the force on each solid cell of a chunk that is not heap, in weights of a pixel of water.
/// Returns the work that it took.
pub(crate) fn for_each_pressure(
    grid: &Grid,
    materials: &Materials,
    heap: &Heap,
    chunk: Rect,
    mut visit: impl FnMut(i32, i32, [f64; 2]),
) -> usize {
    let rows = heap.rows_above(chunk);
    if rows.is_empty() {
        return 1;
    }
    let mut gauge = Overburden { grid, materials, known: [None; 128], cells_read: 0 };
    for y in rows {
        let solid = row_bits(grid, chunk.left, y, Material::is_solid);
        let solid = if solid == 0 { 0 } else { solid & heap.bits_above(chunk.left, y) };
        for (dx, dy) in SIDES.into_iter().filter(|_| solid != 0) {
            let faces = solid & row_bits(grid, chunk.left + dx, y + dy, has_weight);
            for x in columns_of(chunk.left, faces) {
                let pressure = gauge.pressure(x + dx, y + dy, (dx, dy));
                visit(x, y, [-f64::from(dx) * pressure, -f64::from(dy) * pressure]);
            }
        }
    }
    CHUNK_WORK + gauge.cells_read / CELLS_FOR_ONE_WORK
}

impl Overburden<'_> {
    fn density(&self, x: i32, y: i32) -> f64 {
        f64::from(self.materials.get(self.grid.material(x, y)).density)
    }

    /// Of a loose cell on the solid that it lies on one side of.
    fn pressure(&mut self, x: i32, y: i32, (dx, dy): (i32, i32)) -> f64 {
        let is_liquid = self.grid.material(x, y).is_liquid();
        match dy {
            -1 => self.weight_on(x, y) + self.density(x, y),
            1 if is_liquid => self.weight_on(x, y),
            1 => self.column_borne(x, y),
            _ if (1..THINNEST_LEANING).any(|gap| self.is_open(x + dx * gap, y)) => 0.0,
            _ => (self.weight_on(x, y) + self.density(x, y) / 2.0) * if is_liquid { 1.0 } else { POWDER_THRUST },
        }
    }

    fn is_open(&self, x: i32, y: i32) -> bool {
        self.grid.bounds().contains(x, y) && self.grid.material(x, y).is_airy()
    }

    /// The weight of the loose cells over one. That of a liquid is followed round a roof, up to its surface.
    fn weight_on(&mut self, x: i32, y: i32) -> f64 {
        let (mut at, mut weight) = ((x, y), 0.0);
        for _ in 0..MAX_CLIMB {
            self.cells_read += 1;
            if let Some((_, known)) = self.known[at.0 as usize % 128].filter(|&(cell, _)| cell == at) {
                weight += known;
                break;
            }
            let Some(column) = self.way_up(at.0, at.1) else { break };
            at = (column, at.1 - 1);
            weight += self.density(at.0, at.1);
        }
        self.known[x as usize % 128] = Some(((x, y), weight));
        weight
    }

    /// The column in which the loose matter goes on above a cell's row.
    fn way_up(&mut self, x: i32, y: i32) -> Option<i32> {
        let grid = self.grid;
        if has_weight(grid.material(x, y - 1)) {
            return Some(x);
        }
        let mut ways = [-1, 1].into_iter().filter_map(|side| {
            let row = (0..MAX_DETOUR).map(|gap| x + side * gap).take_while(|&x| grid.material(x, y).is_liquid());
            row.inspect(|_| self.cells_read += 1).find(|&x| grid.material(x, y - 1).kind() != Kind::Solid)
        });
        ways.find(|&x| grid.material(x, y - 1).is_liquid())
    }

    /// Powder bears all that stands straight above it.
    fn column_borne(&mut self, x: i32, y: i32) -> f64 {
        let is_matter = |&y: &i32| self.grid.material(x, y).is_solid() || has_weight(self.grid.material(x, y));
        let column = (0..y).rev().take(MAX_CLIMB).take_while(is_matter);
        let (cells, weight) = column.fold((0, 0.0), |(cells, weight), y| (cells + 1, weight + self.density(x, y)));
        self.cells_read += cells;
        weight
    }
}
