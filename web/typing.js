// The keyboard. A canvas gets no dead keys, no input method and no phone's keyboard, so while the game takes text a
// hidden field has the focus in its place.

import { gameCanvas } from "./screen.js";

const canvas = gameCanvas();
const field = /** @type {HTMLInputElement} */ (document.getElementById("typing"));

// A phone's Backspace sends no key, and shows only in what it erases.
const PADDING = "    ";
// Enough to tell that a pasted link is too long.
const MOST_PASTED = 200_000;

let takesText = false;
let usesTouch = false;
// What the field held when the game last heard of it.
let passedOn = PADDING;

/** @type {(wanted: boolean) => void} */
export function followTyping(wanted) {
  if (wanted !== takesText) {
    takesText = wanted;
    if (wanted) {
      focusField();
      // winit would take the focus back at every press, which closes a phone's keyboard.
      canvas.removeAttribute("tabindex");
    } else {
      canvas.tabIndex = 0;
      canvas.focus();
    }
    fitAboveKeyboard();
  }
  // After a touch the focus waits for the next one, since a phone would not show its keyboard now.
  if (document.activeElement === document.body && takesText && !usesTouch) focusField();
}

// Call it while a touch is being handled, or a phone keeps its keyboard hidden.
/** @type {() => void} */
export function focusField() {
  if (document.activeElement !== field) clearField();
  field.focus({ preventScroll: true });
}

function clearField() {
  field.value = passedOn = PADDING;
  field.setSelectionRange(PADDING.length, PADDING.length);
}

// A phone lays its keyboard over the page, where it would hide the game's buttons.
function fitAboveKeyboard() {
  const isCovered = takesText && visualViewport?.scale === 1 && visualViewport.height < innerHeight - 1;
  canvas.style.maxHeight = isCovered ? `${Math.floor(visualViewport?.height ?? 0)}px` : "";
}

/** @type {(type: (erased: number, text: string) => void) => void} */
function passOnEdits(type) {
  const [old, now] = [[...passedOn], [...field.value]];
  let same = 0;
  while (same < old.length && old[same] === now[same]) same++;
  passedOn = field.value;
  type(old.length - same, now.slice(same).join(""));
}

// Reloading, the tools, zooming, the address bar, Back and pasting.
/** @type {(event: KeyboardEvent) => boolean} */
function isForBrowser({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const letter = /^[ -~]$/.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase();
  // Windows reports AltGr, which types characters, as Ctrl and Alt together.
  const isShortcut = (ctrlKey && !altKey) || metaKey;
  return (
    ["F5", "F12", "BrowserBack", "BrowserForward", "BrowserRefresh", "Paste"].includes(key) ||
    (isShortcut && [..."rlv+=-0[]"].includes(letter)) ||
    ((altKey || metaKey) && ["ArrowLeft", "ArrowRight"].includes(key)) ||
    (shiftKey && key === "Insert")
  );
}

/** @type {(event: KeyboardEvent) => boolean} */
function isForField({ key, keyCode, isComposing, ctrlKey, metaKey, altKey }) {
  const isCharacter = [...key].length === 1 && !metaKey && (!ctrlKey || altKey);
  // 229 is any key that an input method has taken.
  return isCharacter || isComposing || keyCode === 229 || ["Dead", "Process", "Unidentified"].includes(key);
}

/** @type {(event: KeyboardEvent) => void} */
function forwardToCanvas(event) {
  if (!canvas.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
}

/** @type {(type: (erased: number, text: string) => void) => void} */
export function listenToKeys(type) {
  const first = { capture: true };
  // The game takes every key that reaches it.
  addEventListener("keydown", (event) => isForBrowser(event) && event.stopPropagation(), first);
  field.addEventListener("keydown", (event) => isForField(event) || forwardToCanvas(event));
  field.addEventListener("keyup", forwardToCanvas);

  field.addEventListener("input", (event) => {
    // A phone composes whole words, which should show as they grow. A dead key's accent should not.
    const { isComposing } = /** @type {InputEvent} */ (event);
    if (!isComposing || usesTouch) passOnEdits(type);
    if (!isComposing) clearField();
  });
  field.addEventListener("compositionend", () => {
    passOnEdits(type);
    clearField();
  });
  addEventListener("paste", (event) => {
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    type(0, (event.clipboardData?.getData("text/plain") ?? "").slice(0, MOST_PASTED));
  });

  // The game has lost the focus when the window has, and not when the field takes it.
  addEventListener("blur", (event) => {
    if (event.target === canvas && event.relatedTarget === field) event.stopPropagation();
    if (event.target === window && takesText) canvas.dispatchEvent(new FocusEvent("blur"));
  }, first);
  addEventListener("pointerdown", (event) => (usesTouch = event.pointerType === "touch"), first);
  visualViewport?.addEventListener("resize", fitAboveKeyboard);
}
