//! Keeps the manual's commands, pictures and links in step with the program.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::program::PROGRAM;

const SUBCOMMANDS: [&str; 8] = ["solve", "frame", "export", "generate", "exercise", "check", "completions", "man"];

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths =
        docs.filter(|path| path.extension().is_some_and(|extension| extension == "md")).chain([root.join("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// Runs a shell line and gives all that it printed. A line that opens the explorer prints its first screen.
fn run(line: &str, folder: &Path) -> String {
    let is_command = |rest: &str| SUBCOMMANDS.iter().any(|command| rest.trim_start().starts_with(command));
    let line = match line.split_once("couplet") {
        Some((before, rest)) if !is_command(rest) => format!("{before}couplet frame{rest}"),
        _ => line.to_owned(),
    };
    let script = format!("couplet() {{ \"$0\" \"$@\"; }}; {line}");
    let mut command = Command::new("sh");
    let output = command
        .args(["-c", &script, PROGRAM])
        .current_dir(folder)
        .env_remove("NO_COLOR")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    // The manual also shows slips, infeasible problems and refusals, so a failure is judged by the text shown with it.
    if output.status.code() == Some(2) || printed.contains("panicked") {
        format!("refused\n{printed}")
    } else {
        printed
    }
}

/// In a `console` block, each `$` line is run and each other line must be in its output. A block marked
/// `file:NAME` is first written to that file.
#[test]
fn the_commands_shown_run_and_print_what_is_shown() {
    let mut commands = 0;
    for (page, text) in pages() {
        let folder = tempfile::tempdir().unwrap();
        for (info, body) in text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            if let Some((_, name)) = info.split_once("file:") {
                std::fs::write(folder.path().join(name.trim()), format!("{body}\n")).unwrap();
            }
            for example in format!("\n{body}").split("\n$ ").skip(1).filter(|_| info == "console") {
                let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
                let printed = run(line, folder.path());
                let place = format!("{}: $ {line}\n{printed}", page.display());
                assert!(
                    shown.contains("error") || !(printed.starts_with("refused") || printed.contains("error:")),
                    "{place}"
                );
                for shown in shown.lines().map(str::trim).filter(|shown| *shown != "...") {
                    assert!(printed.contains(shown), "{shown:?} is not printed by {place}");
                }
                commands += 1;
            }
        }
    }
    assert!(commands > 20);
}

/// A picture's title is the command that makes it. `UPDATE_PICTURES=1 cargo test` makes them again.
#[test]
fn links_lead_somewhere_and_pictures_are_what_their_commands_draw() {
    let mut pictures = 0;
    for (page, text) in pages() {
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once(')')?.0))
            .filter(|link| !link.contains("://"))
        {
            let (target, command) = link.split_once(' ').unwrap_or((link, ""));
            let path = page.with_file_name("").join(target.split('#').next().unwrap());
            if target.ends_with(".svg") {
                let drawn = run(&format!("{} --format svg", command.trim_matches('"')), Path::new("."));
                if std::env::var_os("UPDATE_PICTURES").is_some() {
                    std::fs::write(&path, &drawn).unwrap();
                }
                assert!(std::fs::read_to_string(&path).is_ok_and(|kept| kept == drawn), "{target} is out of date");
                pictures += 1;
            }
            assert!(path.exists(), "{} links to {target}", page.display());
        }
    }
    assert!(pictures > 0);
}
