//! The files that the prompt opens and makes.

use super::terminal::Terminal;
use crate::recording::RecordingError;
use crate::sandfall::effect::{Fall, PixelMap};
use crate::sandfall::font::Font;
use crate::sandfall::source::{Recipe, Source, screen, thinned};
use crate::sandfall::{HEIGHT, WIDTH, cpc, export};
use crate::shell::app::{Context, DroppedFile, Link};

/// The window waits while a GIF is made, so it records no more than this.
const MOST_GIF_FRAMES: u64 = 3000;
const SCREEN_NAME: &str = "sandfall-screen.png";

#[derive(Clone, Copy)]
pub enum Format {
    Gif,
    Png,
    Disc,
    Snapshot,
}

/// A screen to start from.
pub struct Opening {
    pub source: Source,
    pub recipe: Recipe,
    /// What would open it again.
    pub link: Link,
}

impl Opening {
    pub fn of_link(link: &Link) -> Result<Self, String> {
        let recipe = Recipe::default();
        let (source, link) = match (&link.file, &link.text) {
            (Some(file), _) => return Ok(Self { link: link.clone(), ..Self::of_file(file, recipe)? }),
            (None, Some(text)) => return Ok(Self::of_text(text, recipe)),
            (None, None) => (recipe.boot_screen(), Link::to("fall")),
        };
        Ok(Self { source, recipe, link })
    }

    pub fn of_text(text: &str, recipe: Recipe) -> Self {
        Self { source: recipe.text(text), recipe, link: Link { text: Some(text.to_owned()), ..Link::to("fall") } }
    }

    /// A picture, a text map, a shared screen, or a ROM for its font.
    pub fn of_file(file: &DroppedFile, recipe: Recipe) -> Result<Self, String> {
        let in_file = |cause: String| format!("{}: {cause}", file.name);
        if file.name.to_lowercase().ends_with(".rom") {
            let recipe = Recipe { font: Font::from_rom(&file.bytes).map_err(in_file)?, ..recipe };
            return Ok(Self { source: recipe.boot_screen(), recipe, link: Link::to("fall") });
        }
        let fitted = || Recipe { fit: true, ..recipe.clone() }.file(&file.name, &file.bytes);
        let source = recipe.file(&file.name, &file.bytes).ok().filter(|it| fits(&it.map)).map_or_else(fitted, Ok)?;
        // The file may be a large photograph, and the screen that it makes is always small.
        let bytes = screen::write(&source.map, source.free_row).map_err(|error| in_file(error.to_string()))?;
        Ok(Self { source, recipe, link: Link::holding("fall", SCREEN_NAME, &bytes) })
    }
}

/// Hands the user a file, and returns whether that worked.
pub fn offer(format: Format, terminal: &Terminal, cx: &mut Context) -> bool {
    let (name, bytes) = match format {
        Format::Gif => ("sandfall.gif", gif(&terminal.next_start()).map_err(|cause| cause.to_string())),
        Format::Png => ("sandfall.png", export::png_of(&terminal.picture()).map_err(|cause| cause.to_string())),
        Format::Disc => ("sand.dsk", cpc::disc(&for_cpc(terminal, cx)).map_err(|cause| cause.to_string())),
        Format::Snapshot => ("sand.sna", cpc::snapshot(&for_cpc(terminal, cx)).map_err(|cause| cause.to_string())),
    };
    bytes.map_err(|cause| cx.toast(format!("Cannot make {name}: {cause}"))).is_ok_and(|it| cx.offer_file(name, &it))
}

/// The link starts from where a GIF would.
pub fn share(terminal: &Terminal, cx: &mut Context) {
    match screen::write(&terminal.next_start(), terminal.next_row()) {
        Ok(bytes) => _ = cx.share("fall", SCREEN_NAME, &bytes),
        Err(cause) => cx.toast(format!("Cannot make {SCREEN_NAME}: {cause}")),
    }
}

fn fits(map: &PixelMap) -> bool {
    map.width() <= WIDTH && map.height() <= HEIGHT
}

fn gif(start: &PixelMap) -> Result<Vec<u8>, RecordingError> {
    let mut trial = Fall::scan(start);
    while trial.frames() < MOST_GIF_FRAMES && trial.step() {}
    export::gif(start, trial.frames(), |_| ())
}

/// A window has no flags, so it thins by itself, and says so.
fn for_cpc(terminal: &Terminal, cx: &mut Context) -> PixelMap {
    let start = terminal.next_start();
    let one_in = if fits(&start) { cpc::thinning_needed(&start) } else { 1 };
    if one_in > 1 {
        cx.toast(format!("The CPC has room for {} grains, so 1 in {one_in} is kept.", cpc::MOST_GRAINS));
    }
    thinned(&start, one_in)
}
