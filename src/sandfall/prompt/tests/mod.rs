mod drawing;
mod keeping;
mod sharing;
mod typing;

use sandcastle_engine::Vec2;
use serde_json::{Value, json};

use crate::shell::app::{App, Event, Link};
use crate::shell::storage::MemoryStore;

fn visit(store: &MemoryStore, text: Option<&str>) -> App {
    App::following(store, &Link { mode: "fall".to_owned(), text: text.map(str::to_owned), ..Link::default() })
}

fn type_text(app: &mut App, text: &str) {
    app.event(Event::Text(text.to_owned()));
    app.step();
}

fn typed(app: &App) -> Value {
    app.status()["typed"].take()
}

/// The words that are yet to drop, the ledges and the grains.
fn contents(app: &App) -> Value {
    let status = app.status();
    json!([status["typed"], status["fixed"], status["moving"].as_u64().unwrap() + status["resting"].as_u64().unwrap()])
}

fn png(app: &mut App) -> image::RgbImage {
    app.click_each(&["File", "PNG", "Back"]);
    image::load_from_memory(&app.cx.last_offered).unwrap().into_rgb8()
}

/// Where a cell of a screen of the CPC's size is on the canvas.
fn place(app: &App, x: u16, y: u16) -> Vec2 {
    let [left, top, width, _]: [f32; 4] = serde_json::from_value(app.status()["field"].take()).unwrap();
    Vec2::new(left, top) + Vec2::new(f32::from(x) + 0.5, f32::from(y) + 0.5) * (width / 320.0)
}

/// A black square on nothing.
fn dark_picture() -> Vec<u8> {
    let inside = |x: u32, y: u32| (140..180).contains(&x) && (20..60).contains(&y);
    let picture =
        image::RgbaImage::from_fn(320, 200, |x, y| image::Rgba([0, 0, 0, if inside(x, y) { 255 } else { 0 }]));
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}
