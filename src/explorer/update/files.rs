//! Opening and writing files, with a question wherever something could be lost or misread.

use std::path::{Path, PathBuf};

use crate::explain::words;
use crate::explorer::dialog::{Dialog, Field, Intent, Output, Question};
use crate::explorer::document::Document;
use crate::explorer::jobs::Purpose;
use crate::explorer::keymap::{Action, key_of};
use crate::explorer::{Explorer, Key, Opening, Source, Subject, Writer};
use crate::files::{Loaded, ReadError, ReadOptions, save_problem};
use crate::problem::MAX_EXACT_CELLS;
use crate::solve::Progress;

/// A prompt takes this much of a paste.
const LONGEST_PASTED_LINE: usize = 4096;

impl Explorer {
    pub(super) fn paste(&mut self, text: &str) {
        if let Some(Dialog::Prompt(prompt)) = self.dialogs.last_mut() {
            let line = text.trim().chars().take_while(|character| !character.is_control());
            line.take(LONGEST_PASTED_LINE).for_each(|character| prompt.press(Key::Char(character)));
        } else {
            // Terminals paste a line's end as a carriage return.
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            self.ask_to_open(Source::Bytes { name: "pasted".to_owned(), bytes: text.into_bytes().into() });
        }
    }

    pub(super) fn ask_to_open(&mut self, source: Source) {
        let (options, opening) = self.next_opening.clone();
        self.unless_edits_would_be_lost(Intent::Open(Box::new((source, options, opening))));
    }

    pub(super) fn reload(&mut self) {
        let Document { source, read_options, method, settings, .. } = &self.document;
        let opening = Opening { method: Some(*method), settings: *settings, ..Opening::default() };
        self.unless_edits_would_be_lost(Intent::Open(Box::new((source.clone(), read_options.clone(), opening))));
    }

    /// A path as a person types it or drops it on the terminal: perhaps quoted, perhaps from `~`.
    pub(super) fn typed_path(&self, text: &str) -> PathBuf {
        let text = text.trim_matches(['"', '\'']);
        match text.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            // Joining keeps `-` a file's name: the explorer's own input and output are the terminal.
            None => self.host.folder.join(text),
        }
    }

    pub(super) fn unless_edits_would_be_lost(&mut self, intent: Intent) {
        if !self.document.versions.has_unsaved_edits() {
            return self.carry_out(intent);
        }
        let verb = if matches!(intent, Intent::Quit) { "quit" } else { "go on" };
        let answers = vec![
            (Key::Char('s'), format!("save, then {verb}"), Intent::SaveThen(Box::new(intent.clone()))),
            (Key::Char('y'), format!("{verb} without saving"), intent),
        ];
        self.ask("Unsaved edits", "The problem has been edited and not saved.".to_owned(), answers);
    }

    fn ask(&mut self, title: &'static str, text: String, answers: Vec<(Key, String, Intent)>) {
        self.dialogs.push(Dialog::Question(Question { title, text, answers }));
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Quit => self.quitting = true,
            Intent::SaveThen(then) => self.prompt_for_file(Output::Problem, Some(then)),
            Intent::Write { output, path, then } => self.write(output, path, then),
            Intent::Open(what) => {
                let work = move |progress: &Progress| (what.0.load(&what.1), progress.check(), *what);
                self.jobs.start(
                    Purpose::Load,
                    "Reading",
                    work,
                    |explorer, (read, wanted, (source, options, opening))| {
                        if wanted.is_ok() {
                            explorer.receive(source, options, read, opening);
                        }
                    },
                );
            }
        }
    }

    /// A failure leaves the current problem as it was.
    pub(in crate::explorer) fn receive(
        &mut self,
        source: Source,
        options: ReadOptions,
        read: Result<Loaded, ReadError>,
        opening: Opening,
    ) {
        match read {
            Ok(loaded) => {
                self.leave_run();
                self.jobs.abandon(Purpose::View);
                self.document = Document::new(loaded, source, options, &opening);
                let goal = if self.document.problem().maximizes() { "minimises" } else { "maximises" };
                let told = |reading| format!("Read as {reading}. {} {goal}.", key_of(Action::Maximize));
                self.notice = self.document.reading.as_ref().map(told);
                (self.windows, self.next_opening) = Default::default();
                self.dialogs.clear();
            }
            Err(error) => match error.question() {
                None => self.ask("Not opened", error.render(), Vec::new()),
                Some(question) => {
                    let answers = question.readings.iter().zip('1'..='9').map(|(reading, digit)| {
                        let again = (source.clone(), reading.options.clone(), opening.clone());
                        (Key::Char(digit), reading.description.clone(), Intent::Open(Box::new(again)))
                    });
                    self.ask("Two ways to read it", words::capitalised(&question.text), answers.collect());
                }
            },
        }
    }

    pub(super) fn prompt_for_file(&mut self, output: Output, then: Option<Box<Intent>>) {
        let document = &self.document;
        let beside = match &document.source {
            Source::File(path) => path.clone(),
            source => source.name().into(),
        };
        let named = |ending: &str| {
            beside.with_file_name(format!("{}{ending}", beside.file_stem().unwrap_or_default().display()))
        };
        let (rows, columns) = document.problem().shape();
        let is_large = document.problem().has_table() && rows * columns > MAX_EXACT_CELLS;
        let (label, suggestion) = match output {
            Output::Problem => {
                ("Save the problem as .json or .csv", document.saved_to.clone().unwrap_or_else(|| named(".json")))
            }
            Output::Plan => {
                ("Solve, and write the plan as .csv or .npy", named(if is_large { "-plan.npy" } else { "-plan.csv" }))
            }
            Output::Handout => ("Write a hand-out as .html, .md, .tex, .beamer.tex or .txt", named("-steps.html")),
        };
        let suggestion = self.shown(&suggestion);
        self.prompt(Field::FileToWrite { output, then }, label, &suggestion);
    }

    pub(super) fn write_unless_it_replaces(&mut self, output: Output, path: PathBuf, then: Option<Box<Intent>>) {
        let is_own = output == Output::Problem && self.document.saved_to.as_ref() == Some(&path);
        if is_own || !path.exists() {
            return self.write(output, path, then);
        }
        let text = format!("{} already exists.", self.shown(&path));
        self.ask(
            "Replace the file?",
            text,
            vec![(Key::Char('y'), "replace it".to_owned(), Intent::Write { output, path, then })],
        );
    }

    fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.host.folder).unwrap_or(path).display().to_string()
    }

    fn write(&mut self, output: Output, path: PathBuf, then: Option<Box<Intent>>) {
        let Document { versions, method, settings, source, .. } = &self.document;
        let subject =
            Subject { problem: versions.problem().clone(), name: source.name(), method: *method, settings: *settings };
        let write: Writer = match output {
            Output::Problem => |subject, path, _| Ok(save_problem(path, &subject.problem)?),
            Output::Plan => self.host.write_plan,
            Output::Handout => self.host.write_handout,
        };
        let (version, target) = (versions.number(), path.clone());
        let work = move |progress: &Progress| write(&subject, &target, progress).map_err(|error| error.to_string());
        self.jobs.start(Purpose::Write, "Writing", work, move |explorer, written| {
            if let Err(cause) = written {
                explorer.quitting = false;
                return explorer.ask("Not written", words::capitalised(&cause), Vec::new());
            }
            explorer.tell(format!("Wrote {}", explorer.shown(&path)));
            if output == Output::Problem && explorer.document.versions.mark_saved(version) {
                explorer.document.saved_to = Some(path);
            }
            then.into_iter().for_each(|then| explorer.unless_edits_would_be_lost(*then));
        });
    }
}
