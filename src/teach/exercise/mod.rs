//! Makes distinct, seeded exercises that meet a teacher's request.

mod draft;
mod request;
mod search;
#[cfg(test)]
mod tests;
mod traits;
mod trap;

pub use self::request::{Request, RequestError, Task};
use self::search::Search;
pub use self::traits::Traits;
use crate::problem::{Presentation, Problem};

/// A problem, and what solving it takes.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub problem: Problem,
    pub traits: Traits,
}

/// The first `count` exercises of the seed's series, so that a larger set starts with the smaller one.
pub fn make(request: &Request, count: usize, seed: u64) -> Result<Vec<Exercise>, RequestError> {
    request.check()?;
    let mut search = Search::new(request, seed);
    let exercise = |number| {
        let (draft, traits) = search.next()?;
        let presentation = Presentation {
            title: Some(format!("Exercise {number}")),
            notes: Some(request.instructions()),
            method: Some(request.method()),
            start: match request.task {
                Task::Transport { start, .. } => Some(start),
                Task::Assignment { .. } => None,
            },
            ..Presentation::default()
        };
        Ok(Exercise { problem: draft.exact(request).presentation(presentation).build()?, traits })
    };
    // The steppers hand even a tiny table to the thread pool, which costs nothing only from within the pool.
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| (1..=count).map(exercise).collect())
}
