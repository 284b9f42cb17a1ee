//! Which steps of a long run are worth a page.

use crate::problem::Method;
use crate::step::{Milestone, StepKind};

/// A run of up to this many steps is shown whole. Sinkhorn's steps are all alike, so it has a shorter limit.
const LONGEST_WHOLE: usize = 60;
const LONGEST_WHOLE_SCALING: usize = 12;
/// Of a longer exact run: the steps of each kind that are kept from its start, and the steps kept from its end.
const FIRST_OF_A_KIND: usize = 6;
const LAST: usize = 5;
/// Of a longer scaling: the iterations shown in both their halves.
const FIRST_ITERATIONS: usize = 3;

/// The steps to show, in order. The first and the last are always among them.
pub fn abridge(history: &[Milestone], method: Method) -> Vec<usize> {
    let steps = 0..history.len();
    match method {
        Method::Sinkhorn if steps.len() > LONGEST_WHOLE_SCALING => {
            let is_landmark = |step: usize| step.is_multiple_of(2) && is_round(step / 2);
            steps
                .filter(|&step| step <= 2 * FIRST_ITERATIONS || is_landmark(step) || step + 1 == history.len())
                .collect()
        }
        _ if steps.len() > LONGEST_WHOLE => {
            let mut kept: Vec<usize> = Vec::new();
            for step in steps {
                let kind = history[step].kind;
                let is_early = kept.iter().filter(|&&earlier| history[earlier].kind == kind).count() < FIRST_OF_A_KIND;
                let completes_the_plan =
                    kind == StepKind::Allocate && history.get(step + 1).is_some_and(|next| next.kind != kind);
                if is_early || completes_the_plan || step + LAST >= history.len() {
                    kept.push(step);
                }
            }
            kept
        }
        _ => steps.collect(),
    }
}

/// 1, 2 or 5 times a power of ten.
fn is_round(number: usize) -> bool {
    matches!(number.to_string().trim_end_matches('0'), "1" | "2" | "5")
}
