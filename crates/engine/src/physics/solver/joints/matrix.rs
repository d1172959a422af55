//! A sparse symmetric matrix of 3 × 3 blocks, one row of them for each body, and its LDLᵀ factors.

use std::array::from_fn;
use std::ops::Range;

pub type Triple = [f64; 3];
type Block = [Triple; 3];

/// Which blocks there are. Nodes are numbered in the order in which they are eliminated.
#[derive(Default)]
pub struct Sparsity {
    /// For each node, its blocks: one for each later node that it meets, in order.
    pub columns: Vec<Range<u32>>,
    /// For each block, that later node.
    pub later: Vec<u32>,
    /// For each node and each pair of its blocks, the block between their two later nodes.
    pub fills: Vec<u32>,
    /// For each node, where its share of `fills` starts.
    pub first_fills: Vec<u32>,
}

impl Sparsity {
    #[inline]
    pub fn blocks_of(&self, node: usize) -> Range<usize> {
        self.columns[node].start as usize..self.columns[node].end as usize
    }

    /// The block between two nodes that meet.
    pub fn block(&self, a: u32, b: u32) -> u32 {
        let blocks = self.blocks_of(a.min(b) as usize);
        (blocks.start + self.later[blocks].partition_point(|&later| later < a.max(b))) as u32
    }
}

/// The factors of one node's own block.
#[derive(Clone, Copy, Default)]
struct Pivot {
    /// Below the diagonal, row by row.
    lower: Triple,
    inverses: Triple,
}

impl Pivot {
    /// No pivot is truly less than the body's own mass or inertia, whatever rounding says.
    #[inline]
    fn of(block: &Block, least: Triple) -> Self {
        let inverse = |value: f64, least: f64| 1.0 / if value > least { value } else { least };
        let first = inverse(block[0][0], least[0]);
        let (l10, l20) = (block[1][0] * first, block[2][0] * first);
        let second = inverse(block[1][1] - l10 * block[1][0], least[1]);
        let left = block[2][1] - l20 * block[1][0];
        let third = inverse(block[2][2] - l20 * block[2][0] - left * second * left, least[2]);
        Self { lower: [l10, l20, left * second], inverses: [first, second, third] }
    }

    #[inline]
    fn forward(&self, [x, y, z]: Triple) -> Triple {
        let y = y - self.lower[0] * x;
        [x, y, z - self.lower[1] * x - self.lower[2] * y]
    }

    #[inline]
    fn scaled(&self, values: Triple) -> Triple {
        from_fn(|part| values[part] * self.inverses[part])
    }

    #[inline]
    fn backward(&self, [x, y, z]: Triple) -> Triple {
        let y = y - self.lower[2] * z;
        [x - self.lower[0] * y - self.lower[1] * z, y, z]
    }
}

#[inline]
pub fn dot(a: Triple, b: Triple) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
pub fn add_scaled(sum: &mut Triple, values: Triple, factor: f64) {
    *sum = from_fn(|part| sum[part] + values[part] * factor);
}

#[inline]
fn subtract_product(block: &mut Block, left: &Block, right: &Block) {
    *block = from_fn(|row| from_fn(|column| block[row][column] - dot(left[row], right[column])));
}

#[derive(Default)]
pub struct BlockMatrix {
    diagonal: Vec<Block>,
    /// The rows are the later node's.
    blocks: Vec<Block>,
    pivots: Vec<Pivot>,
}

impl BlockMatrix {
    pub fn resize(&mut self, sparsity: &Sparsity) {
        self.diagonal.resize(sparsity.columns.len(), Block::default());
        self.pivots.resize(sparsity.columns.len(), Pivot::default());
        self.blocks.resize(sparsity.later.len(), Block::default());
    }

    /// Leaves only this diagonal in a node's column.
    #[inline]
    pub fn reset(&mut self, sparsity: &Sparsity, node: usize, [x, y, z]: Triple) {
        self.diagonal[node] = [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]];
        self.blocks[sparsity.blocks_of(node)].fill(Block::default());
    }

    /// Adds `weight` × JᵀJ for a row J over two nodes, the earlier first.
    #[inline]
    pub fn add_row(&mut self, nodes: [u32; 2], block: u32, [earlier, later]: [Triple; 2], weight: f64) {
        for part in 0..3 {
            add_scaled(&mut self.diagonal[nodes[0] as usize][part], earlier, earlier[part] * weight);
            add_scaled(&mut self.diagonal[nodes[1] as usize][part], later, later[part] * weight);
            add_scaled(&mut self.blocks[block as usize][part], earlier, later[part] * weight);
        }
    }

    /// Factors the nodes of one mechanism in place.
    pub fn factor(&mut self, sparsity: &Sparsity, nodes: Range<usize>, masses: &[Triple]) {
        for node in nodes {
            let (pivot, blocks) = (Pivot::of(&self.diagonal[node], masses[node]), sparsity.blocks_of(node));
            self.pivots[node] = pivot;
            for block in &mut self.blocks[blocks.clone()] {
                *block = from_fn(|row| pivot.forward(block[row]));
            }
            let mut fill = sparsity.first_fills[node] as usize;
            for first in blocks.clone() {
                let own = self.blocks[first];
                let scaled = from_fn(|row| pivot.scaled(own[row]));
                subtract_product(&mut self.diagonal[sparsity.later[first] as usize], &own, &scaled);
                for second in first + 1..blocks.end {
                    let other = self.blocks[second];
                    subtract_product(&mut self.blocks[sparsity.fills[fill] as usize], &other, &scaled);
                    fill += 1;
                }
            }
        }
    }

    /// Replaces the right-hand side of one factored mechanism with the solution.
    pub fn solve(&self, sparsity: &Sparsity, nodes: Range<usize>, values: &mut [Triple]) {
        for node in nodes.clone() {
            values[node] = self.pivots[node].forward(values[node]);
            let scaled = self.pivots[node].scaled(values[node]);
            for block in sparsity.blocks_of(node) {
                let later = &mut values[sparsity.later[block] as usize];
                *later = from_fn(|row| later[row] - dot(self.blocks[block][row], scaled));
            }
        }
        for node in nodes.rev() {
            let mut left = values[node];
            for block in sparsity.blocks_of(node) {
                for (row, value) in self.blocks[block].into_iter().zip(values[sparsity.later[block] as usize]) {
                    add_scaled(&mut left, row, -value);
                }
            }
            values[node] = self.pivots[node].backward(self.pivots[node].scaled(left));
        }
    }
}
