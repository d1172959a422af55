//! What the scripts in `web/` do for the game.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    #[wasm_bindgen(js_name = gameCanvas)]
    pub fn canvas() -> HtmlCanvasElement;

    #[wasm_bindgen(js_name = usesWebGl)]
    pub fn uses_webgl() -> bool;

    #[wasm_bindgen(catch)]
    pub fn show(rgba: &[u8], width: u32, scale: u32, window: &[u32]) -> Result<(), JsValue>;
}

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    #[wasm_bindgen(js_name = sampleRate)]
    pub fn sample_rate() -> u32;

    #[wasm_bindgen(js_name = framesWanted)]
    pub fn frames_wanted() -> usize;

    /// Left and right by turns.
    #[wasm_bindgen(js_name = queueSamples)]
    pub fn queue_samples(samples: &[f32]);
}

#[wasm_bindgen(raw_module = "./address.js")]
extern "C" {
    pub fn site() -> String;

    #[wasm_bindgen(catch, js_name = showAddress)]
    pub fn show_address(address: &str, is_new_entry: bool) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = shareAddress)]
    pub fn share_address(address: &str);
}

#[wasm_bindgen(raw_module = "./typing.js")]
extern "C" {
    #[wasm_bindgen(js_name = followTyping)]
    pub fn follow_typing(takes_text: bool);
}

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Covers the game with a message.
    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(cause: &str);

    #[wasm_bindgen(catch, js_name = readItem)]
    pub fn read_item(key: &str) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(catch, js_name = writeItem)]
    pub fn write_item(key: &str, text: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(catch, js_name = removeItem)]
    pub fn remove_item(key: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(catch, js_name = itemKeys)]
    pub fn item_keys() -> Result<Vec<String>, JsValue>;

    #[wasm_bindgen(catch)]
    pub fn bookmarks() -> Result<Vec<String>, JsValue>;

    #[wasm_bindgen(catch, js_name = setBookmarks)]
    pub fn set_bookmarks(names: Vec<String>) -> Result<(), JsValue>;

    pub fn download(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();

    #[wasm_bindgen(js_name = takesDrops)]
    pub fn takes_drops() -> bool;

    #[wasm_bindgen(js_name = canFillScreen)]
    pub fn can_fill_screen() -> bool;

    #[wasm_bindgen(js_name = fillScreen)]
    pub fn fill_screen(fills: bool);

    #[wasm_bindgen(js_name = fillsScreen)]
    pub fn fills_screen() -> bool;
}
