//! The explorer's speed: the time from a key to its finished frame.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use ratatui::layout::Size;

const SCREEN: Size = Size::new(160, 45);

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

fn main() {
    let brief = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400));
    let criterion = &mut brief.configure_from_args();
    criterion.bench_function("open a sample", |bencher| {
        bencher.iter(|| couplet::cli::explorer_for(["--sample", "lesson-2"]).frame(SCREEN));
    });
    for (size, epsilon) in [(50, "0.0005"), (200, "0.0005"), (2000, "0.0002")] {
        for method in ["hungarian", "sinkhorn", "simplex"] {
            // Far enough in for the simplex to be pivoting, and for the others to have a past to seek in.
            let step = if method == "simplex" { 2 * size + 40 } else { size.min(400) / 4 };
            let name = format!("{method} {size}");
            let problem = format!("--generate uniform --size {size} --method {method} --epsilon {epsilon}");
            let arguments = format!("{problem} --keys g\t{step}\tenter");
            time_key(criterion, &name, &arguments, "", "right");
            time_key(criterion, &name, &arguments, &format!("g {step} enter"), "left");
            time_key(criterion, &name, &arguments, &format!("home g {}", step - 3), "enter");
        }
    }
    criterion.final_summary();
}
