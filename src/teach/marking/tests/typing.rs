//! The ways in which a working is typed and ended.

use super::*;

#[test]
fn workings_are_read_as_students_type_them() {
    for working in [
        "Ana, 3 March // Row minima: 1 5 5 / 0 3 4 / 0 2 1 / 0 3 3 / Step 2 - 3 columns / 0 1 3 / 0 0 0 / 0 1 2",
        "1 4 5 | 1 / 5 7 6 | 5 / 5 8 8 | 5 // 0 3 4 / 0 2 1 / 0 3 3 / min 0 2 1 // 0 1 3 / 0 0 0 / 0 1 2",
        "  1 2 3 / 1 0 3 4 / 2 0 2 1 / 3 0 3 3 // X 0 1 3 / Y 0 0 0 / Z 0 1 2",
        "[0] 3 4 (-1) / [0] 2 1 (-5) / [0] 3 3 (-5) // [0] ‹1› 3 / ━━0━━[0]━━0━━ / 0 (1) 2",
        "[[0, 3, 4], /  [0, 2, 1], /  [0, 3, 3]] // | | A | B | C | / |---|---|---|---| / | 1 | **0** | 1 | 3 | / | 2 | 0 | 0 | 0 | / | 3 | 0 | 1 | 2 |",
        r"$$\begin{pmatrix} 0 & 3 & 4 \\ 0 & 2 & 1 \\ 0 & 3 & 3 \end{pmatrix}$$ // 0,0;1,0;3,0 / 0;0;0 / 0;1;2",
    ] {
        let marks = marked(&lesson(), working);
        assert_eq!((marks.slips.len(), marks.is_finished), (0, false), "{working}: {marks:?}");
        assert!(marks.steps.ends_with(&["rows reduced", "columns reduced"]), "{working}: {marks:?}");
    }
    for ending in
        ["1 - 1 / 2 - 3 / 3 - 2", "1 -> A, 2 -> C, 3 -> B / Cost = 15", "1 3 2", "15", "1 0 0 / 0 0 1 / 0 1 0"]
    {
        let marks = marked(&lesson(), &format!("{LESSON} // {ending}"));
        assert_eq!((marks.slips.len(), marks.is_finished), (0, true), "{ending}: {marks:?}");
    }
}

#[test]
fn a_table_of_the_wrong_shape_is_refused_not_skipped() {
    let error = |text| mark(&lesson(), text, &ReadOptions::default()).unwrap_err().to_string();
    assert_eq!(error("I could not do it"), "no table of 3 x 3 numbers was found");
    let expected = "table 2, near line 5, has 3 rows of 3, 2 and 3 numbers, but the problem is 3 x 3";
    assert_eq!(error("0 3 4\n0 2 1\n0 3 3\n\n0 1 3\n0 0\n0 1 2\n"), expected);
}

#[test]
fn a_dummy_row_keeps_an_entry_that_equals_its_number() {
    let problem = table(&[[7, 6, 5, 5], [8, 9, 11, 2], [12, 5, 9, 10]]).maximize(true).build().unwrap();
    let working = "A 5 3 6 5 / B 4 0 0 8 / C 0 4 2 0 / Dummy 37 34 36 35 // A 2 0 3 2 / B 4 0 0 8 / C 0 4 2 0 / \
        Dummy 3 0 2 1 // A 1 0 3 1 / B 3 0 0 7 / C 0 5 3 0 / Dummy 2 0 2 0";
    assert_eq!(slips(&problem, working), []);
    assert_eq!(slips(&problem, &working.replace("3 0 2 1", "3 0 5 1")), [("arithmetic", 1, Some((3, 2)))]);
}

/// `@` is 1, and then the slip 2.
#[test]
fn a_table_is_read_through_what_is_drawn_on_it() {
    for last in [
        "[0] 0x 2 / @ 0x [0] / 0x [0] 1",
        "[0] X 2 / @ X [0] / X [0] 1",
        "0* 0\u{338} 2 / @ ⊗ 0* / ~~0~~ `0` 1",
        "--0---0---2-- / --@---0---0-- / 0 0 1",
        "-0- -0- -2- / @ 0 0 <--- / 0 0 1 ----",
        "|0| 0 2 / -|@|--0--0- / |0| 0 1",
        "| / 0 0 2 / |   | / @ 0 0 / | / 0 0 1 / ^",
        "+---+---+---+ / | 0 | 0 | 2 | / +---+---+---+ / | @ | 0 | 0 | / +---+---+---+ / | 0 | 0 | 1 |",
        "┌─┬─┬─┐ / │0│0│2│ / ├─┼─┼─┤ / │@│0│0│ / ├─┼─┼─┤ / │0│0│1│ / └─┴─┴─┘",
        "A: 0, 0, 2 / B: @, 0, 0 / C: 0, 0, 1",
        "A 0, 0, 2 | 0 / B @, 0, 0 | 0 / C 0, 0, 1 | 0",
        "Ann Lee 0x 0 2 (-1) / Bo Day ‹@› 0 0 (-1) / Cy Fox 0x 0 1 (-1)",
        "0 1-1=0 3-1=2 / 0+1=@ 0 0 / 0 1-1=0 2-1=1",
        "0 0 2 - 1 / @ 0 0 - 0 / 0 0 1 - 1",
        "7 0 0 2 / 5 @ 0 0 / 6 0 0 1",
        "-1 2 1 / 0 0 2 / @ 0 0 / 0 0 1",
        "0 0 2 // @ 0 0 // 0 0 1",
        "Step 3: [0 0 2; @ 0 0; 0 0 1]",
        "0 1 3 / 0 0 0 / 0 1 2 / ----- / 0 0 2 / @ 0 0 / 0 0 1",
        "0 1 3      0 0 2 / 0 0 0  ->  @ 0 0 / 0 1 2      0 0 1",
        "0 1 3 -> 0 0 2 / 0 0 0 -> @ 0 0 / 0 1 2 -> 0 0 1",
    ] {
        let marks = |entry| marked(&lesson(), &format!("0 1 3 / 0 0 0 / 0 1 2 // {}", last.replace('@', entry)));
        assert_eq!((marks("1").slips, marks("1").is_finished), (vec![], true), "{last}");
        assert_eq!(Vec::from_iter(marks("2").slips.iter().map(|slip| slip.place)), [Some((1, 0))], "{last}");
    }
}

