//! The siege's pieces in the editor: setting one down, moving it and taking it away.

use sandcastle_engine::Vec2;

use super::{Model, Piece};
use crate::siege::kit::{Pieces, Role, Side};

/// In pixels. A shorter drag is a click, and a piece that is set down nearer than this to its like is the same one.
const SLIP: f32 = 4.0;

/// A piece that is in the world.
#[derive(Clone, Copy)]
pub struct Placed {
    pub piece: Piece,
    pub side: Side,
    feet: Vec2,
    slot: Slot,
}

#[derive(Clone, Copy)]
enum Slot {
    /// By his id, since others may fall while he is held.
    Figure(u32),
    Catapult(usize),
    Banner(usize),
}

impl Placed {
    /// The piece that a press at this point means.
    pub fn at(pieces: &Pieces, point: Vec2) -> Option<Self> {
        let miss = |each: &Self| (each.feet - Vec2::new(0.0, each.radius()) - point).length() / each.radius();
        all(pieces).filter(|each| miss(each) <= 1.2).min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    pub fn is_moved_by(from: Vec2, to: Vec2) -> bool {
        (to - from).length() >= SLIP
    }

    pub(super) fn remove(self, pieces: &mut Pieces) {
        match self.slot {
            Slot::Figure(id) => pieces.figures.retain(|figure| figure.id != id),
            Slot::Catapult(index) if index < pieces.catapults.len() => _ = pieces.catapults.remove(index),
            Slot::Banner(index) if index < pieces.banners.len() => _ = pieces.banners.remove(index),
            Slot::Catapult(_) | Slot::Banner(_) => {}
        }
    }

    /// Half of its height.
    fn radius(self) -> f32 {
        match self.slot {
            Slot::Figure(_) => 7.0,
            Slot::Catapult(_) => 11.0,
            Slot::Banner(_) => 9.0,
        }
    }
}

/// Whether a click would only hide one piece behind another, as the second of a double click does.
/// Soldiers who march may be heaped, since they soon part.
pub fn is_there_already(model: &Model, piece: Piece, side: Side, at: Vec2) -> bool {
    let (feet, marches) = (model.footing(at), matches!(piece, Piece::Figure(role) if role != Role::King));
    !marches
        && all(&model.pieces).any(|each| (each.piece, each.side) == (piece, side) && (each.feet - feet).length() < SLIP)
}

pub fn place(model: &mut Model, piece: Piece, side: Side, at: Vec2) -> Result<(), String> {
    if !model.contains(at) {
        return Err("That is outside the world".to_owned());
    }
    let feet = model.footing(at);
    match piece {
        Piece::Figure(role) => model.pieces.add_figure(role, side, feet),
        Piece::Guard => model.pieces.add_guard(side, feet),
        Piece::Catapult => model.pieces.add_catapult(side, feet),
        Piece::Banner => model.pieces.add_banner(side, feet),
    }
    Ok(())
}

fn all(pieces: &Pieces) -> impl Iterator<Item = Placed> {
    let placed = |piece, side, feet, slot| Placed { piece, side, feet, slot };
    let figures = pieces.figures.iter().map(move |each| {
        let piece = if each.orders.is_guard { Piece::Guard } else { Piece::Figure(each.role) };
        placed(piece, each.side, each.position, Slot::Figure(each.id))
    });
    let catapults = pieces.catapults.iter().enumerate();
    let banners = pieces.banners.iter().enumerate();
    figures
        .chain(
            catapults
                .map(move |(index, each)| placed(Piece::Catapult, each.side, each.position, Slot::Catapult(index))),
        )
        .chain(banners.map(move |(index, each)| placed(Piece::Banner, each.side, each.position, Slot::Banner(index))))
}
