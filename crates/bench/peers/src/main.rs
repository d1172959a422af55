//! Reads a trial on standard input, runs it in the engine that the argument names, and writes the outcome.

mod box2d;
mod protocol;
mod rapier;
mod terrain;

use std::error::Error;
use std::io;

use protocol::{PIXELS_PER_METRE, Piece, Point, Shape, Trial};

/// In newton metres.
const MOTOR_TORQUE: f32 = 1e8;

fn main() -> Result<(), Box<dyn Error>> {
    let read = || serde_json::from_reader::<_, Trial>(io::stdin().lock());
    let outcome = match std::env::args().nth(1).as_deref() {
        Some("rapier") => {
            let trial = read()?;
            // From inside its pool, Rapier never waits for a sleeping thread to take the step over.
            let pool = rapier2d::rayon::ThreadPoolBuilder::new().num_threads(trial.threads).build()?;
            pool.install(|| trial.run(&mut rapier::Rapier::new(&trial)))
        }
        Some("box2d") => {
            let trial = read()?;
            trial.run(&mut box2d::Box2d::new(&trial))
        }
        Some("box2d-version") => {
            print!("{}", box2d::version());
            return Ok(());
        }
        _ => return Err("name an engine: rapier or box2d".into()),
    };
    Ok(serde_json::to_writer(io::stdout().lock(), &outcome)?)
}

/// A point in metres, from an origin in pixels.
fn metres(point: Point, origin: Point) -> Point {
    [0, 1].map(|axis| (point[axis] - origin[axis]) / PIXELS_PER_METRE)
}

/// The mean of a body's corners, which is its frame's origin.
fn middle(piece: &Piece) -> Point {
    let points = piece.shapes.iter().flat_map(|shape| match shape {
        Shape::Polygon(corners) => corners.as_slice(),
        Shape::Disc { centre, .. } => std::slice::from_ref(centre),
    });
    [0, 1].map(|axis| points.clone().map(|point| point[axis]).sum::<f32>() / points.clone().count() as f32)
}

/// The four walls round a trial, as one fixed body.
fn walls(trial: &Trial) -> Piece {
    const THICK: i32 = 40;
    let [width, height] = trial.size.map(|side| side as i32);
    let across = [-THICK, height].map(|y| Shape::rect(-THICK, y, width + 2 * THICK, THICK));
    let upright = [-THICK, width].map(|x| Shape::rect(x, 0, THICK, height));
    Piece { is_fixed: true, ..Piece::new([across, upright].concat()) }
}
