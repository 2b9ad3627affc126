//! Printing that cannot panic, for this crate and the tools.
//!
//! The standard macros panic on a closed pipe, a full disk or a terminal that has hung up. Import these in their
//! place, and end `main` with [`finish`].

use std::fmt;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

pub use crate::{__eprintln as eprintln, __println as println};

/// Why standard output stopped taking lines.
static FAILURE: OnceLock<io::Error> = OnceLock::new();
static IS_LENT: AtomicBool = AtomicBool::new(false);

/// Prints a line on standard output. A failure waits for `finish`, so that the command still writes its files.
#[doc(hidden)]
#[macro_export]
macro_rules! __println {
    () => { $crate::terminal::output(::std::format_args!("")) };
    ($($words:tt)+) => { $crate::terminal::output(::std::format_args!($($words)+)) };
}

/// Prints a line on standard error, if it can.
#[doc(hidden)]
#[macro_export]
macro_rules! __eprintln {
    ($($words:tt)+) => { $crate::terminal::remark(::std::format_args!($($words)+)) };
}

/// What `println!` calls.
pub fn output(line: fmt::Arguments<'_>) {
    if IS_LENT.load(Ordering::Relaxed) {
        remark(line);
    } else if !has_failed() {
        note(writeln!(io::stdout(), "{line}"));
    }
}

/// What `eprintln!` calls.
pub fn remark(line: fmt::Arguments<'_>) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{line}");
}

/// Leaves standard output to a file named `-`. Lines go to standard error from here on.
pub(crate) fn lend_output() {
    IS_LENT.store(true, Ordering::Relaxed);
}

/// Whether lines are being lost, so that a command which only prints may as well stop.
pub fn has_failed() -> bool {
    FAILURE.get().is_some()
}

/// The status to end with: `status`, unless lines were lost. A reader such as `head` that has seen enough is no loss.
pub fn finish(status: ExitCode) -> ExitCode {
    match FAILURE.get().filter(|cause| cause.kind() != ErrorKind::BrokenPipe) {
        Some(cause) => {
            eprintln!("error: cannot write to standard output: {cause}");
            ExitCode::FAILURE
        }
        None => status,
    }
}

/// Prints the help, version or mistake that the parser stopped at, and gives the status to end with.
pub fn finish_with_usage(usage: &clap::Error) -> ExitCode {
    let printed = usage.print();
    if usage.use_stderr() {
        return ExitCode::from(2);
    }
    note(printed);
    finish(ExitCode::SUCCESS)
}

fn note(outcome: io::Result<()>) {
    if let Err(cause) = outcome {
        FAILURE.get_or_init(|| cause);
    }
}
