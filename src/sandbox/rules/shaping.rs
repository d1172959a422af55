//! A drawn shape as a body. Where a ball and another body overlap, the ball is a wheel: both stay whole, on an axle.

use std::collections::BTreeSet;

use sandcastle_engine::{Area, BodyId, Motion, Vec2, World};

use super::axle::Axle;
use super::machine::{Machine, radius_of};
use super::model::is_solid;
use super::{Model, Sketch};

/// A ball that is in another body by less than this many pixels was meant to lie against it.
const GRAZE: f32 = 1.5;

pub fn draw(model: &mut Model, sketch: &Sketch, material: &str) -> Result<(), String> {
    sketch.check_size()?;
    let axles = match sketch.as_ball() {
        Some((centre, radius)) => draw_ball(model, centre, radius, material)?,
        None => draw_over_wheels(model, sketch, material)?,
    };
    // At once, or a running world would push the two apart before they could be joined.
    axles.into_iter().try_for_each(|axle| axle.fit(&mut model.world)).map_err(|error| error.to_string())
}

fn draw_ball(model: &mut Model, centre: Vec2, radius: f32, material: &str) -> Result<Vec<Axle>, String> {
    let (balls, carriers): (Vec<_>, Vec<_>) =
        cutting_into(&model.world, centre, radius).into_iter().partition(|&id| is_ball(&model.world, id));
    // Two balls in each other would fly apart, or jam if they were wheels. One that is not whole would not roll.
    if !balls.is_empty() {
        return Err("Another ball is in the way".to_owned());
    }
    let load = Machine::of(&model.world, with_riders(&model.world, &carriers));
    let rise = Vec2::new(0.0, -rise_out_of_ground(model, centre, radius).filter(|_| !load.is_anchored).unwrap_or(0.0));
    if rise.y < 0.0 {
        load.shift(&mut model.world, rise).map_err(|error| error.to_string())?;
    }
    let velocity = carriers.first().and_then(|&id| model.world.body(id)).map_or(Vec2::ZERO, |body| body.velocity());
    let ball = model.add_body(&Sketch::Stroke(vec![centre + rise], radius), material, velocity, |_| true)?;
    Ok(Vec::from_iter((!carriers.is_empty()).then_some(Axle { ball, carriers })))
}

fn draw_over_wheels(model: &mut Model, sketch: &Sketch, material: &str) -> Result<Vec<Axle>, String> {
    let (world, (min, max)) = (&model.world, sketch.bounds());
    let near = world.bodies_in(&Area::rect(min.x, min.y, max.x - min.x + 1.0, max.y - min.y + 1.0));
    let measure = |id: BodyId| {
        let body = world.body(id).filter(|body| body.motion() == Motion::Dynamic)?;
        Some((id, body.position(), radius_of(world, body)?))
    };
    let balls: Vec<_> = near.into_iter().filter_map(measure).collect();
    let chassis = model.add_body(sketch, material, Vec2::ZERO, |id| balls.iter().any(|ball| ball.0 == id))?;
    let is_wheel = |&(_, centre, radius): &(_, _, _)| cutting_into(&model.world, centre, radius).contains(&chassis);
    Ok(balls.into_iter().filter(is_wheel).map(|(ball, ..)| Axle { ball, carriers: vec![chassis] }).collect())
}

fn cutting_into(world: &World, centre: Vec2, radius: f32) -> Vec<BodyId> {
    world.bodies_in(&Area::disc(centre.x, centre.y, (radius - GRAZE).max(1.0)))
}

fn is_ball(world: &World, id: BodyId) -> bool {
    world.body(id).is_some_and(|body| radius_of(world, body).is_some())
}

/// These bodies, and those that lie on them.
fn with_riders(world: &World, bodies: &[BodyId]) -> BTreeSet<BodyId> {
    let (mut found, mut ahead) = (BTreeSet::new(), bodies.to_vec());
    while let Some(id) = ahead.pop() {
        if let Some(body) = world.body(id).filter(|_| found.insert(id)) {
            ahead.extend(body.contacts().iter().filter(|touch| touch.normal.y < -0.5).filter_map(|touch| touch.other));
        }
    }
    found
}

/// How far a ball must rise to lie on the ground that it is partly in. There is no answer if it is buried or in a wall.
fn rise_out_of_ground(model: &Model, centre: Vec2, radius: f32) -> Option<f32> {
    let (disc, corner) = (Area::disc(centre.x, centre.y, radius), Vec2::new(radius, radius));
    let ((left, top), (right, bottom)) = ((centre - corner).cell(), (centre + corner).cell());
    let is_ground = |x: i32, y: i32| y as f32 >= model.size().y || is_solid(model.world.cell(x, y));
    let column = |x: i32| {
        let disc = &disc;
        (top..=bottom).filter(move |&y| disc.contains(x, y))
    };
    // Toward its sides the disc is short, and the ground may begin above it.
    let depth = |x: i32| {
        let sunken = column(x).find(|&y| is_ground(x, y))?;
        let surface = (top..sunken).rev().take_while(|&y| is_ground(x, y)).last().unwrap_or(sunken);
        Some(column(x).next_back()? + 1 - surface)
    };
    let rise = (left..=right).filter_map(depth).max().unwrap_or(0);
    let is_clear = (left..=right).all(|x| column(x).all(|y| !is_ground(x, y - rise)));
    (is_clear && (rise as f32) < 2.0 * radius - 1.0).then_some(rise as f32)
}
