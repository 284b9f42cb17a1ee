//! Where a problem comes from, kept so that it can be read again.

use std::path::PathBuf;
use std::sync::Arc;

use ndarray::Array2;

use crate::files::{self, Loaded, ReadError, ReadOptions, samples};
use crate::problem::generate::{Kind, generate};
use crate::problem::{MAX_EXACT_CELLS, Problem, Value, check_size};

pub type Loader = Arc<dyn Fn(&ReadOptions) -> Result<Loaded, ReadError> + Send + Sync>;

#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    /// Pasted or piped text.
    Bytes {
        name: String,
        bytes: Arc<[u8]>,
    },
    /// A place in [`samples::ALL`].
    Sample(usize),
    Generated {
        kind: Kind,
        shape: (usize, usize),
        seed: u64,
    },
    Blank((usize, usize)),
    /// Whatever else the command line can name.
    Other {
        name: String,
        load: Loader,
    },
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Source::File(path) => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned(),
            Source::Sample(index) => samples::ALL[*index].name.to_owned(),
            Source::Generated { kind, .. } => kind.name().to_owned(),
            Source::Blank(_) => "untitled".to_owned(),
            Source::Bytes { name, .. } | Source::Other { name, .. } => name.clone(),
        }
    }

    pub fn load(&self, options: &ReadOptions) -> Result<Loaded, ReadError> {
        match *self {
            Source::File(ref path) => files::read_path(path, options),
            Source::Bytes { ref name, ref bytes } => files::read_bytes(name, bytes, options),
            Source::Sample(index) => files::read_sample(&samples::ALL[index], options),
            Source::Generated { kind, shape, seed } => files::adopt(generate(kind, shape.0, shape.1, seed)?, options),
            Source::Blank(shape) => {
                check_size(shape.0, shape.1)?;
                let zeros = match shape.0 * shape.1 <= MAX_EXACT_CELLS {
                    true => Problem::from_values(Array2::from_elem(shape, Some(Value::ZERO))),
                    false => Problem::from_costs(Array2::zeros(shape)),
                };
                files::adopt(zeros, options)
            }
            Source::Other { ref load, .. } => load(options),
        }
    }
}
