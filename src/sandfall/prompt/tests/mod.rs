mod keeping;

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
