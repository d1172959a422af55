//! Puts a run's results into `docs/performance.md` and the README, and draws their chart.

use std::error::Error;
use std::fs;
use std::path::Path;

use crate::bodies::CRATER;
use crate::contenders::Contender::{Box2d, Rapier};
use crate::contenders::box2d_version;
use crate::crowds::SUMMARY;
use crate::report::{Row, Target, table};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const START: &str = "<!-- The benchmark writes from here... -->";
const END: &str = "<!-- ...to here. -->";

pub fn update(rows: &[Row], left_out: &[&str]) -> Result<(), Box<dyn Error>> {
    let mut setting = format!("Measured on {}, beside Box2D {}.", machine(), box2d_version()?);
    if !left_out.is_empty() {
        setting += &format!(" This run left out `{}`.", left_out.join("`, `"));
    }
    fs::write(Path::new(ROOT).join("docs/performance.svg"), chart(rows))?;
    write_into("docs/performance.md", &format!("{setting}\n\n{}\n{}", table(rows), rivals_ahead(rows)))?;
    write_into("README.md", &headlines(rows))
}

fn write_into(file: &str, results: &str) -> Result<(), Box<dyn Error>> {
    let path = Path::new(ROOT).join(file);
    let page = fs::read_to_string(&path).map_err(|error| format!("{file}: {error}"))?;
    let (Some((before, _)), Some((_, after))) = (page.split_once(START), page.split_once(END)) else {
        return Err(format!("{file} needs the lines {START} and {END}").into());
    };
    Ok(fs::write(path, format!("{before}{START}\n\n{results}\n{END}{after}"))?)
}

/// The README's table, which says where a baseline is our own code.
fn headlines(rows: &[Row]) -> String {
    let mut table = String::from("| Work | Beside | Times as fast |\n|---|---|---|\n");
    for (row, _) in races(rows) {
        let beside = match row.rival() {
            peer if row.work.starts_with(SUMMARY) => peer,
            _ if row.work == CRATER => "Rapier, with our own code for its terrain",
            "plain loop" => "Our own plain loop over cells",
            _ => continue,
        };
        table += &format!("| {} | {beside} | {:.2} |\n", row.work, row.ratio);
    }
    table
}

fn machine() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let processor = model.map_or(std::env::consts::ARCH, |(_, name)| name);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{processor} with {cores} cores, under {}", std::env::consts::OS)
}

/// The rows whose ratio is a gain in speed, each with its target.
fn races(rows: &[Row]) -> impl Iterator<Item = (&Row, f64)> {
    rows.iter().filter_map(|row| if let Target::AtLeast(least) = row.target { Some((row, least)) } else { None })
}

fn rivals_ahead(rows: &[Row]) -> String {
    let is_peer = |row: &Row| [Rapier, Box2d].iter().any(|peer| row.rival().starts_with(peer.name()));
    let lost = races(rows).filter(|(row, _)| is_peer(row) && row.ratio < 1.0 && !row.work.starts_with(SUMMARY));
    let list: String = lost.map(|(row, _)| format!("- {}: {}\n", row.rival(), row.work)).collect();
    if list.is_empty() {
        "No peer is ahead in any of these.\n".into()
    } else {
        format!("A peer is ahead here:\n\n{list}")
    }
}

/// One bar for each race with Box2D, on a scale from 0, with a line where the two are equally fast and a tick at the target.
fn chart(rows: &[Row]) -> String {
    const WIDTH: f64 = 760.0;
    const MARGIN: f64 = 20.0;
    const HEADING: f64 = 64.0;
    const PITCH: f64 = 44.0;
    let races = || races(rows).filter(|(row, _)| row.rival() == Box2d.name());
    let longest = races().map(|(row, least)| row.ratio.max(least)).fold(1.0, f64::max);
    let x = |ratio: f64| MARGIN + ratio / longest * (WIDTH - 5.0 * MARGIN);
    let height = HEADING + PITCH * races().count() as f64 + 4.0;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="13" fill="#222034">
<rect width="{WIDTH}" height="{height}" fill="#ffffff"/>
<text x="{MARGIN}" y="26" font-size="16" font-weight="bold">How many times as fast as Box2D</text>
<text x="{MARGIN}" y="46" fill="#595652">The grey bar is Box2D. The black tick is the target.</text>
"##
    );
    for (index, (row, least)) in races().enumerate() {
        let top = HEADING + PITCH * index as f64;
        let label = row.work.replace('&', "&amp;").replace('<', "&lt;");
        let colour = if row.ratio >= least { "#37946e" } else { "#df7126" };
        let (ours, theirs, tick) = (x(row.ratio) - MARGIN, x(1.0) - MARGIN, x(least));
        svg += &format!(
            r##"<g transform="translate(0 {top})">
<text x="{MARGIN}" y="12">{label}</text>
<rect x="{MARGIN}" y="18" width="{ours:.0}" height="12" fill="{colour}"/>
<rect x="{MARGIN}" y="31" width="{theirs:.0}" height="4" fill="#9badb7"/>
<rect x="{tick:.0}" y="16" width="2" height="19"/>
<text x="{:.0}" y="29" font-weight="bold">{:.2}</text>
</g>
"##,
            x(row.ratio.max(least)) + 8.0,
            row.ratio
        );
    }
    svg + "</svg>\n"
}
