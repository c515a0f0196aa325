//! Shell completions and man pages, made from the same definitions as `--help`.

use std::path::Path;
use std::{fs, io};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use dlx_query::Error;

use crate::args::{self, Manual};
use crate::failure::Failure;
use crate::{output, output_file};

pub fn write(manual: Manual) -> Result<(), Failure> {
    let mut root = args::outline().disable_help_subcommand(matches!(manual, Manual::Man { .. }));
    root.build();
    match manual {
        Manual::Completions { shell } => {
            output::record(|out| clap_complete::generate(shell, &mut root, "dlx", out));
        }
        Manual::Man { into: None } => {
            let page = page(&root).map_err(Failure::Output)?;
            output::record(|out| out.extend(page));
        }
        Manual::Man { into: Some(folder) } => save_pages(&root, &folder).map_err(|error| {
            Error::refused(format!("cannot write into {}: {error}", folder.display()))
        })?,
    }
    Ok(())
}

fn save_pages(root: &Command, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    root.get_subcommands().chain([root]).try_for_each(|command| {
        output_file::write(&folder.join(Man::new(command.clone()).get_filename()), &page(command)?)
    })
}

/// The library would run the lines after the flags together into a paragraph, so those are added here as they stand.
fn page(command: &Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    Man::new(command.clone().after_help(None))
        .source(concat!("dlx ", env!("CARGO_PKG_VERSION")))
        .render(&mut page)?;
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let (notes, examples) = text.split_once("Examples:\n").unwrap_or((&text, ""));
    let mut roff = Roff::new();
    for (heading, text) in [("NOTES", notes.trim_end()), ("EXAMPLES", examples)] {
        if !text.is_empty() {
            roff.control("SH", [heading]).control("nf", []).text([roman(text)]).control("fi", []);
        }
    }
    roff.to_writer(&mut page)?;
    Ok(page)
}
