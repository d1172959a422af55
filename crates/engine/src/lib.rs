//! A 2D engine in which every pixel is matter.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Links to pages in `docs`, so that the packed crate holds them too.
#[cfg(doctest)]
#[doc = include_str!("../guide.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../manual/characters.md")]
struct CharactersPage;

#[cfg(doctest)]
#[doc = include_str!("../manual/drawing.md")]
struct Drawing;

#[cfg(doctest)]
#[doc = include_str!("../manual/events.md")]
struct EventsPage;

#[cfg(doctest)]
#[doc = include_str!("../manual/machines.md")]
struct MachinesPage;

#[cfg(doctest)]
#[doc = include_str!("../manual/queries.md")]
struct QueriesPage;

mod base;
mod document;
mod draw;
mod grid;
mod materials;
mod physics;
mod picture;
mod save;
mod scene;
mod shape;
mod sim;
mod world;

pub use base::area::Area;
pub use base::cell::{Kind, Material};
pub use base::error::Error;
pub use base::math::{STEPS_PER_SECOND, Vec2};
pub use base::settings::{Edges, Settings, Simd};
pub use base::sharing::Revision;
pub use document::{Document, decode_text};
pub use draw::{DebugLayers, DrawLayers, Pixel, View};
pub use materials::{GameTable, Materials, Properties};
pub use physics::{
    BodyId, Joint, JointId, JointKind, JointLimits, JointMotor, JointSpring, JointState, Layers, Motion,
};
pub use picture::Picture;
#[doc(hidden)]
pub use picture::is_truncated_jpeg;
pub use save::{Checkpoint, Save};
pub use scene::Scene;
pub use sim::{Dug, Event, Hills, Phase};
pub use world::{
    Action, Body, BodyRef, Character, CharacterHit, CharacterMove, Contact, LedgerRow, QueryFilter, RayHit, ShapeHit,
    Timing, World,
};
