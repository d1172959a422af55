//! A sparse Cholesky solve in 3×3 blocks, ordered by minimum degree.
//!
//! It is ours because it must give the same bits everywhere, count its own work, and go on past the all but zero
//! pivots that open cracks leave.

use crate::base::bits::set_bits;
use crate::sim::stress::mesh::model::Triple;
use std::ops::Range;

pub(super) type Block = [Triple; 3];

/// Open cracks make the matrix nearly singular, and rounding may take a pivot below zero.
const LEAST_PIVOT: f64 = 1e-14;

/// The order in which nodes are eliminated, and which blocks of the factor that fills.
pub(super) struct Sparsity {
    rank_of: Vec<usize>,
    /// The factor's blocks below the diagonal are stored column by column, with their rows in order.
    column_starts: Vec<usize>,
    rows: Vec<usize>,
    /// How many products of two blocks a solve takes.
    pub products: usize,
}

impl Sparsity {
    pub fn new(count: usize, links: impl Iterator<Item = [usize; 2]>) -> Self {
        let words = count.div_ceil(64);
        let mut linked = vec![0_u64; count * words];
        for [a, b] in links.chain((0..count).map(|node| [node, node])) {
            linked[a * words + b / 64] |= 1 << (b % 64);
            linked[b * words + a / 64] |= 1 << (a % 64);
        }
        let degree_of = |links: &[u64]| links.iter().map(|word| word.count_ones() as i16).sum::<i16>();
        let mut degrees: Vec<i16> = linked.chunks(words).map(degree_of).collect();
        let (mut rank_of, mut column_starts, mut rows) = (vec![0; count], vec![0], Vec::new());
        let (mut clique, mut products) = (vec![0; words], 0);
        for rank in 0..count {
            let least = degrees.iter().copied().min().unwrap_or(0);
            let next = degrees.iter().position(|&degree| degree == least).unwrap_or(0);
            (rank_of[next], degrees[next]) = (rank, i16::MAX);
            clique.copy_from_slice(&linked[next * words..][..words]);
            clique[next / 64] &= !(1 << (next % 64));
            let first = rows.len();
            rows.extend((0..words).flat_map(|word| set_bits(clique[word]).map(move |bit| word * 64 + bit)));
            for &node in &rows[first..] {
                let links = &mut linked[node * words..][..words];
                links[next / 64] &= !(1 << (next % 64));
                degrees[node] -= 1;
                for (own, &joined) in links.iter_mut().zip(&clique).filter(|(own, joined)| *joined & !**own != 0) {
                    degrees[node] += (joined & !*own).count_ones() as i16;
                    *own |= joined;
                }
            }
            let below = rows.len() - first;
            products += (below + 1) * (below + 2) / 2;
            column_starts.push(rows.len());
        }
        rows.iter_mut().for_each(|row| *row = rank_of[*row]);
        column_starts.windows(2).for_each(|ends| rows[ends[0]..ends[1]].sort_unstable());
        Self { rank_of, column_starts, rows, products }
    }

    fn column(&self, rank: usize) -> Range<usize> {
        self.column_starts[rank]..self.column_starts[rank + 1]
    }
}

/// A symmetric system of equations, which a solve turns into its factor and its solution. All is stored by rank.
#[derive(Default)]
pub(crate) struct System {
    diagonal: Vec<Block>,
    lower: Vec<Block>,
    values: Vec<Triple>,
}

impl System {
    pub(super) fn clear(&mut self, pattern: &Sparsity) {
        let count = pattern.rank_of.len();
        for (blocks, count) in [(&mut self.diagonal, count), (&mut self.lower, pattern.rows.len())] {
            blocks.clear();
            blocks.resize(count, [[0.0; 3]; 3]);
        }
        self.values.clear();
        self.values.resize(count, [0.0; 3]);
    }

    /// Adds a block and its mirror image. The two nodes must be the same, or linked in the pattern.
    #[inline]
    pub(super) fn add_stiffness(&mut self, pattern: &Sparsity, nodes: [usize; 2], entry: impl Fn(usize, usize) -> f64) {
        let (row, column) = (pattern.rank_of[nodes[0]], pattern.rank_of[nodes[1]]);
        let slots = pattern.column(row.min(column));
        let block = if row == column {
            &mut self.diagonal[row]
        } else {
            &mut self.lower[slots.start + pattern.rows[slots].partition_point(|&other| other < row.max(column))]
        };
        for (i, values) in block.iter_mut().enumerate() {
            for (j, value) in values.iter_mut().enumerate() {
                *value += if row >= column { entry(i, j) } else { entry(j, i) };
            }
        }
    }

