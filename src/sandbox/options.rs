//! The settings of the tool in hand, in the tray.

use sandcastle_engine::{Kind, Properties};

use super::Sandbox;
use super::config::Config;
use super::dialogs::Dialog;
use super::rules::{Fastening, Outline, Piece, Tool};
use super::source::title;
use crate::shell::app::Context;
use crate::shell::ui::{Button, Colour, Rect, Text, Ui, palette};
use crate::siege::rules::{Role, Side};

const OUTLINES: [(Outline, &str); 4] =
    [(Outline::Free, "Freehand"), (Outline::Box, "Box"), (Outline::Ball, "Ball"), (Outline::Beam, "Beam")];
const FASTENINGS: [(Fastening, &str); 6] = [
    (Fastening::Hinge, "Hinge"),
    (Fastening::Motor, "Motor"),
    (Fastening::Weld, "Weld"),
    (Fastening::Rope, "Rope"),
    (Fastening::Rod, "Rod"),
    (Fastening::Cut, "Cut"),
];
const PIECES: [(Piece, &str); 5] = [
    (Piece::Figure(Role::Spearman), "Spearman"),
    (Piece::Figure(Role::Sapper), "Sapper"),
    (Piece::Figure(Role::King), "King"),
    (Piece::Catapult, "Catapult"),
    (Piece::Banner, "Banner"),
];

impl Sandbox {
    /// Returns the places that it left empty.
    pub(super) fn show_options<'a>(&mut self, mut places: &'a [Rect], cx: &mut Context) -> &'a [Rect] {
        let (kit, ui) = (&mut self.bench.kit, &mut cx.ui);
        if let Some(range) = kit.tool.radii() {
            // Small sizes get most of the slider, since a pixel matters more there.
            let (least, span) = (*range.start(), range.end() - range.start());
            let mut share = ((kit.radius() - least) / span).sqrt();
            if ui.slider(Rect { w: 2 * places[0].w, ..places[0] }, "Size", &mut share) {
                let radius = least + share * share * span;
                kit.set_radius(radius);
            }
            places = &places[2..];
        }
        match kit.tool {
            Tool::Shape => choose(&mut places, &OUTLINES, &mut kit.outline, ui),
            Tool::Joint => choose(&mut places, &FASTENINGS, &mut kit.fastening, ui),
            Tool::Piece => {
                choose(&mut places, &PIECES, &mut kit.piece, ui);
                for (side, colour) in [(Side::Blue, palette::BLUE), (Side::Red, palette::RED)] {
                    let button = Button::new(places[side.index()], &title(side.name())).swatch(colour);
                    if ui.press(button.selected(kit.side == side)) {
                        kit.side = side;
                    }
                }
                let fires = self.bench.model().fires_at_will;
                let button = Button::new(places[2], "Open fire").hint("Catapults shoot at the nearest foe");
                if ui.press(button.primary().selected(fires)) {
                    self.bench.set_fires_at_will(!fires);
                }
                places = &places[3..];
            }
            _ => {}
        }
        if self.bench.kit.tool.has_material() {
            self.material_buttons(places, cx);
            return &[];
        }
        places
    }

    /// The usual materials, and last a button for all the rest, which shows the choice if that is one of them.
    fn material_buttons(&mut self, places: &[Rect], cx: &mut Context) {
        let Some((&last, places)) = places.split_last() else { return };
        let (config, materials) = (Config::load(&cx.assets), self.bench.model().world.materials().clone());
        let names = match self.bench.kit.tool {
            Tool::Throw => &config.shots,
            Tool::Shape => &config.solids,
            _ => &config.paints,
        };
        let find = |name: &str| materials.find(name).ok().map(|material| materials.get(material));
        let tool = self.bench.kit.tool;
        let usual = names.iter().filter_map(|name| find(name)).filter(|material| suits(tool, material));
        let usual: Vec<&Properties> = usual.take(places.len()).collect();
        for (&place, material) in places.iter().zip(&usual) {
            self.material_button(place, material, &mut cx.ui);
        }
        let more = match find(self.bench.kit.material()).filter(|chosen| !usual.contains(chosen)) {
            Some(chosen) => Button::new(last, "More…").swatch(swatch(chosen)).hint(&title(&chosen.name)).selected(true),
            None => Button::new(last, "More…").primary(),
        };
        if cx.ui.press(more) {
            self.dialog = Some(Dialog::Materials { page: 0 });
        }
    }

    /// Returns whether it was pressed.
    pub(super) fn material_button(&mut self, place: Rect, material: &Properties, ui: &mut Ui) -> bool {
        let (name, kit) = (title(&material.name), &mut self.bench.kit);
        let label = shortened(&name, place.w - 16);
        let button = Button::new(place, &label).swatch(swatch(material)).selected(kit.material() == material.name);
        let is_pressed = ui.press(if label == name { button } else { button.hint(&name) });
        if is_pressed {
            kit.set_material(&material.name);
        }
        is_pressed
    }
}

/// A body must be solid, and one of bedrock could never be got rid of.
pub fn suits(tool: Tool, material: &Properties) -> bool {
    match tool {
        Tool::Paint => true,
        Tool::Shape => material.kind == Kind::Solid && !material.permanent,
        _ => !material.permanent,
    }
}

/// Cut to fit on one line of this many pixels.
pub fn shortened(text: &str, width: i32) -> String {
    let fits = |text: &String| Text::new(palette::WHITE).measure(text).0 <= width;
    let cuts = text
        .char_indices()
        .take(200)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .map(|(end, _)| format!("{}…", &text[..end]));
    std::iter::once(text.to_owned()).chain(cuts).find(fits).unwrap_or_default()
}

/// The shade that most of a material has, as it looks against the sky.
fn swatch(material: &Properties) -> Colour {
    let [red, green, blue, alpha] = material.colours[material.colours.len() / 2];
    palette::mix(palette::MIST, [red, green, blue, u8::MAX], f32::from(alpha) / 255.0)
}

fn choose<T: Copy + PartialEq>(places: &mut &[Rect], choices: &[(T, &str)], chosen: &mut T, ui: &mut Ui) {
    for (&place, &(choice, label)) in places.iter().zip(choices) {
        if ui.press(Button::new(place, label).selected(choice == *chosen)) {
            *chosen = choice;
        }
    }
    *places = &places[choices.len()..];
}
