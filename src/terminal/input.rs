//! The terminal's keys, mouse and pastes as the explorer's inputs.

use std::sync::mpsc::Sender;

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::Event;
use crate::explorer::{Gesture, Input, Key};

/// The exit status when the terminal can no longer be read.
const IO_FAILURE: u8 = 1;

pub fn forward(sender: Sender<Event>) {
    std::thread::spawn(move || {
        loop {
            let event = match event::read() {
                Ok(event::Event::Key(key)) => key_event(key),
                Ok(event::Event::Mouse(mouse)) => mouse_input(mouse).map(Event::Input),
                Ok(event::Event::Paste(text)) => Some(Event::Input(Input::Paste(text))),
                Ok(event::Event::Resize(..)) => Some(Event::Resized),
                Ok(_) => None,
                Err(_) => return sender.send(Event::Ended(IO_FAILURE)).unwrap_or(()),
            };
            if event.is_some_and(|event| sender.send(event).is_err()) {
                return;
            }
        }
    });
}

fn key_event(event: KeyEvent) -> Option<Event> {
    // Windows reports AltGr, which types brackets on many keyboards, as Ctrl with Alt.
    let is_control = event.modifiers.contains(KeyModifiers::CONTROL) && !event.modifiers.contains(KeyModifiers::ALT);
    let key = match event.code {
        _ if event.kind == KeyEventKind::Release => return None,
        KeyCode::Char('z') if is_control => return Some(Event::Suspend),
        KeyCode::Char('h') if is_control => Key::Backspace,
        KeyCode::Char('j') if is_control => Key::Enter,
        KeyCode::Char(letter) if is_control => Key::Ctrl(letter),
        KeyCode::Char(character) => Key::Char(character),
        KeyCode::Right => Key::Right,
        KeyCode::Left => Key::Left,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        _ => return None,
    };
    Some(Event::Input(Input::Key(key)))
}

fn mouse_input(event: MouseEvent) -> Option<Input> {
    let gesture = match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
        MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
        MouseEventKind::ScrollUp => Gesture::ScrollUp,
        MouseEventKind::ScrollDown => Gesture::ScrollDown,
        _ => return None,
    };
    Some(Input::Mouse { gesture, x: event.column, y: event.row })
}
