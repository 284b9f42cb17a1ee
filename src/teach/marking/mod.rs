//! Marks a student's successive Hungarian tables.
//!
//! Each table is explained as the step from the one before that needs the fewest mistakes. The next is then judged
//! from the student's own table, as examiners do, so that a slip counts once.

mod adjustment;
mod blocks;
mod covers;
mod pairs;
mod preparation;
mod reading;
mod reduction;
mod row;
mod slip;
mod step;
mod table;
#[cfg(test)]
mod tests;
mod total;

pub use self::reading::WorkingError;
use self::reading::{Working, Written};
pub use self::slip::Slip;
use self::slip::{Cause, Mistake};
use self::step::{Account, Action, Stage, Step};
use self::table::Table;
use crate::files::ReadOptions;
use crate::problem::{Exact, Number, Problem, Side, Value};
use crate::step::{Matching, Place};

/// A table with more mistakes than this, and more than it has rows, is not an attempt at any step.
const MOST_MISTAKES: usize = 3;

/// A marked working.
#[derive(Clone, Debug, PartialEq)]
pub struct Marks {
    /// What each table was taken to be, such as "rows reduced".
    pub steps: Vec<&'static str>,
    pub slips: Vec<Slip>,
    /// Whether the last table, right or wrong, needs no further step.
    pub is_finished: bool,
}

/// Marks the text of a working. Needs [`Problem::has_equal_masses`].
pub fn mark(problem: &Problem, text: &str, options: &ReadOptions) -> Result<Marks, WorkingError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let Working { tables, listed } = reading::read(&text, problem, options)?;
    let mut examiner = Examiner::new(problem);
    let mut finished_at = None;
    for (index, Written { line, readings }) in tables.iter().enumerate() {
        examiner.examine(readings, &tables[index + 1..]);
        finished_at = examiner.is_finished().then(|| finished_at.unwrap_or(*line));
    }
    if let Some(line) = finished_at {
        examiner.check_answer(&listed, &text.split_inclusive('\n').skip(line).collect::<String>());
    }
    Ok(Marks { is_finished: examiner.is_finished(), steps: examiner.steps, slips: examiner.slips })
}

struct Examiner<'a> {
    problem: &'a Problem,
    costs: Table,
    is_feasible: bool,
    /// What the next table may follow from: the student's own latest, and after a slip the right one too.
    starts: Vec<Table>,
    stage: Stage,
    /// Barred cells whose numbers count, since the student has made zeros of them.
    unbarred: Vec<Place>,
    awaits_dummy: bool,
    steps: Vec<&'static str>,
    slips: Vec<Slip>,
}

impl<'a> Examiner<'a> {
    fn new(problem: &'a Problem) -> Self {
        let costs = Table::from_shape_fn(problem.shape(), |(row, column)| problem.cost(row, column).map(as_shown));
        let first = table::numbers(&costs).next().map(|(_, cost)| cost);
        let has_direction = table::numbers(&costs).any(|(_, cost)| Some(cost) != first);
        Examiner {
            problem,
            is_feasible: table::matched(&costs, |_| true).1.size() == table::pairs_needed(&costs),
            starts: vec![costs.clone()],
            stage: Stage { must_convert: problem.maximizes(), has_direction, ..Stage::default() },
            unbarred: Vec::new(),
            awaits_dummy: !costs.is_square(),
            steps: Vec::new(),
            slips: Vec::new(),
            costs,
        }
    }

    /// Marks one table, in whichever of its readings makes the most sense.
    fn examine(&mut self, readings: &[Table], later: &[Written]) {
        let next = later.first().map(|next| self.masked(&next.readings[0]));
        let explained = readings.iter().map(|typed| (typed, self.explain(&self.masked(typed), next.as_ref())));
        let (typed, mut account) =
            explained.min_by_key(|(_, account)| account.mistakes.len()).expect("it has a reading");
        if !account.mistakes.is_empty() && self.is_finished() {
            if readings.iter().any(|typed| table::differences(&self.costs, typed).next().is_none()) {
                return self.record("the original entries", Vec::new(), typed);
            }
            if let Some(cells) = readings.iter().find_map(|typed| self.as_assignment(typed)) {
                return self.record("the assignment", Vec::from_iter(self.off_zero(&cells)), typed);
            }
        }
        if account.mistakes.len() > MOST_MISTAKES.max(typed.nrows()) {
            account = Account { action: Action::Adjust, must_convert: false, ..account };
            account.mistakes = vec![Mistake::new(Cause::NoStep, None)];
        }
        self.stage.must_convert = account.must_convert;
        self.check_barred(typed, &mut account);
        self.check_dummy(typed, later, &mut account);

        let name = self.name(&account, typed);
        let Account { action, mistakes, right, .. } = account;
        let own = self.masked(typed);
        let reduced: &[Side] = match action {
            Action::Prepare => &[],
            Action::Reduce(sides) => sides,
            Action::Adjust | Action::BeginAdjusting(_) => &Side::BOTH,
        };
        reduced.iter().for_each(|&side| self.stage.reduced[side] = true);
        self.starts = vec![if let Action::BeginAdjusting(completed) = action { completed } else { own }];
        self.starts.extend((!mistakes.is_empty()).then_some(right));
        self.record(name, mistakes, typed);
    }

