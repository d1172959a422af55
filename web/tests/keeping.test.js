// Each kind of work comes back, however the page was left.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inBrowser, PHONE, SMALL } from "./game.js";

async function drag(game, from, to = from) {
  await game.hold(from, to);
  return game.letGo();
}

// Each makes its `nth` different piece of work, and reads from a status what must come back.
const KINDS = {
  "the sandbox's world": {
    link: { mode: "sandbox", level: "hourglass" },
    async make(game, nth) {
      if (!(await game.status()).paused) await game.click("Pause");
      await game.click("Paint");
      await drag(game, [200, 80 + 40 * nth], [440, 80 + 40 * nth]);
    },
    read: ({ hash, unsaved }) => ({ hash, unsaved }),
  },
  "the prompt's words and ledges": {
    link: { mode: "fall" },
    async make(game, nth) {
      await game.page.keyboard.type(`mine ${nth}`);
      const [x, y] = (await game.settle(30)).field;
      await drag(game, [x + 40, y + 150], [x + 100 + 50 * nth, y + 150]);
    },
    read: ({ typed, fixed }) => ({ typed, fixed }),
  },
  "a puzzle's marks": {
    link: { mode: "puzzle", level: 1 },
    async make(game, nth) {
      const { corner, cell } = await game.status();
      await drag(game, corner.map((side) => side + (5.5 + nth) * cell));
    },
    read: ({ marks }) => marks,
  },
};

for (const [kind, { link, make, read }] of Object.entries(KINDS)) {
  test(`${kind}: back after a reload and a closed tab, with no question`, () =>
    inBrowser(SMALL, async (game) => {
      const blank = read(await game.open(link));
      await make(game, 0);
      const made = read(await game.status());
      assert.notDeepEqual(made, blank);
      assert.deepEqual(read(await game.reload()), made);
      await game.screenshot(`back-${link.mode}`);

      await make(game, 1);
      const [more, later] = [read(await game.status()), await game.newTab()];
      await Promise.all([game.page.waitForEvent("close"), game.page.close({ runBeforeUnload: true })]);
      assert.deepEqual([read(await later.open(link)), game.questions], [more, 0]);
    }));

  test(`${kind}: two tabs each have their own back`, () =>
    inBrowser(SMALL, async (game) => {
      await game.open(link);
      await make(game, 0);
      await game.reload();
      const tabs = [game, await game.newTab()];
      await tabs[1].open(link);
      const made = [];
      for (const [nth, tab] of tabs.entries()) {
        await tab.page.bringToFront();
        await make(tab, nth + 1);
        made.push(read(await tab.status()));
      }
      assert.notDeepEqual(made[0], made[1]);
      for (const [nth, tab] of tabs.entries()) {
        await tab.page.bringToFront();
        assert.deepEqual(read(await tab.reload()), made[nth]);
      }
    }));

  test(`${kind}: with full storage, the game says so and asks before leaving`, () =>
    inBrowser(SMALL, async (game) => {
      await game.open(link);
      await game.page.evaluate(() => {
        for (let size = 1 << 23; size >= 1; size /= 2) {
          try {
            localStorage.setItem(String(size), "x".repeat(size));
          } catch {
            // Half as much may fit.
          }
        }
      });
      await make(game, 0);
      await game.waitFor("the warning", (status) => status.app.toasts.join().includes("storage is full"));
      await game.screenshot(`full-${link.mode}`);
      await game.reload();
      assert.equal(game.questions, 1);
    }));
}

test("a phone's tab has kept its world, as it was at that moment, once it is hidden", () =>
  inBrowser(PHONE, async (game) => {
    await game.open({ mode: "sandbox", level: "hourglass" });
    await game.tap("Paint");
    await game.swipe([[100, 200], [300, 200]]);
    await game.settle(60);
    // As in an eviction, nothing that the page does afterwards is kept.
    const hash = await game.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
      Storage.prototype.setItem = () => {};
      return sandcastle.status().hash;
    });
    assert.equal((await game.reload()).hash, hash);
    await game.screenshot("back-phone");
  }));

test("a reload has the tab's work back, even if that began as another scene than its link's", () =>
  inBrowser(SMALL, async (game) => {
    await game.open({ mode: "sandbox", level: "hourglass" });
    await game.drop("yard.toml", "version = 1\nsize = [640, 360]");
    await game.waitFor("the dropped scene", (status) => status.scene === "yard" && status.paused);
    await drag(game, [200, 100], [300, 100]);
    await game.settle(60);
    assert.equal((await game.reload()).scene, "yard");
    assert.equal((await game.open({ mode: "sandbox", level: "seesaw" })).scene, "seesaw");
  }));

const BROKEN_STORAGE = {
  blocked: () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } }),
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }),
};
for (const [fault, script] of Object.entries(BROKEN_STORAGE)) {
  test(`with storage that is ${fault}, the game says so and plays on`, () =>
    inBrowser({ prepare: (page) => page.addInitScript(script) }, async (game) => {
      await game.open();
      await game.click("Settings");
      await game.click("Screen shake");
      assert.equal((await game.status()).app.settings.shake, false);
      assert([...game.toasts].some((toast) => toast.includes("cannot be kept") && toast.includes(fault)));
    }));
}
