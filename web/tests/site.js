// The built site, the native program that it is compared with, and a browser to open it in.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SITE = join(ROOT, "target/web");
const SCENES = join(ROOT, "assets/scenes");
const FOLDER = "/some/sub-folder/";
// No type for the program: a plain file server may not know one either.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

export const gzippedBytes = () =>
  readdirSync(SITE).reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);

export const exampleScenes = () =>
  readdirSync(SCENES)
    .filter((name) => name.endsWith(".toml"))
    .map((name) => ({ name, path: join(SCENES, name), text: readFileSync(join(SCENES, name), "utf8") }));

export function runNatively(profile, path, steps) {
  const flags = ["run", path, "--json", "--threads", "1", "--steps", String(steps)];
  return JSON.parse(execFileSync(join(ROOT, "target", profile, "sandcastle"), flags, { maxBuffer: 1 << 26 }));
}

export const linkTo = (path, site) =>
  execFileSync(join(ROOT, "target/debug/sandcastle"), ["link", path, "--site", site], { encoding: "utf8" }).trim();

// Serves the site on loopback, from a sub-folder and with no special headers. Gives its address.
export async function serve() {
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const name = readdirSync(SITE).find((name) => path === FOLDER + name);
    response.writeHead(name ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(name && readFileSync(join(SITE, name)));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}${FOLDER}`;
}

function findProgram(variable, names) {
  const candidates = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find(existsSync);
  if (!path) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return path;
}

export function launch(flags = []) {
  const executablePath = findProgram("CHROMIUM", ["google-chrome", "chromium", "chromium-browser"]);
  return chromium.launch({ executablePath, args: ["--disable-quic", ...flags] });
}

// Playwright needs a patched Firefox, or commands that ESR lacks. Puppeteer drives an ordinary one.
export async function launchFirefox([width, height]) {
  const { launch } = await import("puppeteer-core");
  const executablePath = findProgram("FIREFOX", ["firefox-esr", "firefox"]);
  return launch({ browser: "firefox", executablePath, defaultViewport: { width, height }, timeout: 120_000 });
}
