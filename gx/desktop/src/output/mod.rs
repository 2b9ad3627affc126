//! The files that a run writes.

mod animation;
mod trace;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use gx::sound::Command;
use gx::{Color, Event, Session, Surface};
use gx_host::replay::{EventLines, Replay};
use image::{ImageFormat, RgbImage};

use crate::audio::WavFile;
use crate::{Error, Options};
use animation::Animation;

/// Saves a surface as a PNG file.
///
/// # Errors
/// If the file cannot be written.
pub fn save_png(surface: &Surface, path: impl AsRef<Path>) -> Result<(), Error> {
    to_image(surface)
        .save_with_format(&path, ImageFormat::Png)
        .map_err(|cause| Error::writing(path.as_ref(), cause))
}

pub(crate) fn to_image(surface: &Surface) -> RgbImage {
    let bytes = surface.pixels().iter().flat_map(|&pixel| Color::from_rgb565(pixel).to_rgb888()).collect();
    let size = surface.size();
    RgbImage::from_raw(size.width as u32, size.height as u32, bytes)
        .expect("a surface has width * height pixels")
}

/// Something being written, with the path to name if that fails.
struct Named<T>(T, PathBuf);

impl<T> Named<T> {
    fn open<E: std::fmt::Display>(
        path: &Option<PathBuf>,
        start: impl FnOnce(File) -> Result<T, E>,
    ) -> Result<Option<Self>, Error> {
        let Some(path) = path else { return Ok(None) };
        let file = File::create(path).map_err(|cause| Error::writing(path, cause))?;
        Ok(Some(Self(start(file).map_err(|cause| Error::writing(path, cause))?, path.clone())))
    }

    fn write<E: std::fmt::Display>(
        this: &mut Option<Self>,
        write: impl FnOnce(&mut T) -> Result<(), E>,
    ) -> Result<(), Error> {
        this.as_mut()
            .map_or(Ok(()), |Self(writer, path)| write(writer).map_err(|cause| Error::writing(path, cause)))
    }

    fn close<E: std::fmt::Display>(
        this: Option<Self>,
        close: impl FnOnce(T) -> Result<(), E>,
    ) -> Result<(), Error> {
        this.map_or(Ok(()), |Self(writer, path)| close(writer).map_err(|cause| Error::writing(&path, cause)))
    }
}

pub(crate) struct Outputs {
    /// Written event by event, so that a killed program still leaves a replay. The end adds the length.
    recording: Option<Named<File>>,
    trace: Option<Named<BufWriter<File>>>,
    /// Whether someone may be reading the trace as it grows.
    is_trace_live: bool,
    gif: Option<Named<Animation<BufWriter<File>>>>,
    wav: Option<Named<WavFile>>,
    screenshot: Option<PathBuf>,
}

impl Outputs {
    /// Refuses paths that cannot work or would destroy an input, before any file is touched.
    pub(crate) fn check(options: &Options) -> Result<(), Error> {
        let mut taken = Vec::from_iter(options.replay.iter().filter_map(|path| path.canonicalize().ok()));
        for path in options.outputs() {
            let folder =
                path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let folder = folder.canonicalize().map_err(|cause| Error::writing(path, cause))?;
            if path.is_dir() {
                return Err(Error::writing(path, "it is a folder"));
            }
            let whole =
                path.canonicalize().unwrap_or_else(|_| folder.join(path.file_name().unwrap_or_default()));
            let is_device = path.exists() && !path.is_file();
            if taken.contains(&whole) && !is_device {
                return Err(Error::wrong_call(format!("{} is given to two options", path.display())));
            }
            taken.push(whole);
        }
        Ok(())
    }

    pub(crate) fn create(options: &Options, header: &Replay) -> Result<Self, Error> {
        let mut endless = header.clone();
        endless.length = None;
        Ok(Self {
            recording: Named::open(&options.record, |mut file| write!(file, "{endless}").map(|()| file))?,
            trace: Named::open(&options.trace, |file| std::io::Result::Ok(BufWriter::new(file)))?,
            is_trace_live: !options.headless,
            gif: Named::open(&options.gif, |file| Animation::new(BufWriter::new(file)))?,
            wav: Named::open(&options.wav, WavFile::new)?,
            screenshot: options.screenshot.clone(),
        })
    }

    pub(crate) fn record(&mut self, events: &[(u32, Event)]) -> Result<(), Error> {
        Named::write(&mut self.recording, |file| file.write_all(EventLines(events).to_string().as_bytes()))
    }

    pub(crate) fn add_frame(
        &mut self,
        tick: u32,
        frame: &Surface,
        session: &mut Session,
    ) -> Result<(), Error> {
        Named::write(&mut self.trace, |file| {
            trace::write_line(file, tick, frame, &session.game().state())?;
            if self.is_trace_live { file.flush() } else { Ok(()) }
        })?;
        Named::write(&mut self.gif, |gif| gif.add_tick(frame.pixels()))
    }

    pub(crate) fn add_sound(&mut self, commands: &[Command], loudness: u8) -> Result<(), Error> {
        Named::write(&mut self.wav, |wav| wav.add_tick(commands, loudness))
    }

    /// Says whether a recording was still going.
    pub(crate) fn end_recording(&mut self, log: &Replay) -> Result<bool, Error> {
        let Some(Named(_, path)) = self.recording.take() else { return Ok(false) };
        // A pipe already has the events, and cannot be rewritten.
        if path.is_file() {
            fs::write(&path, log.to_string()).map_err(|cause| Error::writing(&path, cause))?;
        }
        Ok(true)
    }

    /// Completes every file, even if one fails.
    pub(crate) fn finish(mut self, log: &Replay, frame: &Surface) -> Result<(), Error> {
        let results = [
            self.end_recording(log).map(drop),
            Named::close(self.trace, |mut file| file.flush()),
            Named::close(self.gif, |gif| gif.finish(frame.pixels())),
            Named::close(self.wav, WavFile::finish),
            self.screenshot.map_or(Ok(()), |path| save_png(frame, path)),
        ];
        results.into_iter().collect()
    }
}
