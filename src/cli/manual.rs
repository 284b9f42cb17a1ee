//! `couplet man`: one page for the program and all its commands.

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::{Outcome, Status};
use crate::files::write_output;

pub fn run(program: Command) -> Outcome {
    let mut page = Vec::new();
    let whole = Man::new(program.clone());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    let mut examples = Roff::new();
    examples.control("SH", ["EXAMPLES"]).control("nf", []);
    for line in program.get_before_help().map(ToString::to_string).unwrap_or_default().lines().skip(1) {
        examples.text([roman(line)]);
    }
    examples.control("fi", []).to_writer(&mut page)?;
    whole.render_options_section(&mut page)?;

    for command in program.get_subcommands() {
        let mut heading = Roff::new();
        heading.control("SH", [format!("COUPLET {}", command.get_name().to_uppercase()).as_str()]);
        heading.text(command.get_about().map(|about| roman(about.to_string())).into_iter().collect::<Vec<_>>());
        heading.to_writer(&mut page)?;
        // The options that a command shares with the explorer have been listed already.
        let is_shared = |argument: &clap::Arg| {
            program
                .get_arguments()
                .any(|own| own.get_id() == argument.get_id() && own.get_help() == argument.get_help())
        };
        let own = command.clone().disable_help_flag(true).mut_args(|argument| {
            let is_hidden = is_shared(&argument) || argument.is_hide_set();
            argument.hide(is_hidden)
        });
        let mut options = Vec::new();
        Man::new(own).render_options_section(&mut options)?;
        page.extend(String::from_utf8_lossy(&options).replace(".SH ", ".SS ").bytes());
    }
    write_output(None, |out| out.write_all(&page))?;
    Ok(Status::Done)
}
