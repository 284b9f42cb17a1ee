//! The explorer's speed: the time from a key to its finished frame.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use ratatui::layout::Size;

const SCREEN: Size = Size::new(160, 45);
const FIRST_STEPS: usize = 20;

/// Times `key` and its frame, on an explorer opened with `arguments`. `before` is pressed first, untimed.
fn time_key(criterion: &mut Criterion, name: &str, arguments: &str, before: &str, key: &str) {
    let mut explorer = None;
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).bench_function(key, |bencher| {
        let explorer = explorer.get_or_insert_with(|| couplet::cli::explorer_for(arguments.split(' ')));
        let (before, key) = (before.parse().unwrap(), key.parse().unwrap());
        bencher.iter_custom(|count| {
            let once = |_| {
                explorer.play_script(&before, SCREEN);
                let start = Instant::now();
                explorer.play_script(&key, SCREEN);
                std::hint::black_box(explorer.frame(SCREEN));
                start.elapsed()
            };
            (0..count).map(once).sum()
        });
    });
}

/// Times the slowest of a new run's first steps, which include those that read the whole table.
fn time_slowest_step(criterion: &mut Criterion, name: &str, arguments: &str) {
    let right = "right".parse().unwrap();
    let slowest = |_| {
        let mut explorer = couplet::cli::explorer_for(arguments.split(' '));
        let step = |_| {
            let start = Instant::now();
            explorer.play_script(&right, SCREEN);
            std::hint::black_box(explorer.frame(SCREEN));
            start.elapsed()
        };
        (0..FIRST_STEPS).map(step).max().unwrap_or_default()
    };
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).bench_function("slowest new step", |bencher| {
        bencher.iter_custom(|count| (0..count).map(&slowest).sum());
    });
}

fn main() {
    let brief = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400));
    let criterion = &mut brief.configure_from_args();
    criterion.bench_function("open a sample", |bencher| {
        bencher.iter(|| couplet::cli::explorer_for(["--sample", "lesson-2"]).frame(SCREEN));
    });
    for (size, epsilon) in [(200, "0.0005"), (2000, "0.0002")] {
        for method in ["hungarian", "sinkhorn", "simplex"] {
            // Far enough in for the simplex to be pivoting, and for the others to have a past to seek in.
            let step = if method == "simplex" { 2 * size + 40 } else { size.min(400) / 4 };
            let name = format!("{method} {size}");
            let problem = format!("--generate uniform --size {size} --method {method} --epsilon {epsilon}");
            let arguments = format!("{problem} --keys g\t{step}\tenter");
            time_slowest_step(criterion, &name, &problem);
            time_key(criterion, &name, &arguments, &format!("g {step} enter"), "left");
            time_key(criterion, &name, &arguments, &format!("home g {}", step - 3), "enter");
        }
    }
    for (view, problem) in [
        ("geometry", "moons --size 2000 --method sinkhorn"),
        ("interpolation", "moons --size 2000"),
        ("minibatch", "moons --size 2000"),
        ("sweep", "uniform --size 2000"),
        ("quantiles", "mixture-1d --size 1000000"),
    ] {
        time_key(criterion, view, &format!("--generate {problem} --view {view}"), "home", "right");
    }
    criterion.final_summary();
}
