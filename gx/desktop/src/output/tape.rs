//! An output that is a whole file after every write, so that nothing depends on how the program ends.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::{Error, paths};

/// A body that only grows, and an ending that each addition replaces.
pub(crate) struct Tape {
    path: PathBuf,
    medium: Medium,
    body_bytes: u64,
    ending: Vec<u8>,
}

enum Medium {
    File(File),
    /// A pipe, a device or standard output. It cannot go back, so it gets its ending last and no patches.
    Stream(Box<dyn Write>),
    /// Its reader has left, or a write has failed. It takes no more.
    Closed,
}

impl Tape {
    /// `-` is standard output.
    pub(crate) fn create(path: &Path) -> Result<Self, Error> {
        let medium = if paths::is_standard_output(path) {
            Medium::Stream(Box::new(io::stdout()))
        } else {
            let file = File::create(path).map_err(|cause| Error::writing(path, cause))?;
            if path.is_file() { Medium::File(file) } else { Medium::Stream(Box::new(file)) }
        };
        Ok(Self { path: path.into(), medium, body_bytes: 0, ending: Vec::new() })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether what has been written can still be changed.
    pub(crate) fn is_file(&self) -> bool {
        matches!(self.medium, Medium::File(_))
    }

    pub(crate) fn is_closed(&self) -> bool {
        matches!(self.medium, Medium::Closed)
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.write(bytes, Vec::new())
    }

    /// Makes the ending part of the body, all but its last `dropped` bytes, and starts a new one.
    pub(crate) fn advance(&mut self, dropped: usize, ending: Vec<u8>) -> Result<(), Error> {
        let kept = self.ending[..self.ending.len().saturating_sub(dropped)].to_vec();
        self.write(&kept, ending)
    }

    /// Overwrites part of the body, if this is a file.
    pub(crate) fn patch(&mut self, offset: u64, bytes: &[u8]) -> Result<(), Error> {
        let Medium::File(file) = &mut self.medium else { return Ok(()) };
        let outcome = write_at(file, offset, bytes);
        self.settle(outcome)
    }

    /// Overwrites part of the ending.
    pub(crate) fn patch_ending(&mut self, offset: usize, bytes: &[u8]) -> Result<(), Error> {
        self.ending[offset..][..bytes.len()].copy_from_slice(bytes);
        self.patch(self.body_bytes + offset as u64, bytes)
    }

    /// Ends a file by putting `bytes` in place of all that it holds. If they are no longer, that needs no free space.
    pub(crate) fn finish_as(mut self, bytes: &[u8]) -> Result<(), Error> {
        let Medium::File(file) = &mut self.medium else { return self.finish() };
        let outcome = write_at(file, 0, bytes).and_then(|()| file.set_len(bytes.len() as u64));
        self.settle(outcome)
    }

    pub(crate) fn finish(mut self) -> Result<(), Error> {
        if self.is_file() { Ok(()) } else { self.advance(0, Vec::new()) }
    }

    /// If there is no room for it all, a file goes back to what it was.
    fn write(&mut self, bytes: &[u8], ending: Vec<u8>) -> Result<(), Error> {
        let outcome = match &mut self.medium {
            Medium::File(file) => write_at(file, self.body_bytes, bytes)
                .and_then(|()| file.write_all(&ending))
                .inspect_err(|_| {
                    let _ = file.set_len(self.body_bytes + self.ending.len() as u64);
                    let _ = write_at(file, self.body_bytes, &self.ending);
                }),
            Medium::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Medium::Closed => Ok(()),
        };
        self.body_bytes += bytes.len() as u64;
        self.ending = ending;
        self.settle(outcome)
    }

    /// A reader such as `head` that has seen enough is no error.
    fn settle(&mut self, outcome: io::Result<()>) -> Result<(), Error> {
        let Err(cause) = outcome else { return Ok(()) };
        self.medium = Medium::Closed;
        if cause.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(Error::writing(&self.path, cause)) }
    }
}

fn write_at(file: &mut File, offset: u64, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(bytes)
}
