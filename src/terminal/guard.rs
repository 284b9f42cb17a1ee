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
