//! The settings of the tool in hand, in the tray.

use sandcastle_engine::{Kind, Properties};

use super::motor_settings;
use super::widgets::shortened;
use crate::sandbox::config::Config;
use crate::sandbox::rules::{Bench, Fastening, Kit, Outline, Piece, Tool};
use crate::sandbox::source::title;
use crate::shell::app::Context;
use crate::shell::ui::{Button, Colour, Rect, Ui, palette};
use crate::siege::kit::{Role, Side};

const OUTLINES: [(Outline, &str); 4] =
    [(Outline::Free, "Freehand"), (Outline::Box, "Box"), (Outline::Ball, "Ball"), (Outline::Beam, "Beam")];
const FASTENINGS: [(Fastening, &str); 11] = [
    (Fastening::Hinge, "Hinge"),
    (Fastening::Motor, "Motor"),
    (Fastening::Sprung, "Suspension"),
    (Fastening::Weld, "Weld"),
    (Fastening::Slider, "Slider"),
    (Fastening::Rope, "Rope"),
    (Fastening::Rod, "Rod"),
    (Fastening::Spring, "Spring"),
    (Fastening::Winch, "Winch"),
    (Fastening::Ram, "Ram"),
    (Fastening::Cut, "Cut"),
];
const PIECES: [(Option<Piece>, &str); 7] = [
    (Some(Piece::Figure(Role::Spearman)), "Spearman"),
    (Some(Piece::Figure(Role::Sapper)), "Sapper"),
    (Some(Piece::Guard), "Guard"),
    (Some(Piece::Figure(Role::King)), "King"),
    (Some(Piece::Catapult), "Catapult"),
    (Some(Piece::Banner), "Banner"),
    (None, "Remove"),
];

/// What a button asks of the screen.
pub enum Request {
    Menu,
    Materials,
    Level,
    Trial,
}

/// Also returns the places that it left empty.
pub fn show<'a>(mut places: &'a [Rect], bench: &mut Bench, cx: &mut Context) -> (&'a [Rect], Option<Request>) {
    if let Some(spare) = motor_settings::show(places, bench, cx) {
        return (spare, None);
    }
    let (kit, ui, mut request) = (&mut bench.kit, &mut cx.ui, None);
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
            let fires = bench.model().fires_at_will;
            let button = Button::new(places[2], "Open fire").hint("Catapults shoot at the nearest foe");
            if ui.press(button.selected(fires)) {
                bench.set_fires_at_will(!fires);
            }
            if ui.press(Button::new(places[3], "Level…").hint("Its name, shots, stars and time")) {
                request = Some(Request::Level);
            }
            if ui.press(Button::new(places[4], "Play level").primary()) {
                request = Some(Request::Trial);
            }
            places = &places[5..];
        }
        _ => {}
    }
    if bench.kit.tool.has_material() {
        return (&[], material_buttons(places, bench, cx).then_some(Request::Materials));
    }
    (places, request)
}

/// The usual materials, and last a button for all the rest, which shows the choice if that is one of them.
/// Returns whether that was pressed.
fn material_buttons(places: &[Rect], bench: &mut Bench, cx: &mut Context) -> bool {
    let Some((&last, places)) = places.split_last() else { return false };
    let (config, materials) = (Config::load(&cx.assets), bench.model().world.materials().clone());
    let names = match bench.kit.tool {
        Tool::Throw => &config.shots,
        Tool::Shape => &config.solids,
        _ => &config.paints,
    };
    let find = |name: &str| materials.find(name).ok().map(|material| materials.get(material));
    let tool = bench.kit.tool;
    let usual = names.iter().filter_map(|name| find(name)).filter(|material| suits(tool, material));
    let usual: Vec<&Properties> = usual.take(places.len()).collect();
    for (&place, material) in places.iter().zip(&usual) {
        material_button(place, material, &mut bench.kit, &mut cx.ui);
    }
    let more = match find(bench.kit.material()).filter(|chosen| !usual.contains(chosen)) {
        Some(chosen) => Button::new(last, "More…").swatch(swatch(chosen)).hint(&title(&chosen.name)).selected(true),
        None => Button::new(last, "More…").primary(),
    };
    cx.ui.press(more)
}

/// Returns whether it was pressed.
pub fn material_button(place: Rect, material: &Properties, kit: &mut Kit, ui: &mut Ui) -> bool {
    let name = title(&material.name);
    let label = shortened(&name, place.w - 16);
    let button = Button::new(place, &label).swatch(swatch(material)).selected(kit.material() == material.name);
    let is_pressed = ui.press(if label == name { button } else { button.hint(&name) });
    if is_pressed {
        kit.set_material(&material.name);
    }
    is_pressed
}

/// A body must be solid, and one of bedrock could never be got rid of.
pub fn suits(tool: Tool, material: &Properties) -> bool {
    match tool {
        Tool::Paint => true,
        Tool::Shape => material.kind == Kind::Solid && !material.permanent,
        _ => !material.permanent,
    }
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