#[test]
fn what_looks_like_a_table_is_never_passed_over() {
    for (last, reason) in [
        ("0 0# 2 / 1 0# 0 / 0 0# 1", r#"has "0#" where a number should be"#),
        ("0 0 2 / 1 O 0 / 0 0 1", r#"has "O" where"#),
        ("0 0 2 / 1 ? 0 / 0 0 1", r#"has "?" where"#),
        ("0 0 2 / 100 / 0 0 1", "2 rows of 3 numbers"),
        ("0 0 / 1 0 / 0 0", "3 rows of 2 numbers"),
        ("0 0 2 1 0 0 0 0 1", "1 row of 9 numbers"),
    ] {
        let text = format!("0 1 3\n0 0 0\n0 1 2\n\n{}", last.replace(" / ", "\n"));
        let error = mark(&lesson(), &text, &ReadOptions::default()).expect_err(last).to_string();
        assert!(error.starts_with("table 2, near line 5") && error.contains(reason), "{last}: {error}");
    }
}

/// `@` is the total, 15, and then 16.
#[test]
fn a_total_is_checked_however_it_is_given() {
    for ending in [
        "Z = @",
        "Answer: @",
        "Ans: @ hours",
        "Minimum time is @",
        "1 + 6 + 8 = @",
        "**Min Z* = $@.00**",
        "Total = 1 + 6 + 8 /   = @",
        "The total is @. / Ann Lee / Student 20231234",
        "Total time = @ hours for 3 workers",
        "Total = @ (2 optimal solutions)",
        "1 -> A, 2 -> C, 3 -> B with a total cost of @",
        "Total = @ / 1 to A, cost 1 / 2 to C, cost 6 / 3 to B, cost 8",
        "1 + 6 + 8 = 15 / Total = @",
        "Worker Job Cost / 1 1 1 / 2 3 6 / 3 2 8 / Total @",
        "| Worker | Job | Cost | / |---|---|---| / | 1 | A | 1 | / | 2 | C | 6 | / | 3 | B | 8 | / | Total | | @ |",
        "Total = @ // [1] 4 5 / 5 7 [6] / 5 [8] 8",
    ] {
        let slips = |total| slips(&lesson(), &format!("{LESSON} // {}", ending.replace('@', total)));
        assert_eq!(slips("15"), [], "{ending}");
        assert!(matches!(slips("16")[..], [("wrong-total", ..)]), "{ending}");
    }
}

#[test]
fn an_assignment_is_checked_as_crosses_or_arrows() {
    let slips = |ending| slips(&lesson(), &format!("{LESSON} // {ending}"));
    for right in ["X 0 0 / 0 0 X / 0 X 0", "A -> 1, B -> 3, C -> 2", "1 → B (4) / 2 → C (6) / 3 → A (5)", "3 -> C"]
    {
        assert_eq!(slips(right), [], "{right}");
    }
    for wrong in ["X 0 0 / 0 X 0 / 0 0 X", "Answer: 1 -> A, 2 -> B, 3 -> C.", "a→1 / b→2 / c→3"] {
        assert!(matches!(slips(wrong)[..], [("wrong-assignment", _, Some((2, 2)))]), "{wrong}: {:?}", slips(wrong));
    }
}

#[test]
fn other_numbers_at_the_end_are_not_totals() {
    for ending in [
        "Answer: 1 -> A, 2 -> C, 3 -> B",
        "Answer: 1, 3, 2",
        "Answer: 1 (A), 2 (C), 3 (B)",
        "Answer 2 / 1-1 2-3 3-2 / 1-2 2-3 3-1",
        "1. 1 - A / 2. 2 - C / 3. 3 - B",
        "Time taken: 20 minutes",
        "A total of 3 lines",
        "0 + 1 = 1 / 0 + 0 + 0 = 0",
        "1 -> A, cost 1 / 2 -> C, cost 6 / 3 -> B, cost 8",
        "(1,1) (2,3) (3,2) / (1,2) (2,3) (3,1)",
        "1 - 1 - 1 / 2 - 3 - 6 / 3 - 2 - 8",
        "0 - - / - - 0 / - 0 -",
        "1 0 0 / 0 0 6 / 0 8 0",
    ] {
        assert_eq!(slips(&lesson(), &format!("{LESSON} // {ending}")), [], "{ending}");
    }
    let wrong = format!("{LESSON} // Worker Job Cost / 1 1 1 / 2 2 7 / 3 3 8");
    assert_eq!(slips(&lesson(), &wrong), [("wrong-assignment", 2, Some((2, 2)))]);
}
