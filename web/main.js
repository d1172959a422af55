// Loads the game, and passes on what winit does not: the address, text, files, and the page's closing.

import { followAddress } from "./address.js";
import { cover, filePicker, progress } from "./host.js";
import init, * as game from "./sandcastle.js";
import { gameCanvas } from "./screen.js";
import { wakeSound } from "./sound.js";
import { focusField, followTyping, listenToKeys } from "./typing.js";

/** @type {(url: URL) => Promise<ArrayBuffer>} */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`Its program could not be fetched (${response.status}).`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let chunk; (chunk = (await reader.read()).value); ) {
    chunks.push(chunk);
    progress.value += chunk.length;
  }
  return new Blob(chunks).arrayBuffer();
}

/** @type {() => Promise<void>} */
async function load() {
  if (!window.WebAssembly) throw new Error("This browser has no WebAssembly, or it is turned off.");
  const bytes = await download(new URL("sandcastle_bg.wasm", import.meta.url));
  const module = await WebAssembly.compile(bytes).catch((error) => {
    throw new Error(`It needs a browser with WebAssembly SIMD, or the download was damaged. ${error.message}`);
  });
  await init({ module_or_path: module });
}

/** @type {(files: File[]) => Promise<void>} */
async function openFiles(files) {
  for (const file of files.filter(({ name, size }) => game.acceptsFile(name, size))) {
    await file.arrayBuffer().then(
      (bytes) => game.openFile(file.name, new Uint8Array(bytes)),
      () => game.refuseFile(file.name, "cannot read it"),
    );
  }
  gameCanvas().focus();
}

/** @type {() => void} */
function listen() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFiles([...(event.dataTransfer?.files ?? [])]);
  });
  filePicker.addEventListener("change", () => {
    openFiles([...(filePicker.files ?? [])]);
    filePicker.value = "";
  });
  addEventListener("beforeunload", (event) => {
    if (!game.suspend()) event.preventDefault();
  });
  // A phone evicts a hidden tab without another word.
  document.addEventListener("visibilitychange", () => document.hidden && game.suspend());
  addEventListener("pagehide", () => game.suspend());
  // A phone shows its keyboard, its picker or its sheet for sharing only while it is handling a touch.
  gameCanvas().addEventListener("touchend", () => {
    const takesText = game.catchUp();
    followTyping(takesText);
    if (takesText) focusField();
  });
  document.querySelector("dialog")?.addEventListener("close", () => gameCanvas().focus());
  followAddress(game);
  listenToKeys(game.typeText);
  for (const gesture of ["pointerdown", "pointerup", "touchend", "keydown"]) {
    addEventListener(gesture, wakeSound, { capture: true });
  }
}

/** @type {(sceneText: unknown, steps?: number) => string} */
function run(sceneText, steps = 600) {
  if (typeof sceneText !== "string" || steps !== steps >>> 0) {
    throw new TypeError("sandcastle.run takes a scene's text and a whole number of steps");
  }
  return game.run(sceneText, steps);
}

await load();
cover.hidden = true;
listen();
try {
  game.start(location.href);
} catch (error) {
  cover.hidden = false;
  throw error;
}
Object.assign(window, { sandcastle: { run, status: () => JSON.parse(game.status() ?? "null") } });
