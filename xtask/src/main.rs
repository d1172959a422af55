//! The project's chores, run as `cargo xtask`.

mod web;

use std::env;
use std::process::ExitCode;

const USAGE: &str = "\
usage: cargo xtask web           Build the site in target/web
       cargo xtask serve [PORT]  Build the site and serve it on loopback";

const DEFAULT_PORT: u16 = 8000;

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["web"] => web::build().map(|site| println!("{}", site.display())),
        ["serve"] => web::serve(DEFAULT_PORT),
        ["serve", port] if let Ok(port) = port.parse() => web::serve(port),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome.map_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
