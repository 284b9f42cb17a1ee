//! Takes over the terminal, and gives it back exactly once however the program ends.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

/// Rust's own exit status for a panic.
const PANICKED: i32 = 101;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back when dropped.
pub struct Guard(());

impl Guard {
    pub fn enter() -> io::Result<Guard> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // A panic on a worker thread would otherwise leave the loop drawing on a restored terminal.
            std::process::exit(PANICKED);
        }));
        let guard = Guard(());
        take()?;
        Ok(guard)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        give_back();
    }
}

/// Stops the process, as Ctrl-Z does in a shell, and takes the terminal again when it continues.
pub fn suspend() -> io::Result<()> {
    give_back();
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
    take()
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, EnableMouseCapture)?;
    // An old Windows console has no bracketed paste, and the explorer works without it.
    execute!(io::stdout(), EnableBracketedPaste).ok();
    Ok(())
}

fn give_back() {
    if IS_TAKEN.swap(false, SeqCst) {
        // The terminal may be gone, and then there is nothing to restore and nowhere to say so.
        execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show, DisableBracketedPaste).ok();
        terminal::disable_raw_mode().ok();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const AS_CHILD: &str = "COUPLET_TEST_PANICS";

    /// The test runs itself again in a pseudo-terminal, and that copy panics.
    #[test]
    fn a_panic_on_any_thread_restores_the_terminal_once_and_then_reports() {
        if std::env::var_os(AS_CHILD).is_some() {
            let _guard = Guard::enter().unwrap();
            std::thread::spawn(|| panic!("on purpose")).join().ok();
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_on_any_thread"]);
        command.env(AS_CHILD, "1");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = String::new();
        pair.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();

        let parts: Vec<&str> = output.split("\x1b[?1049l").collect();
        assert!(matches!(parts[..], [_, after] if after.contains("on purpose")), "{output:?}");
        assert_eq!(child.wait().unwrap().exit_code(), PANICKED as u32);
    }
}
