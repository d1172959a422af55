// Each of the games, played in the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inBrowser, PHONE } from "./game.js";
import { ROOT, runNatively } from "./site.js";

const YARD = "version = 1\nsize = [390, 800]\nfill = [{ material = 'bedrock', rect = [0, 790, 390, 10] }]\n";

// Waits until the catapult is loaded and in view. Gives the drag that the bot would make, or null at the end.
async function nextDrag(game) {
  const status = await game.waitFor("a loaded catapult", (status) => status.over || (status.ready && status.suggested_drag));
  return status.over ? null : status.suggested_drag;
}

async function download(game, action) {
  const [file] = await Promise.all([game.page.waitForEvent("download"), action()]);
  const path = join(ROOT, "target/tmp", file.suggestedFilename());
  await file.saveAs(path);
  return { path, name: file.suggestedFilename(), buffer: readFileSync(path) };
}

test("the mouse wins the first level, with sound, and a reload finds the stars", () => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const start = AudioBufferSourceNode.prototype.start;
      window.soundsPlayed = 0;
      AudioBufferSourceNode.prototype.start = function (time) {
        window.soundsPlayed++;
        start.call(this, time);
      };
    });
  return inBrowser({ prepare }, async (game) => {
    const soundsPlayed = () => game.page.evaluate(() => window.soundsPlayed);
    await game.open();
    await game.screenshot("title");
    assert.equal(await soundsPlayed(), 0);
    await game.click("Campaign");
    await game.click("Normal");
    await game.waitFor("the first level", (status) => status.level === 1 && !status.app.in_transition);
    for (let drag; (drag = await nextDrag(game)); await game.letGo()) await game.hold(...drag);
    await game.widget("Next");
    await game.screenshot("victory");
    const { won, stars } = await game.status();
    assert(won && stars > 0 && (await soundsPlayed()) > 0);

    assert.equal((await game.open({ mode: "siege" })).stars[0], stars);
    await game.screenshot("map");
  });
});

test("losing focus fires nothing, and letting go outside the page fires once", () =>
  inBrowser({}, async (game) => {
    await game.open({ mode: "siege", level: 1 });
    const [from, to] = await nextDrag(game);
    await game.hold(from, to);
    assert((await game.status()).aiming);
    await game.page.locator("canvas").blur();
    await game.waitFor("the aim to be cancelled", (status) => !status.aiming);
    assert.equal((await game.letGo()).shots, 0);

    await game.open({ mode: "siege", level: 1 });
    await game.hold((await nextDrag(game))[0], [from[0] - 5, 400]);
    await game.letGo();
    await nextDrag(game);
    assert.equal((await game.status()).shots, 1);
  }));

test("a fast swipe on a phone paints a line with no gaps, and the page does not scroll", () =>
  inBrowser(PHONE, async (game) => {
    await game.open({ mode: "sandbox" });
    await game.screenshot("phone-sandbox");
    await game.drop("yard.toml", YARD);
    await game.waitFor("the dropped scene", (status) => status.scene === "yard");
    await game.tap("Paint");
    await game.tap("Stone");
    await game.swipe([[5, 500], [200, 400], [385, 300]]);
    const { radius, zoom, matter, undos } = await game.waitFor("the line", (status) => status.undos > 0 && !status.in_gesture);
    await game.screenshot("phone-painted");
    const unbroken = (2 * radius * Math.hypot(380, 200)) / zoom;
    assert(undos === 1 && matter.stone >= 0.95 * unbroken, `${matter.stone} pixels of ${unbroken}`);
    assert.deepEqual(await game.page.evaluate(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);
  }));

test("GIFs and saves are downloads, and a save opens natively and by the picker", () =>
  inBrowser({}, async (game) => {
    await game.open({ mode: "sandbox", level: "hourglass" });
    await game.page.keyboard.press("g");
    await game.settle();
    const film = await download(game, () => game.page.keyboard.press("g"));
    assert.deepEqual([film.name, film.buffer.toString("latin1", 0, 6)], ["hourglass.gif", "GIF89a"]);
    await game.page.keyboard.press("Space");
    const { hash } = await game.waitFor("the pause", (status) => status.paused);
    const save = await download(game, () => game.page.keyboard.press("Control+s"));
    assert.equal(runNatively("debug", save.path, 0).hash, hash);

    await game.open({ mode: "sandbox", level: "seesaw" });
    await game.page.keyboard.press("Control+o");
    await game.pick(save.path);
    await game.waitFor("the save", (status) => status.scene === "hourglass");
  }));

test("a link's text falls as sand and stays text, and the disc is a download", () =>
  inBrowser({}, async (game) => {
    await game.open({ text: "<img src=x onerror=alert(1)>" });
    await game.screenshot("fall");
    await game.waitFor("sand", (status) => status.screen === "fall" && status.frames > 0 && status.moving + status.resting > 0);
    assert.equal(await game.page.locator("img[onerror]").count(), 0);
    await game.click("File");
    const disc = await download(game, () => game.click("DSK"));
    assert.deepEqual([disc.name, disc.buffer.length], ["sand.dsk", 194_816]);
  }));

test("a link opens a puzzle, which runs to its verdict", () =>
  inBrowser({}, async (game) => {
    assert.equal((await game.open({ mode: "puzzle", level: 1 })).level, 1);
    await game.click("Fast");
    await game.click("Run");
    await game.waitFor("a loss, as nothing was drawn", (status) => status.won === false);
    await game.screenshot("puzzle");
  }));
