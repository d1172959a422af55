// Double taps, pans and pinches, as a browser really reports them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inBrowser } from "./game.js";

const WINDOWS = { "a phone": [390, 844], "a phone on its side": [844, 390], "a tablet": [1024, 768] };

for (const [name, size] of Object.entries(WINDOWS)) {
  test(`on ${name}, a double tap presses once, the sky pans, and a pinch only zooms`, () =>
    inBrowser({ size, touch: true }, async (game) => {
      await game.open();
      const [x, y] = await game.onPage(await game.widget("Skirmish"));
      for (const press of [(page) => page.touchscreen.tap(x, y), (page) => page.mouse.click(x, y)]) {
        await Promise.all([press(game.page), press(game.page)]);
        assert.equal((await game.settle()).screen, "title");
        await game.tap("Back");
      }

      await game.open({ mode: "siege", level: "skirmish" });
      const { camera, app } = await game.waitFor("a loaded catapult", (status) => status.ready);
      const [width, height] = app.canvas;
      const panned = await game.swipe([0.9, 0.7, 0.5].map((share) => [share * width, 0.3 * height]));
      assert.deepEqual([panned.shots, panned.camera[0] > camera[0]], [0, true]);

      await game.open({ mode: "sandbox", level: "empty" });
      await game.tap("Paint");
      const middle = [width / 2, height / 2];
      await game.swipe([middle]);
      const before = await game.tap("Undo");
      const after = await game.pinch(middle, 20);
      assert.deepEqual([after.undos, after.redos, after.matter, after.zoom > before.zoom], [0, 1, before.matter, true]);
    }));
}
