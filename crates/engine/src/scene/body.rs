//! `[[body]]`, whose keys a `spawn` action has too.

use serde::Deserialize;

use super::art;
use super::figure::{self, blame};
use super::reader::{Reader, cells_in};
use crate::base::math::Rect;
use crate::document::Table;
use crate::picture::Art;
use crate::{Area, Body, BodyId, Edges, Error, GameTable, Kind, Layers, Material, Motion, Properties, Vec2, World};

pub(super) const KEYS: &[&str] = &[
    "name",
    "material",
    "parts",
    "art",
    "colours",
    "angle",
    "velocity",
    "spin",
    "fixed",
    "kinematic",
    "narrow",
    "lock_rotation",
    "undiggable",
    "sensor",
    "contact_events",
    "gravity_scale",
    "linear_damping",
    "angular_damping",
    "density",
    "friction",
    "restitution",
    "surface_speed",
    "layers",
    "tag",
    "game",
    "repeat",
    "spacing",
];

/// Pixels. A `position` beyond this is refused when the body is put there, and must overflow nothing before then.
const FAR_OUTSIDE: f32 = 1e9;

/// One body of the scene's start.
#[derive(Clone)]
pub(super) struct Placed {
    pub name: Option<String>,
    pub body: Body,
    /// Where its centre of mass is moved to.
    pub position: Option<Vec2>,
    /// Which `[[body]]` it comes from.
    pub table: usize,
}

#[derive(Deserialize)]
struct LayerKeys {
    member: Option<u32>,
    mask: Option<u32>,
}

