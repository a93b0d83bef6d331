//! Pipes and terminals, which may keep a reader or a writer waiting for ever.
//!
//! Each wait is a short one, followed by a look at the stop flag. No thread is left behind to
//! swallow what is typed after Ctrl-C.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

/// A file whose reads and writes give up once the work is called off.
pub struct Stoppable(File);

impl Stoppable {
    pub fn stdin() -> io::Result<Self> {
        platform::copy_of(io::stdin()).map(Self)
    }

    pub fn open(path: &Path, options: &mut OpenOptions) -> io::Result<Self> {
        platform::open(path, options).map(Self)
    }
}

impl Read for Stoppable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        platform::when_ready(&self.0, Direction::In, |mut file| file.read(buffer))
    }
}

impl Write for Stoppable {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        platform::when_ready(&self.0, Direction::Out, |mut file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Direction {
    In,
    Out,
}

pub use platform::standard_stream_at;

#[cfg(unix)]
mod platform {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt};
    use std::path::Path;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::OFlags;
    use rustix::io::Errno;

    use super::Direction;
    use crate::support::stop::{self, PATIENCE};

    pub fn copy_of(stream: impl AsFd) -> io::Result<File> {
        stream.as_fd().try_clone_to_owned().map(File::from)
    }

    /// Standard output or error, if that is where a path leads.
    pub fn standard_stream_at(path: &Path) -> Option<File> {
        let target = path.metadata().ok()?;
        crate::screen::output::flush();
        let is_target = |stream: &File| {
            let about = stream.metadata();
            about.is_ok_and(|about| (about.dev(), about.ino()) == (target.dev(), target.ino()))
        };
        [copy_of(io::stdout()), copy_of(io::stderr())].into_iter().flatten().find(is_target)
    }

    pub fn open(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
        options.custom_flags(OFlags::NONBLOCK.bits() as i32);
        let is_pipe = path.metadata().is_ok_and(|about| about.file_type().is_fifo());
        loop {
            match options.open(path) {
                // Nobody reads from the pipe yet.
                Err(error) if is_pipe && Errno::from_io_error(&error) == Some(Errno::NXIO) => {
                    stop::check().map_err(io::Error::other)?;
                    std::thread::sleep(PATIENCE);
                }
                outcome => return outcome,
            }
        }
    }

    pub fn when_ready<T>(
        file: &File,
        direction: Direction,
        mut act: impl FnMut(&File) -> io::Result<T>,
    ) -> io::Result<T> {
        let wanted = match direction {
            Direction::In => PollFlags::IN,
            Direction::Out => PollFlags::OUT,
        };
        let patience = Timespec::try_from(PATIENCE).map_err(io::Error::other)?;
        loop {
            stop::check().map_err(io::Error::other)?;
            match poll(&mut [PollFd::new(file, wanted)], Some(&patience)) {
                Ok(0) | Err(Errno::INTR) => {}
                Ok(_) => match act(file) {
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                    outcome => return outcome,
                },
                Err(error) => return Err(error.into()),
            }
        }
    }
}

/// Windows itself ends a console's read on Ctrl-C.
#[cfg(windows)]
mod platform {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::os::windows::io::AsHandle;
    use std::path::Path;

    use super::Direction;
    use crate::support::stop;

    pub fn copy_of(stream: impl AsHandle) -> io::Result<File> {
        stream.as_handle().try_clone_to_owned().map(File::from)
    }

    pub fn standard_stream_at(_: &Path) -> Option<File> {
        None
    }

    pub fn open(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
        options.open(path)
    }

    pub fn when_ready<T>(
        file: &File,
        _: Direction,
        mut act: impl FnMut(&File) -> io::Result<T>,
    ) -> io::Result<T> {
        stop::check().map_err(io::Error::other)?;
        act(file)
    }
}
