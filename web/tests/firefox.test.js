// The page in a second engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, inFirefox, SMALL } from "./game.js";
import { exampleScenes, linkTo, runNatively } from "./site.js";

test("in Firefox, scenes give the native hash, a link opens, and keys and Back work", () =>
  inFirefox(SMALL, async (game) => {
    const scenes = exampleScenes();
    const link = linkTo(scenes[0].path, address);
    const { hash, steps } = await game.open(link);
    assert.equal(hash, runNatively("debug", link, steps).hash);
    assert((await game.screenshot("firefox")).at(320, 100) !== 0x222034, "the picture shows nothing");
    for (const { name, path, text } of scenes) {
      const report = await game.page.evaluate((text) => JSON.parse(sandcastle.run(text, 150)), text);
      assert.deepEqual([name, report.simd, report.hash], [name, "simd128", runNatively("debug", path, 150).hash]);
    }

    await game.open({ mode: "fall" });
    await game.page.keyboard.type("é 1");
    assert.equal((await game.settle()).typed, "é 1");
    await game.page.keyboard.press("Escape");
    await game.waitFor("the title", (status) => status.screen === "title");
    await game.page.evaluate(() => history.back());
    await game.waitFor("the words", (status) => status.typed === "é 1");
  }));
