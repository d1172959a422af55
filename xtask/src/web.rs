//! Builds the static site, and serves it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tiny_http::{Header, Response, Server};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const TARGET: &str = "wasm32-unknown-unknown";
const JAVASCRIPT: &str = "text/javascript";
/// Every file of the site, with its media type. Those not made by wasm-bindgen come from `web/`.
const FILES: [(&str, &str); 10] = [
    ("index.html", "text/html; charset=utf-8"),
    ("icon.svg", "image/svg+xml"),
    ("main.js", JAVASCRIPT),
    ("address.js", JAVASCRIPT),
    ("typing.js", JAVASCRIPT),
    ("host.js", JAVASCRIPT),
    ("screen.js", JAVASCRIPT),
    ("sound.js", JAVASCRIPT),
    ("sandcastle.js", JAVASCRIPT),
    ("sandcastle_bg.wasm", "application/wasm"),
];

/// Returns the site's folder.
pub fn build() -> Outcome<PathBuf> {
    add_target()?;
    let mut build = cargo(&["build", "--package", "sandcastle-game", "--profile", "wasm", "--target", TARGET]);
    // Either variable would replace the flag in .cargo/config.toml that turns on SIMD.
    if !build.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS").status()?.success() {
        return Err("the game did not compile".into());
    }

    let site = root().join("target/web");
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(root().join("target").join(TARGET).join("wasm/sandcastle.wasm")).web(true)?;
    bindgen.remove_name_section(true).remove_producers_section(true).typescript(true).generate(&site)?;
    // The scripts are checked against these types, which are no part of the site.
    let types = root().join("target/web-types");
    fs::create_dir_all(&types)?;
    for name in ["sandcastle.d.ts", "sandcastle_bg.wasm.d.ts"] {
        fs::rename(site.join(name), types.join(name))?;
    }
    // A compressing server's Content-Length is of no use to the progress bar.
    let wasm_bytes = fs::metadata(site.join("sandcastle_bg.wasm"))?.len().to_string();
    for (name, _) in FILES.iter().filter(|(name, _)| !name.starts_with("sandcastle")) {
        let text = fs::read_to_string(root().join("web").join(name))?;
        fs::write(site.join(name), text.replace("WASM_BYTES", &wasm_bytes))?;
    }
    Ok(site)
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

/// A cargo command whose output goes to `target/`, where we look for it.
fn cargo(arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(arguments).arg("--target-dir").arg(root().join("target")).current_dir(root());
    cargo
}

fn add_target() -> Outcome {
    let libraries = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output()?.stdout;
    let is_installed = Path::new(String::from_utf8_lossy(&libraries).trim()).is_dir();
    if is_installed || Command::new("rustup").args(["target", "add", TARGET]).status().is_ok_and(|end| end.success()) {
        return Ok(());
    }
    Err(format!("Rust's standard library for {TARGET} is not installed, and rustup could not add it").into())
}

pub fn serve(port: u16) -> Outcome {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| format!("cannot listen on port {port}: {error}; try `cargo xtask serve PORT`"))?;
    let site = build()?;
    println!("http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let response = match file_at(&site, request.url()) {
            Some((bytes, kind)) => Response::from_data(bytes).with_header(kind),
            None => Response::from_string("Not found").with_status_code(404),
        };
        // A browser that has stopped listening needs no answer.
        let _ = request.respond(response);
    }
    Ok(())
}

fn file_at(site: &Path, url: &str) -> Option<(Vec<u8>, Header)> {
    let wanted = url.split('?').next()?.trim_start_matches('/');
    let (name, kind) = FILES.into_iter().find(|&(name, _)| name == wanted || wanted.is_empty())?;
    Some((fs::read(site.join(name)).ok()?, Header::from_bytes("Content-Type", kind).ok()?))
}
