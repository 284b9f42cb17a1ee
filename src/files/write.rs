//! Writing a file so that a failure leaves the old one whole.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::visible;

/// A failed write.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", visible(&.path.to_string_lossy()))]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// Replaces the file only once `write` has succeeded. A pipe, a device and `-` are written directly.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), WriteError> {
    replace(path, write).map_err(|cause| WriteError { path: path.to_owned(), cause })
}

/// Writes to the file if there is one, and otherwise to standard output.
pub fn write_output(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), WriteError> {
    match path {
        Some(path) => write_atomically(path, write),
        None => buffered(io::stdout().lock(), write).map_err(|cause| WriteError { path: "the output".into(), cause }),
    }
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if path == Path::new("-") || path == Path::new("/dev/stdout") {
        return buffered(io::stdout().lock(), write);
    }
    let existing = fs::metadata(path).ok();
    // A descriptor may be redirected to a regular file, which must not be swapped from under it.
    let is_descriptor = ["/dev/fd", "/dev/stderr", "/proc"].iter().any(|folder| path.starts_with(folder));
    if is_descriptor || existing.as_ref().is_some_and(|file| !file.is_file()) {
        return buffered(OpenOptions::new().append(true).open(path)?, write);
    }
    if existing.is_some_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Resolving the path keeps a symbolic link a link.
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    buffered(&mut file, write)?;
    file.commit()
}

fn buffered(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    out.flush()
}
