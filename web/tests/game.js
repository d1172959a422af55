// The game in a browser, worked as a player would. Places are in canvas pixels.
//
// Every action waits until the game has taken it in, so that a busy machine only makes a test slower.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { launch, launchFirefox, ROOT, serve } from "./site.js";

const PATIENCE_MS = 120_000;
export const address = await serve();

export const PHONE = { density: 3, size: [390, 844], touch: true };
export const SMALL = { size: [640, 360] };

// Runs `test` in a new browser, and fails if the console shows an error. WebGL is emulated and slow, so it is off
// unless asked for. `prepare` is given the page before it loads.
export async function inBrowser({ density = 1, size = [1280, 720], webGl, touch, pretend, prepare }, test) {
  const flags = [webGl ? "--enable-unsafe-swiftshader" : "--disable-3d-apis"];
  // Without this flag the density is only pretended, as in the browser's own view of a phone.
  if (!pretend) flags.push(`--force-device-scale-factor=${density}`);
  const browser = await launch(flags);
  const [width, height] = size;
  const device = { viewport: { width, height }, deviceScaleFactor: density, hasTouch: touch, isMobile: touch };
  await playAndClose(browser, density, async () => (await browser.newContext(device)).newPage(), async (game) => {
    await prepare?.(game.page);
    await test(game);
  });
}

// Its page is Puppeteer's, which has the same mouse and keyboard but none of Chromium's touches.
export async function inFirefox({ size }, test) {
  const browser = await launchFirefox(size);
  await playAndClose(browser, 1, () => browser.newPage(), test);
}

async function playAndClose(browser, density, newPage, test) {
  try {
    const game = new Game(await newPage(), density);
    await test(game);
    assert.deepEqual(game.errors, []);
  } finally {
    await browser.close();
  }
}

class Game {
  errors = [];
  // Every message that has been seen on the screen.
  toasts = new Set();
  // The file pickers that are open.
  pickers = [];
  // How often the browser has asked whether to leave the page. The answer is to leave.
  questions = 0;

  constructor(page, density) {
    Object.assign(this, { page, density });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    // The browser starts to hand over pickers some time after it is asked to, so a key pressed at once would outrun it.
    page.on("filechooser", (picker) => this.pickers.push(picker));
    page.on("dialog", (dialog) => {
      this.questions++;
      dialog.accept();
    });
  }

  // Another tab of the same browser, whose errors count as this one's.
  async newTab() {
    return Object.assign(new Game(await this.page.context().newPage(), this.density), { errors: this.errors });
  }

  async reload() {
    await this.page.reload();
    return this.firstFrames();
  }

  // A whole address, or the values of a query.
  visit(link = {}) {
    return this.page.goto(typeof link === "string" ? link : `${address}?${new URLSearchParams(link)}`);
  }

  async open(link) {
    await this.visit(link);
    return this.firstFrames();
  }

  firstFrames() {
    return this.waitFor("the first frames", ({ app }) => app.steps > 10 && !app.guarded);
  }

  async status() {
    const status = await this.page.evaluate(() => window.sandcastle?.status());
    status?.app.toasts.forEach((toast) => this.toasts.add(toast));
    return status;
  }

  async waitFor(what, condition) {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20)) {
      const status = await this.status();
      if (status && condition(status)) return status;
      assert.deepEqual(this.errors, []);
      assert(Date.now() < deadline, `waited in vain for ${what}: ${JSON.stringify(status)}`);
    }
  }

  // Up to five steps may have been under way, and so not have seen what was just done. A new screen or dialog then
  // refuses presses for a moment.
  async settle(steps = 11) {
    const end = (await this.status()).app.steps + steps;
    return this.waitFor("steps to pass", ({ app }) => app.steps >= end && !app.guarded);
  }

  // The place on the page of a canvas pixel's centre.
  async onPage(point) {
    const { scale } = (await this.status()).app;
    return point.map((side) => ((side + 0.5) * scale) / this.density);
  }

  async moveTo(point) {
    await this.page.mouse.move(...(await this.onPage(point)));
  }

  // Leaves the button down.
  async hold(from, to) {
    await this.moveTo(from);
    await this.page.mouse.down();
    await this.moveTo(to);
    await this.settle();
  }

  async letGo() {
    await this.page.mouse.up();
    return this.settle();
  }

  async widget(label) {
    const find = ({ app }) => !app.guarded && app.widgets.find((widget) => widget.label === label);
    return find(await this.waitFor(`a widget "${label}"`, find)).at;
  }

  async click(label) {
    await this.page.mouse.click(...(await this.onPage(await this.widget(label))));
    return this.settle();
  }

  async tap(label) {
    return this.swipe([await this.widget(label)]);
  }

  // One finger through these points, with nothing between them.
  async swipe(points) {
    for (const [index, point] of points.entries()) await this.touch(index ? "touchMove" : "touchStart", [point]);
    await this.touch("touchEnd", []);
    return this.settle();
  }

  // The second finger lands `lag` steps after the first, which has slid a little by then. Both then move apart.
  async pinch([x, y], lag) {
    await this.touch("touchStart", [[x - 20, y]]);
    await this.touch("touchMove", [[x - 30, y]]);
    await this.settle(lag);
    await this.touch("touchStart", [[x - 30, y], [x + 30, y]]);
    for (const reach of [45, 70, 100]) await this.touch("touchMove", [[x - reach, y], [x + reach, y]]);
    await this.touch("touchEnd", []);
    return this.settle();
  }

  // `points` are all the fingers that are then down.
  async touch(type, points) {
    const places = await Promise.all(points.map((point) => this.onPage(point)));
    await this.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  }

  // A command of Chromium's DevTools protocol, for input that Playwright has no word for.
  async send(command, parameters) {
    this.devTools ??= await this.page.context().newCDPSession(this.page);
    return this.devTools.send(command, parameters);
  }

  async paste(text) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("Control+v");
    return this.settle();
  }

  async pick(path) {
    await this.waitFor("a file picker", () => this.pickers.length > 0);
    await this.pickers.shift().setFiles(path);
  }

  async drop(name, text) {
    await this.page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, text]);
  }

  // The screen's pixels, which are also written to target/screenshots/web-NAME.png.
  async screenshot(name) {
    const folder = join(ROOT, "target/screenshots");
    mkdirSync(folder, { recursive: true });
    const file = await this.page.screenshot({ path: join(folder, `web-${name}.png`) });
    const { width, height, data } = PNG.sync.read(Buffer.from(file));
    return { width, height, at: (x, y) => data.readUIntBE(4 * (y * width + x), 3) };
  }
}
