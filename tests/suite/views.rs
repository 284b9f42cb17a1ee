//! The explorer's views, as `frame` prints them.

use crate::program::{couplet, couplet_with_input};

fn frame(sample: &str, keys: &str, flags: &[&str]) -> String {
    couplet(&[&["frame", "--sample", sample, "--keys", keys], flags].concat()).ok()
}

macro_rules! snapshots {
    ($($name:ident: $sample:literal, $keys:literal, $flags:expr;)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(frame($sample, $keys, &$flags));
        }
    )*};
}

snapshots! {
    geometry_of_a_map: "monge-map", "end", [];
    geometry_of_a_partial_map_in_ascii: "monge-map", "right right right", ["--ascii"];
    geometry_of_split_mass: "split-mass", "end", [];
    geometry_under_sinkhorn: "split-mass", "down down", ["--method", "sinkhorn"];
    geometry_on_a_line: "quantiles", "end", ["--view", "geometry"];
    geometry_of_images: "images", "right right", ["--view", "geometry", "--method", "sinkhorn", "--epsilon", "5"];
    interpolation_of_points: "monge-map", "g 2 0 enter", ["--view", "interpolation"];
    interpolation_of_histograms: "histograms", "g 2 0 enter", [];
    interpolation_of_histograms_on_a_large_screen: "histograms", "g 1 0 enter", ["--screen", "140x42"];
    interpolation_of_images: "images", "g 2 0 enter", [];
    quantiles: "quantiles", "g 6 enter", [];
    quantiles_on_a_small_screen: "quantiles", "end", ["--screen", "60x18"];
    minibatch: "split-mass", "right right", ["--view", "minibatch"];
    minibatch_on_a_large_screen: "split-mass", "right right", ["--view", "minibatch", "--screen", "140x42"];
    sweep: "cooling", "g 9 enter", [];
    sweep_of_points: "monge-map", "g 1 2 enter", ["--view", "sweep"];
}

#[test]
fn a_line_too_long_for_a_table_opens_on_its_quantiles() {
    let screen = couplet(&["frame", "--generate", "mixture-1d", "--size", "10001"]).ok();
    assert!(screen.contains("Distribution functions"), "{screen}");
}

#[test]
fn a_projection_says_how_much_it_keeps() {
    let points = br#"{"source": {"points": [[3, 0, 0], [-3, 0, 0], [0, 0, 1]]}, "target": {"points": [[0, 3, 0], [0, -3, 0], [0, 0, -1]]}}"#;
    for view in ["geometry", "interpolation"] {
        let screen = couplet_with_input(&["frame", "-", "--view", view], points).ok();
        assert!(screen.contains("3-D, 95% of the variance"), "{screen}");
    }
}

#[test]
fn an_infeasible_table_has_no_sweep_and_says_so() {
    assert!(frame("infeasible", "", &["--view", "sweep"]).contains("The problem is infeasible"));
}
