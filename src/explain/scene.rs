//! Everything there is to show of one step.

use super::{Cell, Entry, Margin, MarkedTable};
use crate::problem::Sides;
use crate::step::StepKind;

pub struct Scene<'a> {
    pub kind: StepKind,
    /// A few words, such as "Cover the zeros".
    pub title: String,
    /// What the step did and why, in this problem's numbers and labels. It fits four lines of 76 columns.
    pub text: String,
    /// Further sentences, each standing alone, for where there is room: diagnoses, rates, the proof.
    pub remarks: Vec<String>,
    /// The table that the method works on: reduced costs, or the kernel.
    pub matrix: MarkedTable<'a>,
    /// The current plan, without margins: renderers add them from `marginals`.
    pub plan: MarkedTable<'a>,
    /// Each row's and each column's sum against its target, dummies included.
    pub marginals: Sides<Vec<Marginal>>,
    /// The step's named numbers, the most important first.
    pub figures: Vec<Figure>,
    /// What this step's detail pages show, if it has any: "how the lines are found", "other optima".
    pub detail: Option<&'static str>,
}

impl Scene<'_> {
    /// The margins that go round the plan: each line's sum, then its target.
    pub fn plan_margins(&self) -> Sides<Vec<Margin<'_>>> {
        Sides::from_fn(|side| {
            let lines = &self.marginals[side];
            vec![
                Margin::new(side.pick("sent", "got"), |line| Cell::plain(lines[line].sum.clone())),
                Margin::of_masses("want", |line| Cell::plain(lines[line].target.clone())),
            ]
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Marginal {
    pub sum: Entry,
    pub target: Entry,
    /// `sum - target`.
    pub error: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// Its key in `export --format jsonl`.
    pub key: &'static str,
    /// Its name on screen, in at most 12 columns.
    pub name: &'static str,
    pub value: Entry,
}

impl Figure {
    pub fn new(key: &'static str, name: &'static str, value: impl Into<Entry>) -> Self {
        Figure { key, name, value: value.into() }
    }
}
