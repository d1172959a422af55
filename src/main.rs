//! Sandcastle: a castle siege, a sandbox and Sand Fall, in a world where every pixel is matter.

// The page leaves out the command line, and so has no use for what only that calls.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod inspector;
#[cfg(target_arch = "wasm32")]
mod page;
mod picture;
mod platform;
mod recording;
mod report;
mod routes;
mod sandbox;
mod sandfall;
mod shell;
mod siege;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    cli::main()
}

/// A page starts in `page::start`.
#[cfg(target_arch = "wasm32")]
fn main() {}
