//! `pocket conform`: checks the built-in backends with the conformance kit.

mod gdi_cases;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{ValueEnum, value_parser};
use gx::backend::{Backend, FrameBuffer, GapiDraw, Gdi, Gx};
use gx_conform::{Kit, Report};
use gx_desktop::Files;
use gx_desktop::terminal::{eprintln, println};
use walkdir::WalkDir;

use crate::WrongCall;

/// The kit keeps each case's picture, of about 3 KB.
const MAX_RANDOM_CASES: i64 = 100_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Check only this backend
    #[arg(long, value_name = "NAME", ignore_case = true)]
    backend: Option<Name>,
    /// Also run these drawing scripts, in JSON Lines, on the gdi backend's device context
    #[arg(long, value_name = "FILE")]
    gdi_cases: Option<PathBuf>,
    /// The number of random sequences of calls
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(..=MAX_RANDOM_CASES))]
    random: u32,
    /// The seed of the first random sequence
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also draw a scene and random sequences on a whole screen of this size
    #[arg(long, value_name = "WxH", value_parser = gx_host::screen::parse)]
    screen: Option<gx::Size>,
    /// Where to put the pictures of failed cases
    #[arg(long, value_name = "DIR", default_value = "conform-failures")]
    output: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Name {
    Gx,
    Gapidraw,
    Gdi,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let names = args.backend.as_ref().map_or(Name::value_variants(), std::slice::from_ref);
    if args.gdi_cases.is_some() && !names.contains(&Name::Gdi) {
        bail!(WrongCall("--gdi-cases needs the device context of --backend gdi".into()));
    }
    let scripts = args.gdi_cases.as_deref().map(gdi_cases::check).transpose()?;
    let kit = args.screen.into_iter().fold(Kit::with_random(args.seed, args.random), Kit::with_screen);
    let mut reports = Vec::from_iter(names.iter().map(|&name| check(&kit, name)));
    if names.contains(&Name::Gx) {
        reports.push(kit.check_frame_buffer(Gx.name(), |words, layout, scene| {
            scene(&mut FrameBuffer::new(words, layout).expect("the kit's layouts fit its buffers"));
        }));
    }
    reports.extend(scripts);

    println!("{}", gx_conform::table(&reports).trim_end());
    let failed = Vec::from_iter(reports.iter().filter(|report| !report.passed()));
    failed.iter().for_each(|report| eprintln!("{report}"));
    let output = args.output.display();
    save(&failed, &args).with_context(|| format!("cannot save the failures' pictures in {output}"))?;
    ensure!(failed.is_empty(), "some pixels are wrong: see the pictures in {output}");
    Ok(())
}

/// The kit chooses the files' names, so they are made elsewhere first, to see what they would replace.
fn save(failed: &[&Report], args: &Args) -> Result<()> {
    let drafts = tempfile::tempdir()?;
    failed.iter().try_for_each(|report| report.save(drafts.path()).map(drop))?;
    let mut files = Vec::new();
    for entry in WalkDir::new(drafts.path()).min_depth(1) {
        let draft = entry?.into_path();
        let path = args.output.join(draft.strip_prefix(drafts.path())?);
        if draft.is_dir() { fs::create_dir_all(path)? } else { files.push((draft, path)) }
    }
    let inputs = Files::new().reads("--gdi-cases", &args.gdi_cases);
    inputs.writes("--output", files.iter().map(|(_, path)| path)).check()?;
    Ok(files.iter().try_for_each(|(draft, path)| fs::copy(draft, path).map(drop))?)
}

fn check(kit: &Kit, name: Name) -> Report {
    match name {
        Name::Gx => kit.check(&mut Gx),
        Name::Gapidraw => kit.check(&mut GapiDraw::new()),
        Name::Gdi => kit.check(&mut Gdi::new()),
    }
}
