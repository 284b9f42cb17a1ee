//! The explorer's screens, through `couplet frame`.

use insta::assert_snapshot;

use crate::program::{couplet, couplet_in, couplet_with_input};

fn frame(sample: &str, keys: &str, more: &[&str]) -> String {
    couplet(&[&["frame", "--sample", sample, "--keys", keys], more].concat()).ok()
}

/// Every screen that the right arrow reaches after `keys`.
fn every_frame(sample: &str, keys: &str, more: &[&str]) -> Vec<String> {
    let mut frames: Vec<String> = Vec::new();
    for steps in 0.. {
        let next = frame(sample, &format!("{keys} right*{steps}"), more);
        if frames.contains(&next) {
            break;
        }
        frames.push(next);
    }
    frames
}

#[track_caller]
fn assert_shows(frame: &str, text: &str) {
    assert!(frame.contains(text), "no {text:?} in\n{frame}");
}

#[test]
fn every_frame_of_both_lessons() {
    for (sample, steps, total) in [("lesson-1", 5, "= 12"), ("lesson-2", 7, "= 15")] {
        let frames = every_frame(sample, "", &[]);
        assert_eq!(frames.len(), steps);
        assert_shows(&frames[steps - 1], total);
        assert_snapshot!(sample, frames.join("\n"));
    }
}

#[test]
fn every_frame_of_a_sinkhorn_run() {
    assert_snapshot!(every_frame("lesson-1", "", &["--epsilon", "5", "--tolerance", "1e-4"]).join("\n"));
}

#[test]
fn every_frame_of_a_simplex_run() {
    assert_snapshot!(every_frame("vogel", "", &["--start", "vogel"]).join("\n"));
}

#[test]
fn every_page_of_a_cover_in_detail() {
    assert_snapshot!(every_frame("augmenting-path", "right*3 d", &[]).join("\n"));
}

#[test]
fn large_and_small_screens() {
    assert_snapshot!("large-hungarian", frame("lesson-2", "right*3", &["--screen", "200x55"]));
    assert_snapshot!("large-sinkhorn", frame("uneven-masses", "right*9", &["--screen", "140x40"]));
    assert_snapshot!("projector", frame("lesson-2", "right*3", &["--screen", "60x18", "--present"]));
}

#[test]
fn styles() {
    for theme in ["dark", "light", "mono"] {
        let styled = frame("lesson-2", "right*3", &["--format", "ansi", "--theme", theme]);
        assert_eq!(styled.contains("[38;"), theme != "mono");
        assert_snapshot!(format!("styled-{theme}"), styled.replace('\u{1b}', "␛"));
    }
}

#[test]
fn dialogs() {
    assert_snapshot!("picker", couplet(&["frame"]).ok());
    assert_snapshot!("help", frame("lesson-2", "?", &[]));
    assert_snapshot!("notes", frame("stall", "g 200 enter n", &[]));
}

#[test]
fn stepping_back_shows_the_same_screen_as_stepping_there() {
    for method in ["hungarian", "sinkhorn", "simplex"] {
        let at = |keys| frame("lesson-1", keys, &["--method", method, "--epsilon", "3"]);
        assert_eq!(at("end home pgdn*4 left"), at("right*3"));
    }
}

#[test]
fn the_three_panels_are_on_every_screen() {
    for (method, screen) in ["hungarian", "sinkhorn", "simplex"]
        .into_iter()
        .flat_map(|method| ["60x18", "80x24", "200x55"].map(|screen| (method, screen)))
    {
        let shown = frame("maximise", "right*4", &["--method", method, "--screen", screen]);
        for text in ["Ada", " Plan ", " Marginal errors ", "Step 4"] {
            assert_shows(&shown, text);
        }
    }
}

#[test]
fn ascii_is_only_ascii() {
    for (sample, keys) in
        [("lesson-2", "right*3"), ("lesson-2", "tab right ?"), ("vogel", "right*7"), ("monge-map", "right*4")]
    {
        let shown = frame(sample, keys, &["--ascii", "--screen", "140x40", "--format", "ansi"]);
        assert!(shown.is_ascii(), "{shown}");
    }
}

#[test]
fn labels_stay_text_and_wide_ones_align() {
    let problem = r#"{"title": "<b>\u001b[2J", "rows": ["東京", "a\u001b]0;x\u0007"], "columns": ["A&B", "Ü"], "cost": [[1, 2], [3, 5]]}"#;
    let shown =
        |format| couplet_with_input(&["frame", "-", "--format", format, "--keys", "end"], problem.as_bytes()).ok();
    let text = shown("text");
    assert!(!text.contains(|character: char| character.is_control() && character != '\n'));
    let columns = |line: &str| line.chars().count() + line.matches(['東', '京']).count();
    assert!(text.lines().filter(|line| line.starts_with('│')).all(|line| columns(line) == 80), "{text}");
    assert!(shown("svg").contains("&lt;b&gt;") && !shown("svg").contains("A&B"));
}

#[test]
fn the_lines_that_practice_draws_in_reply_are_accepted() {
    let at = |keys| couplet(&["frame", "--sample", "lesson-2", "--practice", "--keys", keys]).ok();
    assert_shows(&at("a a _ down _ down _ enter"), "No. That covers every zero with 3 lines");
    assert_shows(&at("a a _ down _ down _ enter enter"), "Right.");
}

