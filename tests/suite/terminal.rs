//! The real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::program::PROGRAM;

/// Only a failing test waits this long.
const DEADLINE: Duration = Duration::from_secs(60);
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const END: &str = "\x1b[F";
const ENTER_SCREEN: &str = "\x1b[?1049h";
const LEAVE_SCREEN: &str = "\x1b[?1049l";

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    received: Vec<u8>,
    modes_before: String,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

/// A shell line, in which `$0` is the program.
fn shell(line: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", line, PROGRAM]);
    command.env("TERM", "xterm-256color");
    command.env_remove("NO_COLOR");
    command.cwd(env!("CARGO_MANIFEST_DIR"));
    command
}

impl Terminal {
    fn run(line: &str) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(shell(line)).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                sender.send(chunk[..length].to_vec()).ok();
            }
        });
        let keys = pair.master.take_writer().unwrap();
        Terminal {
            master: pair.master,
            child,
            keys,
            output,
            screen: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            received: Vec::new(),
            modes_before,
        }
    }

    fn lesson() -> Self {
        let mut terminal = Terminal::run("exec $0 --sample lesson-2");
        terminal.expect("Step 0");
        terminal
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Reads until `is_met`, or says false once the program has closed the terminal.
    #[track_caller]
    fn read_until(&mut self, is_met: impl Fn(&Self) -> bool) -> bool {
        let deadline = Instant::now() + DEADLINE;
        while !is_met(self) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(chunk) => {
                    self.screen.process(&chunk);
                    self.received.extend(chunk);
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => return false,
                Err(_) => panic!("timed out on this screen:\n{}", self.screen.screen().contents()),
            }
        }
        true
    }

    #[track_caller]
    fn expect(&mut self, text: &str) -> &mut Self {
        assert!(
            self.read_until(|terminal| terminal.screen.screen().contents().contains(text)),
            "ended before {text:?}"
        );
        self
    }

    fn count(&self, sequence: &str) -> usize {
        String::from_utf8_lossy(&self.received).matches(sequence).count()
    }

    fn signal(&self, name: &str) {
        let process = self.child.process_id().unwrap().to_string();
        assert!(
            std::process::Command::new("sh").args(["-c", "kill -$0 $1", name, &process]).status().unwrap().success()
        );
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the exit status.
    #[track_caller]
    fn ends_restored(&mut self) -> u32 {
        self.read_until(|_| false);
        let screen = self.screen.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(self.count(LEAVE_SCREEN), self.count(ENTER_SCREEN));
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

#[test]
fn arrows_walk_to_the_optimum_and_back() {
    let mut terminal = Terminal::lesson();
    terminal.send(&RIGHT.repeat(3)).expect("Cover the zeros").send(END).expect("= 15");
    terminal.send(&LEFT.repeat(5)).expect("Step 1").send("\t").expect("Kernel").send("q");
    assert_eq!(terminal.ends_restored(), 0);
    assert_eq!(terminal.count(LEAVE_SCREEN), 1);
}

#[test]
fn keys_work_when_the_table_is_piped_in_and_a_doubt_is_asked() {
    let mut terminal = Terminal::run(r"printf '0,1,2\n5,9,1\n10,3,2\n8,7,4\n' | $0");
    terminal.expect("Two ways").send("1").expect("Step 0").send(END).expect("Read off").send("\x03");
    assert_eq!(terminal.ends_restored(), 0);
}

#[test]
fn play_runs_to_the_end() {
    Terminal::lesson().send(">>>> ").expect("= 15");
}

#[test]
fn a_pasted_table_opens_and_a_bad_one_does_not() {
    let mut terminal = Terminal::lesson();
    terminal.send("\x1b[200~\tWash\tDry\rAna\t3\t1\rBo\t2\t9\r\x1b[201~").expect("Wash");
    terminal.send("\x1b[200~1 2\r3 oops\r\x1b[201~").expect("Not opened").send("\r").send(END).expect("Ana → Dry");
}

#[test]
fn the_mouse_picks_a_cell_and_drags_the_timeline() {
    let mut terminal = Terminal::lesson();
    terminal.send("\x1b[<0;2;23M\x1b[<32;60;20M").expect("Step 6");
    terminal.send("\x1b[<0;2;23m\x1b[<0;56;4M").expect("Cell (1, B)");
}

#[test]
fn a_resize_is_redrawn() {
    let mut terminal = Terminal::lesson();
    terminal.screen.set_size(50.try_into().unwrap(), 170.try_into().unwrap());
    terminal.master.resize(size(170, 50)).unwrap();
    terminal.expect("Graph");
}

#[test]
fn long_work_shows_progress_answers_keys_and_stops_on_escape() {
    let mut terminal = Terminal::run("exec $0 --generate machol-wien --size 900");
    terminal.expect("Step 0").send(END).expect("esc stop").send("?").expect("Keys").send("?").expect("esc stop");
    terminal.send("\x1b").expect("? help").send("q");
    assert_eq!(terminal.ends_restored(), 0);
}

#[test]
fn quitting_with_edits_asks_first() {
    let mut terminal = Terminal::lesson();
    terminal.send("mq").expect("Unsaved edits").send("y");
    assert_eq!(terminal.ends_restored(), 0);
}

#[test]
fn sigterm_restores_the_terminal() {
    let mut terminal = Terminal::lesson();
    terminal.signal("TERM");
    assert_eq!(terminal.ends_restored(), 143);
    assert_eq!(terminal.count(LEAVE_SCREEN), 1);
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_program_continues() {
    let mut terminal = Terminal::lesson();
    terminal.send("\x1a").read_until(|terminal| terminal.count(LEAVE_SCREEN) == 1);
    // The program stops just after it has restored the terminal, and a signal sent before that is lost.
    while terminal.count(ENTER_SCREEN) == 1 {
        terminal.signal("CONT");
        let chunk = terminal.output.recv_timeout(Duration::from_millis(50)).unwrap_or_default();
        terminal.screen.process(&chunk);
        terminal.received.extend(chunk);
    }
    terminal.expect("Step 0").send("q");
    assert_eq!(terminal.ends_restored(), 0);
}

#[test]
fn bad_input_never_takes_the_terminal() {
    let mut terminal = Terminal::run("exec $0 Cargo.toml");
    assert_eq!((terminal.ends_restored(), terminal.count(ENTER_SCREEN)), (2, 0));
}

#[test]
fn no_color_sends_no_colours() {
    let mut terminal = Terminal::run("NO_COLOR=1 exec $0 --sample lesson-2 --keys 'tab right'");
    terminal.expect("Step 1").send("q").ends_restored();
    assert_eq!(terminal.count("38;") + terminal.count("48;"), 0);
}

#[test]
fn it_exits_when_its_terminal_closes_even_without_a_hang_up_signal() {
    let pair = native_pty_system().openpty(size(80, 24)).unwrap();
    // The shell leads the terminal's processes, so it alone gets the signal, and it ignores it.
    let mut child = pair.slave.spawn_command(shell("trap '' HUP; $0 --sample lesson-2; exit 0")).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
    drop(pair);
    let (sender, ended) = mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait().is_ok()));
    assert_eq!(ended.recv_timeout(DEADLINE), Ok(true));
}

#[test]
fn a_kill_during_a_save_leaves_a_whole_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.json");
    std::fs::write(&path, r#"{"cost": [[1]]}"#).unwrap();
    let mut terminal =
        Terminal::run(&format!("cd {} && exec $0 --generate uniform --size 700", folder.path().display()));
    terminal.expect("Step 0").send("ssaved.json\r").expect("already exists").send("y").expect("Writing");
    terminal.signal("KILL");
    terminal.read_until(|_| false);
    let saved: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(matches!(saved["cost"].as_array().unwrap().len(), 1 | 700));
}
