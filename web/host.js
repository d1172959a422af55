// Storage, downloads and the other small things that the game asks of the browser.
// src/platform/web/page.rs declares the same functions.

export const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
export const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

/** @param {string} cause */
export function showFailure(cause) {
  console.error(cause);
  message.textContent = `Sandcastle has stopped. Reload the page to try again. (${cause})`;
  progress.hidden = true;
  cover.hidden = false;
}

/** @type {() => string[]} */
export const itemKeys = () => Object.keys(localStorage);

/** @type {(key: string) => string | null} */
export const readItem = (key) => localStorage.getItem(key);

/** @type {(key: string, text: string) => void} */
export const writeItem = (key, text) => localStorage.setItem(key, text);

/** @type {(key: string) => void} */
export const removeItem = (key) => localStorage.removeItem(key);

// The history's state outlasts a reload and an evicted tab, and is not handed on to a link that is followed.
/** @type {() => string[]} */
export const bookmarks = () => history.state?.bookmarks ?? [];

/** @type {(bookmarks: string[]) => void} */
export const setBookmarks = (bookmarks) => history.replaceState({ bookmarks }, "");

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const filePicker = /** @type {HTMLInputElement} */ (document.getElementById("file"));

// The game asks a frame after the click, when WebKit no longer heeds `click()`.
/** @type {() => void} */
export function pickFile() {
  try {
    filePicker.showPicker();
  } catch {
    // An older browser lacks it, and a page in another site's frame may not use it.
    filePicker.click();
  }
}

/** @type {() => boolean} */
export const takesDrops = () => matchMedia("(any-pointer: fine)").matches;

/** @type {() => boolean} */
export const canFillScreen = () => Boolean(document.fullscreenEnabled);

/** @type {() => boolean} */
export const fillsScreen = () => Boolean(document.fullscreenElement);

// The whole page does, since all that is outside such an element is deaf, and the field for typing is outside the canvas.
/** @type {(fills: boolean) => void} */
export function fillScreen(fills) {
  if (fills === fillsScreen()) return;
  // A browser refuses unless the user has just pressed something.
  (fills ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(console.warn);
}
