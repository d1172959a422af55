// The game in Chromium, worked as a player would. Places are in canvas pixels.
//
// Every action waits until the game has taken it in, so that a busy machine only makes a test slower.

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { launch, ROOT, serve } from "./site.js";

const PATIENCE_MS = 120_000;
const address = await serve();

export const PHONE = { density: 3, size: [390, 844], touch: true };

// Runs `test` in a new browser, and fails if the console shows an error. WebGL is emulated and slow, so it is off
// unless asked for. `prepare` is given the page before it loads.
export async function inBrowser({ density = 1, size = [1280, 720], webGl, touch, pretend, prepare }, test) {
  const flags = [webGl ? "--enable-unsafe-swiftshader" : "--disable-3d-apis"];
  // Without this flag the density is only pretended, as in the browser's own view of a phone.
  if (!pretend) flags.push(`--force-device-scale-factor=${density}`);
  const browser = await launch(flags);
  try {
    const [width, height] = size;
    const device = { viewport: { width, height }, deviceScaleFactor: density, hasTouch: touch, isMobile: touch };
    const game = new Game(await (await browser.newContext(device)).newPage(), density);
    await prepare?.(game.page);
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
    return this.waitFor("the first frames", (status) => status.app.steps > 10);
  }

  visit(link = {}) {
    return this.page.goto(`${address}?${new URLSearchParams(link)}`);
  }

  async open(link) {
    await this.visit(link);
    return this.waitFor("the first frames", (status) => status.app.steps > 10);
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

  // Up to five steps may have been under way, and so not have seen what was just done.
  async settle(steps = 11) {
    const end = (await this.status()).app.steps + steps;
    return this.waitFor("steps to pass", (status) => status.app.steps >= end);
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
    const find = (status) => status.app.widgets.find((widget) => widget.label === label);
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
    const input = await this.page.context().newCDPSession(this.page);
    for (const [index, [x, y]] of (await Promise.all(points.map((point) => this.onPage(point)))).entries()) {
      await input.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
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
    const picture = PNG.sync.read(await this.page.screenshot({ path: join(ROOT, `target/screenshots/web-${name}.png`) }));
    const { width, height, data } = picture;
    return { width, height, at: (x, y) => data.readUIntBE(4 * (y * width + x), 3) };
  }
}