#[test]
fn small_screens_shorten_numbers_before_they_drop_columns() {
    for (sample, screen) in [("lesson-2", "60x18"), ("maximise", "80x24"), ("uneven-masses", "80x24")] {
        let keys = ["--method", "sinkhorn", "--keys", "right*3"];
        let shown = couplet(&[&["frame", "--sample", sample, "--screen", screen], &keys[..]].concat()).ok();
        assert!(!shown.contains(['▸', '◂']) && shown.contains("sent"), "{shown}");
    }
}

#[test]
fn a_large_table_zooms_from_a_heat_map_to_its_numbers() {
    let at = |keys| couplet(&["frame", "--generate", "machol-wien", "--size", "120", "--keys", keys]).ok();
    assert_shows(&at(""), "▓");
    assert_shows(&at("+"), "rows 1-30, columns 1-30");
    assert!(!at("+*9").contains('▓'));
    assert_shows(&at("+*9 enter down*99 right*99"), "Cell (100, 100)");
    assert_eq!(at("+*9 -*9"), at(""));
}

#[test]
fn edits_change_the_answer_and_undo_restores_it() {
    assert_shows(&frame("lesson-2", "enter 0 enter esc end", &[]), "= 14");
    assert_shows(&frame("lesson-2", "enter x down x down x esc end", &[]), "column");
    assert_shows(&frame("lesson-2", "m end", &[]), "upper bound 24 → 20 → 18");
    assert_shows(&frame("lesson-2", "r c", &[]), "4×4");
    assert_shows(&frame("lesson-2", "enter right*3 2 enter", &[]), "Hungarian does not apply");
    assert_shows(&frame("lesson-2", "enter e type:1O enter", &[]), "1O");
    assert_eq!(frame("lesson-2", "m C enter x esc u u u", &[]), frame("lesson-2", "", &[]));
}

#[test]
fn a_blank_table_is_typed_a_cell_at_a_time() {
    let keys = "end up enter 2 enter 4 enter 1/2 enter 1 enter 9 enter esc end";
    assert_shows(&couplet(&["frame", "--keys", keys]).ok(), "= 1.5");
}

#[test]
fn epsilon_changes_at_the_same_step() {
    assert_eq!(
        frame("lesson-1", "right*3 [ [ ]", &["--epsilon", "2"]),
        frame("lesson-1", "right*3", &["--epsilon", "1"])
    );
}

#[test]
fn saving_asks_before_it_replaces_and_reopens_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| couplet_in(folder.path(), args, b"").ok();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    std::fs::write(folder.path().join("costs.csv"), "1,2\n3,5\n").unwrap();

    assert_shows(&run(&["frame", "costs.csv", "--keys", "enter 1/3 enter q"]), "Unsaved edits");
    assert_shows(&run(&["frame", "costs.csv", "--keys", "enter 7 enter s type:costs.csv enter"]), "already exists");
    assert_eq!(read("costs.csv"), "1,2\n3,5\n");
    assert_shows(&run(&["frame", "costs.csv", "--keys", "enter 1/3 enter s enter"]), "Wrote costs.json");
    assert_shows(&run(&["frame", "costs.json"]), "1/3");

    run(&["frame", "costs.csv", "--keys", "w enter H type:steps.md enter"]);
    run(&["solve", "costs.csv", "--plan", "solved.csv"]);
    assert_eq!(read("costs-plan.csv"), read("solved.csv"));
    assert_shows(&read("steps.md"), "Cover the zeros");
}

#[test]
fn a_file_that_does_not_open_leaves_the_problem_as_it_was() {
    assert_shows(&frame("lesson-2", "right o type:no-such.csv enter", &[]), "Not opened");
    assert_eq!(frame("lesson-2", "right o type:no-such.csv enter esc", &[]), frame("lesson-2", "right", &[]));
}

#[test]
fn practice_hides_the_step_gives_reasons_and_keeps_a_tally() {
    let at = |keys: &str| frame("lesson-2", keys, &["--practice"]);
    assert_shows(&at("end"), "Answer first");
    let minima = "1,5,5 enter 0 space 2 space 1 enter";
    assert_shows(&at(&format!("{minima} | enter")), "uncovered");
    let rest = "down _ enter 1 enter a";
    assert_shows(&at(&format!("{minima} | enter {rest}")), "Your turn");
    assert_shows(&at(&format!("{minima} | {rest} up space down right*2 space down left space enter")), "Tally: 5 of 6");
}

#[test]
fn bad_arguments_are_refused() {
    for args in
        [&["--keys", "rihgt"], &["--screen", "99999x99999"], &["--view", "quantiles"], &["--method", "hungarian"]]
    {
        assert_eq!(couplet(&[&["frame", "--sample", "vogel"], &args[..]].concat()).status, 2, "{args:?}");
    }
    let off_a_terminal = couplet(&["--sample", "lesson-1"]);
    assert_eq!(off_a_terminal.status, 2);
    assert!(["solve", "frame", "export"].iter().all(|command| off_a_terminal.stderr.contains(command)));
}