    pub(super) fn add_load(&mut self, pattern: &Sparsity, node: usize, load: Triple) {
        let value = &mut self.values[pattern.rank_of[node]];
        *value = triple(|i| value[i] + load[i]);
    }

    /// How a node moves, once the system is solved.
    pub(super) fn solution(&self, pattern: &Sparsity, node: usize) -> Triple {
        self.values[pattern.rank_of[node]]
    }

    pub(super) fn solve(&mut self, pattern: &Sparsity) {
        (0..self.values.len()).for_each(|column| self.eliminate(pattern, column));
        for column in (0..self.values.len()).rev() {
            let mut value = self.values[column];
            for slot in pattern.column(column) {
                let (block, known) = (&self.lower[slot], self.values[pattern.rows[slot]]);
                value = triple(|i| value[i] - dot([block[0][i], block[1][i], block[2][i]], known));
            }
            self.values[column] = solve_upper(&self.diagonal[column], value);
        }
    }

    fn eliminate(&mut self, pattern: &Sparsity, column: usize) {
        let slots = pattern.column(column);
        let pivot = factor(self.diagonal[column]);
        let value = solve_lower(&pivot, self.values[column]);
        (self.diagonal[column], self.values[column]) = (pivot, value);
        let (done, later) = self.lower.split_at_mut(slots.end);
        let (blocks, rows) = (&mut done[slots.start..], &pattern.rows[slots.clone()]);
        blocks.iter_mut().for_each(|block| *block = triple(|i| solve_lower(&pivot, block[i])));
        for (index, (block, &row)) in blocks.iter().zip(rows).enumerate() {
            self.values[row] = triple(|i| self.values[row][i] - dot(block[i], value));
            let transposed = triple(|k| [block[0][k], block[1][k], block[2][k]]);
            subtract_product(&mut self.diagonal[row], block, &transposed);
            // Every later row of this column is in that row's own column too.
            let mut slot = pattern.column_starts[row];
            for (other, &other_row) in blocks[index + 1..].iter().zip(&rows[index + 1..]) {
                while pattern.rows[slot] != other_row {
                    slot += 1;
                }
                subtract_product(&mut later[slot - slots.end], other, &transposed);
            }
        }
    }
}

/// Unlike `array::map`, this is always inlined.
#[inline(always)]
pub(super) fn triple<T>(value: impl Fn(usize) -> T) -> [T; 3] {
    [value(0), value(1), value(2)]
}

#[inline]
pub(super) fn dot(a: Triple, b: Triple) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn subtract_product(from: &mut Block, a: &Block, b: &Block) {
    for i in 0..3 {
        for j in 0..3 {
            from[i][j] -= a[i][0] * b[0][j] + a[i][1] * b[1][j] + a[i][2] * b[2][j];
        }
    }
}

/// The lower factor of one block, with its diagonal inverted.
fn factor(mut block: Block) -> Block {
    for j in 0..3 {
        for i in j..3 {
            let rest = (0..j).fold(block[i][j], |rest, k| rest - block[i][k] * block[j][k]);
            block[i][j] = if i == j { 1.0 / rest.max(LEAST_PIVOT).sqrt() } else { rest * block[j][j] };
        }
    }
    block
}

#[inline]
fn solve_lower(factor: &Block, [a, b, c]: Triple) -> Triple {
    let x = a * factor[0][0];
    let y = (b - factor[1][0] * x) * factor[1][1];
    [x, y, (c - factor[2][0] * x - factor[2][1] * y) * factor[2][2]]
}

#[inline]
fn solve_upper(factor: &Block, [a, b, c]: Triple) -> Triple {
    let z = c * factor[2][2];
    let y = (b - factor[2][1] * z) * factor[1][1];
    [(a - factor[1][0] * y - factor[2][0] * z) * factor[0][0], y, z]
}