    fn explain(&self, written: &Table, next: Option<&Table>) -> Account {
        let steps = self.starts.iter().map(|before| Step { before, written, next, stage: self.stage });
        // Where two accounts are as good, the step that was due wins: an adjustment only once the table is reduced.
        let is_due = |step: &Step<'_>| {
            Side::BOTH.into_iter().all(|side| self.stage.reduced[side] || table::unreduced(step.before, side).is_none())
        };
        let accounts = steps.flat_map(|step| {
            let adjustments = |is_wanted: bool| is_wanted.then(|| adjustment::accounts(step)).into_iter().flatten();
            let copy = reduction::accounts(step).take(1);
            copy.chain(adjustments(is_due(&step))).chain(reduction::accounts(step)).chain(adjustments(!is_due(&step)))
        });
        Account::likeliest(accounts).expect("any table can be taken for a copy")
    }

    fn is_barred(&self, place: Place) -> bool {
        matches!(self.costs.get(place), Some(None)) && !self.unbarred.contains(&place)
    }

    /// The table without whatever stands in its barred cells.
    fn masked(&self, typed: &Table) -> Table {
        Table::from_shape_fn(typed.dim(), |place| typed[place].clone().filter(|_| !self.is_barred(place)))
    }

    /// A barred cell may hold any number until that number is as good as a zero. It then explains the whole step.
    fn check_barred(&mut self, typed: &Table, account: &mut Account) {
        let floor =
            table::smallest(table::numbers(typed)).map(|(_, least)| least).filter(|&least| *least <= Exact::ZERO);
        let used = table::numbers(typed).filter(|&(place, entry)| Some(entry) == floor && self.is_barred(place));
        let used: Vec<Place> = used.map(|(place, _)| place).collect();
        if let [first, ref others @ ..] = used[..]
            && !self.stage.must_convert
        {
            let mistake = Mistake { others: others.len(), ..Mistake::new(Cause::BarredCellUsed, Some(first)) };
            account.mistakes = Vec::from_iter(self.is_feasible.then_some(mistake));
            self.unbarred.extend(used);
        }
    }

    /// The shorter side may be reduced before the dummies are added, since they would not change its minima.
    fn check_dummy(&mut self, typed: &Table, later: &[Written], account: &mut Account) {
        let is_harmless = match account.action {
            Action::Prepare => true,
            Action::Reduce(&[side]) if table::count(typed, side) == table::pairs_needed(typed) => {
                later.iter().any(|later| later.readings[0].is_square())
            }
            _ => false,
        };
        if self.awaits_dummy && !typed.is_square() && !is_harmless {
            account.mistakes.insert(0, Mistake::new(Cause::MissingDummy, None));
        }
        self.awaits_dummy &= !typed.is_square() && is_harmless;
    }

    /// The chosen cells, if the table gives the answer: ones or costs among zeros, or any numbers among dashes.
    fn as_assignment(&self, typed: &Table) -> Option<Vec<Place>> {
        let is_sparse = table::numbers(typed).count() == table::pairs_needed(typed);
        let (chosen, matching) = table::matched(typed, |entry| is_sparse || !entry.is_zero());
        let is_mark =
            |place| is_sparse || typed[place] == Some(Exact::ONE) || self.costs.get(place) == typed.get(place);
        let is_assignment = chosen.places().all(|place| matching.contains(place) && is_mark(place));
        (is_assignment && matching.size() == table::pairs_needed(typed)).then(|| matching.pairs().collect())
    }

    fn off_zero(&self, chosen: &[Place]) -> Option<Mistake> {
        let is_off_zero = |&&place: &&Place| self.starts[0].get(place).is_some_and(|entry| *entry != Some(Exact::ZERO));
        chosen.iter().find(is_off_zero).map(|&place| Mistake::new(Cause::AssignedOffZero, Some(place)))
    }

    /// After a slip the answer follows from a wrong table, and is not judged.
    fn check_answer(&mut self, listed: &[Place], ending: &str) {
        if self.is_feasible && self.slips.is_empty() {
            let mistake =
                self.off_zero(listed).or_else(|| self.wrong_pair(ending)).or_else(|| self.wrong_total(ending));
            self.slips
                .extend(mistake.map(|mistake| mistake.into_slip(self.problem, self.steps.len() - 1, &self.costs)));
        }
    }

    /// A list may run from rows or from columns. Without given labels, the student may also letter the rows.
    fn wrong_pair(&self, ending: &str) -> Option<Mistake> {
        let mut lists = Side::BOTH.map(|first| pairs::named(ending, self.problem, first)).to_vec();
        if Side::BOTH.iter().all(|&side| self.problem.given_labels(side).is_none()) {
            let transposed = |list: &Vec<Place>| list.iter().map(|&(row, column)| (column, row)).collect();
            lists.extend(lists.iter().map(transposed).collect::<Vec<_>>());
        }
        // A list of fewer pairs than an assignment has is some other remark.
        let lists = lists.iter().filter(|list| list.len() >= table::pairs_needed(&self.costs));
        lists.map(|list| self.off_zero(list)).collect::<Option<Vec<_>>>()?.into_iter().next()
    }

    /// The last total counts. One who maximises may also give that of the converted table, so then any may be right.
    fn wrong_total(&self, ending: &str) -> Option<Mistake> {
        let (_, matching) = table::matched(&self.starts[0], Exact::is_zero);
        let costs = matching.pairs().filter_map(|place| self.costs.get(place)?.as_ref());
        let right = costs.fold(Exact::ZERO, |sum, cost| sum + cost);
        let weighted = &right * as_shown(self.problem.mass(Side::Rows, 0));
        let is_right = |claim: &Exact| *claim == right || *claim == weighted;
        let claims = total::claims(ending, &self.costs);
        let claimed = claims.last()?.clone();
        let is_accepted = is_right(&claimed) || (self.problem.maximizes() && claims.iter().any(is_right));
        (!is_accepted).then(|| Mistake::new(Cause::WrongTotal { claimed, right }, None))
    }

    /// Whether the zeros hold a full assignment, or the lines leave only barred cells and so show that there is none.
    fn is_finished(&self) -> bool {
        let last = &self.starts[0];
        let (zeros, matching) = table::matched(last, Exact::is_zero);
        let cover = Matching::empty(last.dim()).complete(&zeros);
        let is_stuck = table::numbers(last).all(|(place, _)| cover.lines_through(place) > 0);
        let is_minimised = !self.stage.faces_wrong_way() && (self.stage.has_slipped || !table::has_negative(last));
        is_minimised && (matching.size() == table::pairs_needed(last) || is_stuck)
    }

    fn name(&self, account: &Account, typed: &Table) -> &'static str {
        let is_copy = self.starts.contains(&account.right);
        match account.action {
            _ if account
                .mistakes
                .iter()
                .any(|mistake| matches!(mistake.cause, Cause::NoStep | Cause::SkippedSteps)) =>
            {
                "no one step"
            }
            Action::Prepare if is_copy && self.steps.is_empty() => "the starting table",
            Action::Prepare if is_copy => "copied",
            Action::Prepare if typed.len() > self.starts[0].len() => "made square",
            Action::Prepare => "converted",
            Action::Reduce([side]) => side.pick("rows reduced", "columns reduced"),
            Action::Reduce(_) => "rows and columns reduced",
            Action::Adjust => "adjusted",
            Action::BeginAdjusting(_) => "adjusted in part",
        }
    }

    fn record(&mut self, name: &'static str, mistakes: Vec<Mistake>, typed: &Table) {
        self.stage.has_slipped |= !mistakes.is_empty();
        self.slips.extend(mistakes.into_iter().map(|mistake| mistake.into_slip(self.problem, self.steps.len(), typed)));
        self.steps.push(name);
    }
}

/// A float as the decimal that it prints as, which is what a student copies.
fn as_shown(value: Value) -> Exact {
    let shown = crate::files::parse_number(&value.to_string()).ok().and_then(|number| number.as_exact().cloned());
    value.as_exact().cloned().or(shown).unwrap_or_else(|| Exact::from_f64(value.to_f64()))
}
