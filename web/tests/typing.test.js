// Text that does not come as plain keys, and what a browser allows only inside a gesture.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inBrowser, PHONE, SMALL } from "./game.js";

const compose = (game, text) =>
  game.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
const typed = async (game) => (await game.settle()).typed;

test("the prompt takes keys, a dead key and a paste once each, also in full screen", () =>
  inBrowser(SMALL, async (game) => {
    await game.open({ mode: "fall" });
    await game.page.keyboard.type("cafx");
    await game.page.keyboard.press("Backspace");
    await compose(game, "´");
    assert.equal(await typed(game), "caf");
    await game.send("Input.insertText", { text: "é" });
    assert.equal((await game.paste(" <b>\tok")).typed, "café <b> ok");

    await game.page.keyboard.press("F11");
    await game.page.waitForFunction(() => document.fullscreenElement);
    await compose(game, "¨");
    await game.send("Input.insertText", { text: "ü" });
    assert.equal(await typed(game), "café <b> okü");

    const isPrevented = (key) =>
      game.page.evaluate(
        (key) => !document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true })),
        key,
      );
    assert.deepEqual([await isPrevented("F5"), await isPrevented("Escape")], [false, true]);
    await game.waitFor("the title", (status) => status.screen === "title");
    assert.deepEqual([await isPrevented("F5"), await isPrevented("Tab")], [false, true]);
  }));

test("a phone is asked for its keyboard and its picker inside the touch", () => {
  // Notes the event that is being handled. As in WebKit, click() opens nothing.
  const prepare = (page) =>
    page.addInitScript(() => {
      window.asked = {};
      for (const name of ["focus", "showPicker"]) {
        const original = HTMLInputElement.prototype[name];
        HTMLInputElement.prototype[name] = function (...rest) {
          window.asked[name] ??= window.event?.type;
          original.apply(this, rest);
        };
      }
      HTMLInputElement.prototype.click = () => {};
    });
  return inBrowser({ ...PHONE, density: 1, prepare }, async (game) => {
    await game.open({ mode: "fall" });
    await game.tap("Keys");
    assert.equal(await game.page.locator("input:focus").count(), 1);
    // Such a keyboard composes whole words, and its Backspace is only an edit.
    await compose(game, "helo");
    assert.equal(await typed(game), "helo");
    await game.send("Input.insertText", { text: "hello!" });
    await game.page.evaluate(() => document.execCommand("delete"));
    assert.equal(await typed(game), "hello");

    await game.tap("Drop");
    assert.equal(await game.page.locator("input:focus").count(), 0);
    await game.tap("File");
    await game.tap("Open");
    await game.waitFor("a file picker", () => game.pickers.length > 0);
    assert.deepEqual(await game.page.evaluate(() => window.asked), { focus: "touchend", showPicker: "touchend" });
  });
});
