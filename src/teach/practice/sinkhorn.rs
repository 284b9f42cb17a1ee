//! Sinkhorn's question: the factor that scales a line to its mass.

use super::task::{Accepted, Feedback, Task, question};
use super::{Answer, Shape};
use crate::explain::words::{self, capitalised};
use crate::explain::{Entry, Scene, Walkthrough, significant};
use crate::problem::Value;
use crate::step::sinkhorn::Sinkhorn;

/// The significant digits that a factor is asked to.
const DIGITS: usize = 3;

pub fn task(run: &Walkthrough) -> Option<Task<'_>> {
    let state = run.timeline::<Sinkhorn>()?.state();
    let (side, factors) = state.next_factors()?;
    let (sums, masses) = (&state.measurement().sums[side], state.task().table.masses(side));
    let askable = (0..factors.len()).filter(|&line| factors[line].is_normal() && sums[line].is_normal());
    let index = askable.rev().max_by(|&a, &b| factors[a].ln().abs().total_cmp(&factors[b].ln().abs()))?;
    let (factor, sum, mass) = (factors[index], sums[index], masses[index]);

    // The prompt and the table round the sum differently, and a student may work from either.
    let (told, target) = (significant(sum, DIGITS + 1), significant(mass, 2 * DIGITS));
    let from_shown = [told.clone(), Entry::Rough(sum).brief()].map(|shown| mass / shown.parse().unwrap_or(sum));
    let line = words::line(run.problem(), side, index);
    let prompt = format!(
        "{} sums to {told}, and its {} is {target}. By what factor is it scaled? Give {DIGITS} significant digits.",
        capitalised(&line),
        side.mass_noun()
    );
    let hint =
        format!("every cell of {line} is multiplied by the factor, and so is its sum: {told} × factor = {target}.");
    let judge = move |answer: &Answer| {
        let Answer::Number(given) = answer else { return None };
        let given = given.to_f64();
        Some(if from_shown.into_iter().chain([factor]).any(|wanted| rounds_to(wanted, given)) {
            let working = format!("{target} / {told} ≈ {}", significant(factor, DIGITS));
            Ok(Accepted::stepping(format!("The factor is {working}, and every {} is scaled likewise.", side.noun())))
        } else if rounds_to(factor.recip(), given) {
            Err(Feedback::new(format!("That is upside down: divide the {} by the sum.", side.mass_noun())))
        } else {
            Err(Feedback::new(format!(
                "That would bring {line} to {}, not {target}.",
                significant(given * sum, DIGITS + 1)
            )))
        })
    };
    let board = move |(title, sentences), view| {
        let (text, remarks) = words::fit(sentences);
        let mut scene = Scene { title, text, remarks, detail: None, ..run.scene(view) };
        scene.plan.ticks[side] = vec![index];
        scene.matrix.focus = Some(side.cell(index, 0));
        scene
    };
    Some(Task {
        question: question("a scaling factor", prompt, Shape::Number),
        size: state.task().table.shape(),
        board: Box::new(board),
        hint: Feedback::new(hint),
        solution: Answer::Number(Value::Float(factor)),
        judge: Box::new(judge),
    })
}

/// Whether `given` is within half a unit of the last digit asked for.
fn rounds_to(wanted: f64, given: f64) -> bool {
    let unit = 10f64.powf(wanted.log10().floor() + 1.0 - DIGITS as f64);
    (given - wanted).abs() <= 0.5001 * unit
}
