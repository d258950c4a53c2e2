//! The sections that read large recordings.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;
use fs_err::File;

use crate::bench::{Bench, shared};
use crate::measure::median;
use crate::table::Figure::{Megabytes, Seconds};
use crate::table::{row, speedup};

const PYTHON: &str = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)";

pub fn largest_recording(bench: &mut Bench) -> Result<()> {
    let Some(others) = shared("games/others") else {
        return Ok(());
    };
    let (bytes, packed) = largest_unpacked(&others)?;
    let folder = bench.folder()?;
    let [single, tenfold] = ["single.jsonl", "tenfold.jsonl"].map(|name| folder.join(name));
    unpack(&packed, &mut File::create(&single)?)?;
    let mut copies = File::create(&tenfold)?;
    for _ in 0..10 {
        unpack(&packed, &mut copies)?;
    }

    let inspect = |file: &Path| bench.cold(&["inspect", &file.display().to_string()]);
    let (ours, longer) = (inspect(&single)?, inspect(&tenfold)?);
    let python = median(|| {
        let mut command = Command::new("python3");
        command.args(["-c", PYTHON]).arg(&single);
        Ok(command)
    })?;

    let what = format!("`inspect`, {} MB", bytes >> 20);
    let cpu = Seconds(ours.cpu);
    let against = "Python's `json.loads`";
    speedup(&format!("{what}, CPU"), cpu, against, Seconds(python.cpu));
    let what = "`inspect`, ten copies in one file, CPU";
    row(what, Seconds(longer.cpu), "one copy", cpu);
    let what = "`inspect`, ten copies in one file, memory";
    row(what, Megabytes(longer.peak_mb), "one copy", Megabytes(ours.peak_mb));
    Ok(())
}

/// The slowest of the other games' wins, for each way to look at one.
pub fn looking(bench: &mut Bench) -> Result<()> {
    let Some(others) = shared("games/others") else {
        return Ok(());
    };
    let picture = bench.folder()?.join("sheet.png").display().to_string();
    let ways: [(&str, &[&str]); 3] = [
        ("diff", &[]),
        ("show", &["--all", "--png", &picture]),
        ("show", &["--level", "5", "--lean-term"]),
    ];
    for (command, flags) in ways {
        let mut slowest = (0.0, String::new());
        for entry in fs_err::read_dir(&others)? {
            let path = entry?.path().display().to_string();
            let wall = bench.cold(&[&[command, &path], flags].concat())?.wall;
            slowest = if wall > slowest.0 { (wall, path) } else { slowest };
        }
        let read = bench.cold(&["inspect", &slowest.1])?;
        let flags = flags.iter().filter(|flag| **flag != picture).map(|flag| format!(" {flag}"));
        let what = format!("`{command}{}`, slowest of 19 wins, wall", String::from_iter(flags));
        row(&what, Seconds(slowest.0), "`inspect` of that win", Seconds(read.wall));
    }
    Ok(())
}

fn largest_unpacked(folder: &str) -> Result<(u64, PathBuf)> {
    let mut sizes = Vec::new();
    for entry in fs_err::read_dir(folder)? {
        let path = entry?.path();
        if path.extension() == Some("gz".as_ref()) {
            sizes.push((unpack(&path, &mut io::sink())?, path));
        }
    }
    sizes.into_iter().max().context("no recordings")
}

/// Streams, because a child's peak memory is never reported as less than its parent's.
fn unpack(path: &Path, to: &mut impl Write) -> io::Result<u64> {
    io::copy(&mut MultiGzDecoder::new(File::open(path)?), to)
}
