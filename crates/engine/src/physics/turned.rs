//! Colliders turned as their bodies are.

use std::ops::Range;

use crate::base::math::Rot;
use crate::physics::aabb::Aabb;
use crate::physics::bodies::BodySet;
use crate::physics::collider::{Collider, Piece, Vertex};

/// Colliders turned as their bodies are, each about its own centre. A body's is turned once for all its contacts.
#[derive(Default)]
pub struct Turned {
    vertices: Vec<Vertex>,
    pub pieces: Vec<Piece>,
    /// For each body, its share of `pieces`; empty until it is asked for.
    shares: Vec<Range<usize>>,
    bodies: Vec<u32>,
}

impl Turned {
    pub fn reset(&mut self, body_count: usize) {
        self.bodies.drain(..).for_each(|index| self.shares[index as usize] = 0..0);
        self.shares.resize(body_count, 0..0);
        self.vertices.clear();
        self.pieces.clear();
    }

    #[inline]
    pub fn pieces_of(&mut self, bodies: &BodySet, index: u32) -> Range<usize> {
        if self.shares[index as usize].is_empty() {
            let first = self.pieces.len();
            self.add(&bodies.details[index as usize].collider, bodies.states[index as usize].pose.rotation);
            self.shares[index as usize] = first..self.pieces.len();
            self.bodies.push(index);
        }
        self.shares[index as usize].clone()
    }

    fn add(&mut self, collider: &Collider, rotation: Rot) {
        let first = self.vertices.len();
        self.vertices.extend(collider.vertices.iter().map(|vertex| Vertex {
            point: rotation.apply(vertex.point),
            normal: rotation.apply(vertex.normal),
            bulge: [rotation.apply(vertex.bulge[0]), rotation.apply(vertex.bulge[1])],
            is_seam: vertex.is_seam,
        }));
        for piece in collider.pieces.iter() {
            let vertices = first + piece.vertices.start..first + piece.vertices.end;
            let bounds = Aabb::around(self.vertices[vertices.clone()].iter().map(|vertex| vertex.point));
            self.pieces.push(Piece { number: piece.number, vertices, bounds });
        }
    }

    #[inline]
    pub fn corners(&self, piece: &Piece) -> &[Vertex] {
        &self.vertices[piece.vertices.clone()]
    }
}
