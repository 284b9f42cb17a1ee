//! How the screen is shared out. A larger one gets more panels, not larger gaps.

use ratatui::layout::{Constraint, Layout, Rect, Size};

/// Below this height, panels have a rule above them in place of a border.
pub const LEAST_BOXED_HEIGHT: u16 = 22;

/// The bands across the screen, from the top.
pub struct Bands {
    pub header: Rect,
    pub body: Rect,
    pub words: Rect,
    pub timeline: Rect,
    pub footer: Rect,
}

impl Bands {
    /// `words_height` includes its frame. With no footer, notices borrow the timeline's row.
    pub fn new(screen: Rect, words_height: u16, has_footer: bool) -> Self {
        let rows = [1, 0, words_height.min(screen.height / 2), 1, u16::from(has_footer)].map(Constraint::Length);
        let [header, body, words, timeline, footer] =
            Layout::vertical([rows[0], Constraint::Fill(1), rows[2], rows[3], rows[4]]).areas(screen);
        Bands { header, body, words, timeline, footer: if has_footer { footer } else { timeline } }
    }
}

/// What the panels of a step would like. A table with no size is too large to show whole.
pub struct Wishes {
    pub matrix: Option<Size>,
    pub plan: Option<Size>,
    pub costs: Option<Size>,
    /// The rows that the figures take, frame included; zero for none.
    pub figures_height: u16,
    /// The rows that a graph needs, frame included.
    pub graph_height: u16,
    /// The tables' number of rows.
    pub rows: u16,
    /// Lines through the matrix and loops on the plan read best with a gap between rows.
    pub has_lines: bool,
    pub has_loops: bool,
    /// The rows that a frame takes.
    pub frame: u16,
    pub presenting: bool,
}

/// Where each panel goes. One that there is no room for is empty.
#[derive(Default)]
pub struct Panels {
    pub matrix: Rect,
    pub plan: Rect,
    pub errors: Rect,
    pub figures: Rect,
    pub costs: Rect,
    pub graph: Rect,
    pub steps: Rect,
    pub error_chart: Rect,
    pub objective_chart: Rect,
}

impl Panels {
    pub fn new(body: Rect, wishes: &Wishes) -> Self {
        match is_roomy(body, wishes.presenting) {
            true => Panels::roomy(body, wishes),
            false => Panels::level(body, wishes).unwrap_or_else(|| Panels::compact(body, wishes)),
        }
    }

    /// For a tall projector: the two tables side by side, over the errors.
    fn level(body: Rect, wishes: &Wishes) -> Option<Self> {
        let errors_height = wishes.frame + 2 + wishes.rows;
        let spaced_height = wishes.plan.filter(|_| wishes.presenting)?.height + wishes.rows;
        let spare = body.height.checked_sub(spaced_height + errors_height)?;
        let (tables, errors) = split_below(body, errors_height + spare / 4);
        let (matrix, plan) = wishes.share(tables);
        Some(Panels { matrix, plan, errors, ..Panels::default() })
    }

    /// About how wide the figures' panel will be, which its height depends on.
    pub fn figures_width(body: Rect, presenting: bool) -> u16 {
        if is_roomy(body, presenting) { (body.width - steps_width(body)) / 3 } else { (body.width / 2).min(44) }
    }

    /// The matrix over the figures, beside the plan over the errors; and the graph, on a wide screen.
    fn compact(body: Rect, wishes: &Wishes) -> Self {
        let spare = body.width.saturating_sub(wishes.tables_width().max(80));
        let has_graph = spare >= 28 && wishes.graph_height <= body.height && !wishes.presenting;
        let (tables, graph) = split_right(body, if has_graph { spare.min(body.width / 3) } else { 0 });
        let (left, right) = wishes.share(tables);
        let least = wishes.frame + 1;
        // What a table leaves below it: spaced out, if it wants that and still leaves `keep` rows.
        let below = |wish: Option<Size>, is_spaced: bool, keep: u16| {
            let left = body.height.saturating_sub(wish.map_or(body.height * 2 / 3, |size| size.height));
            left.checked_sub(wishes.rows - 1).filter(|left| is_spaced && *left >= keep).unwrap_or(left).max(least)
        };
        let figures_height =
            wishes.figures_height.min(below(wishes.matrix, wishes.has_lines, least)).min(wishes.frame + 3);
        let (matrix, figures) = split_below(left, figures_height);
        let (plan, errors) = split_below(right, below(wishes.plan, wishes.has_loops, least + 1).min(body.height / 2));
        Panels { matrix, plan, errors, figures, graph, ..Panels::default() }
    }

    /// The tables in a row, over a row of the smaller panels.
    fn roomy(body: Rect, wishes: &Wishes) -> Self {
        let spare = wishes.plan.map_or(0, |plan| body.height.saturating_sub(plan.height));
        let (top, bottom) = split_below(body, spare.min(body.height * 4 / 9).max((body.height / 3).min(14)));
        let third = top.width / 3;
        let has_costs =
            wishes.costs.is_some_and(|costs| costs.width <= third && wishes.tables_width() + 16 <= 2 * third);
        let (costs, tables) = split_right(top, if has_costs { top.width - third } else { top.width });
        let (matrix, plan) = wishes.share(tables);

        let (bottom, steps) = split_right(bottom, steps_width(body));
        let [first, middle, last] = Layout::horizontal([Constraint::Fill(1); 3]).areas(bottom);
        let (errors, figures) = split_below(middle, wishes.figures_height.min(middle.height / 2));
        let mut panels = Panels { matrix, plan, errors, figures, costs, steps, ..Panels::default() };
        if wishes.graph_height <= bottom.height {
            panels.graph = first;
            (panels.error_chart, panels.objective_chart) =
                split_below(last, if last.height >= 16 { last.height / 2 } else { 0 });
        } else {
            (panels.objective_chart, panels.error_chart) = (first, last);
        }
        panels
    }
}

impl Wishes {
    fn tables_width(&self) -> u16 {
        [self.matrix, self.plan].iter().map(|size| size.map_or(u16::MAX / 4, |size| size.width)).sum()
    }

    /// Half each, unless one table needs more and the other can spare it. The matrix comes first.
    fn share(&self, area: Rect) -> (Rect, Rect) {
        let (half, least) = (area.width / 2, (area.width / 3).min(30));
        let wish = |size: Option<Size>| size.map_or(half, |size| size.width);
        let left_by_matrix = area.width.saturating_sub(wish(self.matrix));
        split_right(area, if left_by_matrix >= least { half.max(wish(self.plan)).min(left_by_matrix) } else { half })
    }
}

fn is_roomy(body: Rect, presenting: bool) -> bool {
    body.width >= 100 && body.height >= 22 && !presenting
}

fn steps_width(body: Rect) -> u16 {
    if body.width >= 160 { 34 } else { 0 }
}

fn split_right(area: Rect, width: u16) -> (Rect, Rect) {
    Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas::<2>(area).into()
}

fn split_below(area: Rect, height: u16) -> (Rect, Rect) {
    Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas::<2>(area).into()
}