pub(super) fn read_all(tables: &[Table<'_>], reader: &mut Reader<'_>) -> Result<Vec<Placed>, Error> {
    let mut placed = Vec::new();
    for (index, &table) in tables.iter().enumerate() {
        table.allow(&[KEYS, figure::KEYS, &["position"]])?;
        let name: Option<String> = table.get("name")?;
        let position = table.get::<[f32; 2]>("position")?.map(Vec2::from);
        if position.is_some() && table.has("repeat") {
            return Err(table.error("position", "\"position\" would put every copy of \"repeat\" in one place"));
        }
        let copies = read(table, position, reader)?.into_iter();
        placed.extend(copies.map(|body| Placed { name: name.clone(), body, position, table: index }));
    }
    Ok(placed)
}

/// The ids are in the order of `bodies`.
pub(super) fn spawn_all(bodies: &[Placed], tables: &[Table<'_>], world: &mut World) -> Result<Vec<BodyId>, Error> {
    let mut spawn = |placed: &Placed| world.place(&placed.body, placed.position);
    bodies.iter().map(|placed| spawn(placed).map_err(|error| blame(tables[placed.table], error))).collect()
}

/// The body that a table describes, once for each copy.
pub(super) fn read(table: Table<'_>, position: Option<Vec2>, reader: &mut Reader<'_>) -> Result<Vec<Body>, Error> {
    let parts = read_parts(table, reader)?;
    let key = figure::key_in(table).unwrap_or("parts");
    let Some(((first, material), others)) = parts.split_first() else {
        return Err(table.error(key, format!("{key}: the body has no pixels")));
    };
    let game = GameTable::within(table)?;
    let art = art::read(table, &parts, reader)?;
    let copy = |offset: [i32; 2]| {
        let body = Body::new(figure::moved(first, offset), *material);
        let body = others.iter().fold(body, |body, (area, material)| body.with(figure::moved(area, offset), *material));
        let mut body = with_properties(body, table)?.game(game.clone());
        if let Some(Art { at: [x, y], picture }) = &art {
            body = body.paint(x.saturating_add(offset[0]), y.saturating_add(offset[1]), picture);
        }
        body.check(reader.materials).map_err(|error| blame(table, error))?;
        Ok(body)
    };
    // The engine's own limits on one body give the better message, so they go first.
    let bounds = box_of(&copy([0, 0])?, None);

    let [across, down]: [u16; 2] = table.get("repeat")?.unwrap_or([1, 1]);
    let copies = u64::from(across) * u64::from(down);
    if copies == 0 {
        return Err(table.error("repeat", "\"repeat\" must be at least 1 each way"));
    }
    let culprit = if copies > 1 { "repeat" } else { key };
    reader.bodies.charge(copies * parts.len() as u64, table, culprit)?;
    reader.body_pixels.charge(copies.saturating_mul(cells_in(bounds)), table, culprit)?;

    let spacing = match (table.has("spacing"), table.has("repeat")) {
        (true, false) => return Err(table.error("spacing", "\"spacing\" needs \"repeat\"")),
        (true, true) => table.need::<[i16; 2]>("spacing")?,
        (false, _) => [bounds.width() as i16, bounds.height() as i16],
    };
    let place =
        |column: u16, row: u16| [i32::from(column) * i32::from(spacing[0]), i32::from(row) * i32::from(spacing[1])];
    let places = (0..down).flat_map(|row| (0..across).map(move |column| place(column, row)));
    let bodies = places.map(copy).collect::<Result<Vec<_>, _>>()?;
    if let Some(index) = bodies.iter().position(|body| is_shut_out(body, position, reader)) {
        let (key, which) = match (index, position) {
            (0, None) => (key, "the body"),
            (0, Some(_)) => ("position", "the body"),
            _ => ("repeat", "a copy"),
        };
        let (width, height) = (reader.world.width(), reader.world.height());
        reader.warn(table, key, format!("{key}: {which} is outside the world of {width}×{height}"));
    }
    Ok(bodies)
}

/// The box around a body before it is turned. With a `position` it is only about right.
pub(super) fn box_of(body: &Body, position: Option<Vec2>) -> Rect {
    let solids = body.parts.iter().filter(|(_, material)| *material != Material::AIR);
    let bounds = solids.fold(Rect::EMPTY, |bounds, (area, _)| bounds.union(area.bounds()));
    position.map_or(bounds, |middle| {
        let [x, y] = [middle.x, middle.y].map(|part| part.clamp(-FAR_OUTSIDE, FAR_OUTSIDE) as i32);
        Rect::new(x - bounds.width() / 2, y - bounds.height() / 2, bounds.width(), bounds.height())
    })
}

/// Whether a wall lies between a body and the world. A kinematic one passes through walls.
fn is_shut_out(body: &Body, position: Option<Vec2>, reader: &Reader<'_>) -> bool {
    let (bounds, world) = (box_of(body, position), reader.world);
    let is_above = bounds.bottom <= 0 && reader.edges == Edges::Closed;
    let is_beyond = bounds.right <= 0 || bounds.left >= world.right || bounds.top >= world.bottom;
    reader.edges != Edges::Open && body.motion != Motion::Kinematic && (is_above || is_beyond)
}

/// The body's own area, if it has one, and then its `parts`, which lie over it.
fn read_parts(table: Table<'_>, reader: &mut Reader<'_>) -> Result<Vec<(Area, Material)>, Error> {
    let mut sources = table.tables("parts")?;
    sources.iter().try_for_each(|part| part.allow(&[&["material"], figure::KEYS]))?;
    if sources.is_empty() || figure::key_in(table).is_some() {
        sources.insert(0, table);
    }
    let default = reader.material(table)?;
    let mut parts = Vec::new();
    for source in sources {
        parts.extend(figure::read(source, reader.material(source)?.or(default), suits_a_body, reader)?);
    }
    Ok(parts)
}

pub(super) fn suits_a_body(material: &Properties) -> bool {
    material.kind == Kind::Solid && !material.permanent
}

fn with_properties(mut body: Body, table: Table<'_>) -> Result<Body, Error> {
    type Setter = fn(Body, f32) -> Body;
    let numbers: [(&str, Setter); 7] = [
        ("angle", Body::angle),
        ("spin", Body::spin),
        ("density", Body::density),
        ("friction", Body::friction),
        ("restitution", Body::restitution),
        ("surface_speed", Body::surface_speed),
        ("gravity_scale", Body::gravity_scale),
    ];
    for (key, set) in numbers {
        if let Some(value) = table.get(key)? {
            body = set(body, value);
        }
    }
    if let Some(name) = table.get::<String>("name")? {
        body = body.name(&name);
    }
    if let Some([x, y]) = table.get::<[f32; 2]>("velocity")? {
        body = body.velocity(x, y);
    }
    if let Some(LayerKeys { member, mask }) = table.get("layers")? {
        let all = Layers::default();
        body = body.layers(Layers { member: member.unwrap_or(all.member), mask: mask.unwrap_or(all.mask) });
    }
    type Switch = fn(Body) -> Body;
    let switches: [(&str, Switch); 5] = [
        ("narrow", Body::narrow),
        ("lock_rotation", Body::lock_rotation),
        ("undiggable", Body::undiggable),
        ("sensor", Body::sensor),
        ("contact_events", Body::contact_events),
    ];
    for (key, set) in switches {
        if table.get(key)?.unwrap_or(false) {
            body = set(body);
        }
    }
    body = body.damping(table.get("linear_damping")?.unwrap_or(0.0), table.get("angular_damping")?.unwrap_or(0.0));
    let motion = match (table.get("fixed")?.unwrap_or(false), table.get("kinematic")?.unwrap_or(false)) {
        (true, true) => return Err(table.error("kinematic", "a body is fixed or kinematic, not both")),
        (true, false) => Motion::Fixed,
        (false, true) => Motion::Kinematic,
        (false, false) => Motion::Dynamic,
    };
    Ok(body.motion(motion).tag(table.get("tag")?.unwrap_or(0)))
}
