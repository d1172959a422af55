// Links that hold a creation, and the address that follows the screen.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { address, inBrowser, SMALL } from "./game.js";
import { linkTo, ROOT, runNatively } from "./site.js";

const linkToAsset = (path) => linkTo(join(ROOT, "assets", path), address);

test("a printed link opens in the page, another replaces it, and a cut one is refused", () =>
  inBrowser(SMALL, async (game) => {
    const link = linkToAsset("scenes/seesaw.toml");
    const { hash, steps } = await game.open(link);
    assert.equal(hash, runNatively("debug", link, steps).hash);
    assert.equal(game.page.url(), link);

    // Only the part after the # differs, so no new page is loaded.
    for (const [path, screen] of [["levels/01.toml", "siege"], ["puzzles/01.toml", "puzzle"]]) {
      await game.visit(linkToAsset(path));
      assert.equal((await game.settle()).screen, screen);
    }
    assert.equal((await game.paste(` ${link}.\n`)).scene, "seesaw");
    await game.visit(link.slice(0, -20));
    assert.equal((await game.settle()).screen, "title");
    assert.match([...game.toasts].join(), /link is cut short/);
  }));

test("Back, Forward and a reload find each screen again, with its work", () =>
  inBrowser(SMALL, async (game) => {
    await game.open({ mode: "puzzle" });
    const { corner, cell } = await game.click("1");
    assert.equal(game.page.url(), `${address}?mode=puzzle&level=1`);
    const place = corner.map((side) => side + 5.5 * cell);
    await game.hold(place, place);
    const { marks } = await game.letGo();
    assert.equal(marks.length, 1);

    await game.page.goBack();
    assert.deepEqual([(await game.settle()).marks, game.page.url()], [undefined, `${address}?mode=puzzle`]);
    await game.page.goForward();
    assert.deepEqual((await game.settle()).marks, marks);
    assert.deepEqual([(await game.reload()).marks, game.questions], [marks, 0]);
  }));

test("Back asks before it ends a duel", () =>
  inBrowser(SMALL, async (game) => {
    await game.open();
    await game.click("Skirmish");
    await game.click("Take turns with a friend");
    await game.waitFor("a loaded catapult", (status) => status.ready);
    await game.page.keyboard.press("Space");
    await game.waitFor("the shot", (status) => status.shots > 0 || status.side === "red");
    await game.click("Pause");
    for (const [answer, screen, query] of [["Stay", "siege", "?mode=siege&level=duel"], ["Leave", "title", ""]]) {
      await game.page.goBack();
      await game.widget(answer);
      await game.screenshot("duel-back");
      assert.deepEqual([(await game.click(answer)).screen, game.page.url()], [screen, address + query]);
    }
  }));

test("Share uses a phone's sheet, or else the clipboard, or else shows the link", () =>
  inBrowser({ ...SMALL, touch: true }, async (game) => {
    async function share() {
      await game.tap("Menu");
      await game.tap("Share");
    }
    await game.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await game.open({ mode: "sandbox" });
    await game.drop("<img src=x>.toml", "version = 1\nsize = [99, 99]\nfill = [{ material = 'stone', rect = [0, 90, 99, 9] }]");
    await game.waitFor("the dropped scene", (status) => status.scene === "<img src=x>");
    await share();
    const link = await game.page.evaluate(() => navigator.clipboard.readText());
    assert(link.startsWith(`${address}#`) && game.toasts.has("The link is copied"), link);
    assert.equal(runNatively("debug", link, 0).ledger.stone.grid, 99 * 9);

    await game.page.evaluate(() => (navigator.share = async ({ url }) => (window.shared = [url, window.event?.type])));
    await share();
    assert.deepEqual(await game.page.evaluate(() => window.shared), [link, "touchend"]);

    await game.page.evaluate(() => {
      navigator.share = navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
    });
    await share();
    assert.equal(await game.page.getByRole("dialog").getByRole("textbox").inputValue(), link);
    await game.screenshot("link");
    await game.page.getByRole("button", { name: "Copy" }).tap();
    await game.page.getByRole("dialog").waitFor({ state: "hidden" });
    assert.equal(await game.page.locator("canvas:focus").count(), 1);
  }));
