//! Runs the benchmarks named on the command line, or all of them, and prints one table.
//!
//! `cargo run --release -p sandcastle-bench [NAME]...`
//!
//! With `-- --write-docs`, its results replace those in `docs/performance.md`, its chart and the README's table.

mod bodies;
mod bombardment;
mod cliffs;
mod collapse;
mod contenders;
mod crowds;
mod grid;
mod page;
mod plain_loop;
#[path = "../peers/src/protocol.rs"]
mod protocol;
mod report;
mod rollback;
mod sandfall;
mod siege;
mod tails;
mod trials;

use std::alloc::System;
use std::error::Error;
use std::process::ExitCode;

use report::Outcome;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

type Benchmark = (&'static str, fn() -> Outcome);

const BENCHMARKS: &[Benchmark] = &[
    ("grid", grid::beside_plain_loop),
    ("threads", grid::on_two_threads),
    ("spout", grid::spout_in_a_still_world),
    ("drip", grid::drip_in_an_ocean),
    ("cells", grid::ten_times_the_cells),
    ("cliffs", cliffs::ordinary_scenes),
    ("bombardment", bombardment::within_a_frame),
    ("steady", bombardment::allocations_once_steady),
    ("collapse", collapse::costs),
    ("rollback", rollback::costs),
    ("siege", siege::frames_and_restart),
    ("sandfall", sandfall::for_each_grain),
    ("crowds", crowds::box2d_scenes),
    ("churn", crowds::other_scenes),
    ("crater", bodies::crater),
    ("bodies", bodies::ten_times_the_bodies),
];

fn main() -> ExitCode {
    let mut wanted: Vec<String> = std::env::args().skip(1).collect();
    let writes_docs = wanted.extract_if(.., |word| word == "--write-docs").count() > 0;
    let names: Vec<&str> = BENCHMARKS.iter().map(|&(name, _)| name).collect();
    if wanted.is_empty() {
        wanted = names.iter().map(ToString::to_string).collect();
    }
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no benchmark \"{unknown}\"; give --write-docs, or any of: {}", names.join(", "));
        return ExitCode::from(2);
    }
    if cfg!(debug_assertions) {
        eprintln!("this is not a release build, so its figures mean little");
    }
    match run(&wanted, writes_docs) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// One benchmark's failure does not lose the others' results.
fn run(wanted: &[String], writes_docs: bool) -> Result<(), Box<dyn Error>> {
    let (mut rows, mut left_out, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    for &(name, benchmark) in BENCHMARKS {
        if !wanted.iter().any(|wanted| wanted == name) {
            left_out.push(name);
            continue;
        }
        eprintln!("running {name}");
        match benchmark() {
            Ok(results) => rows.extend(results),
            Err(error) => {
                left_out.push(name);
                failures.push(format!("{name}: {error}"));
            }
        }
    }
    print!("{}", report::table(&rows));
    if writes_docs {
        page::update(&rows, &left_out)?;
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}
