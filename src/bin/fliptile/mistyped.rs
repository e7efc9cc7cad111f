//! Remedies for a command that is mistyped, misplaced or left out, and so is taken for a file.

use std::path::Path;

use clap::CommandFactory;
use fliptile::Problem;

use crate::Cli;
use crate::outcome::Failure;

/// The Jaro-Winkler similarity from which a word passes for a slip of another.
const MIN_SIMILARITY: f64 = 0.8;

/// For arguments that do not parse: the fault of a word among them that was meant as a command.
pub fn among_arguments() -> Option<Failure> {
    let words: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let (first, words) = match &words[..] {
        [command, rest @ ..] if command == "solve" => (None, rest),
        [command, ..] if is_command(command) => return None,
        words => (words.first(), words),
    };
    let named = words.iter().find(|word| is_command(word) || word.parse::<Problem>().is_ok());
    named.into_iter().chain(first).find_map(|word| as_file(Path::new(word)))
}

/// The fault of a puzzle file that does not exist, if its name may have been meant as a command.
pub fn as_file(file: &Path) -> Option<Failure> {
    let word = file.to_str().filter(|word| !word.starts_with('-') && !word.contains(['.', '/']))?;
    if file.try_exists().ok()? {
        return None;
    }
    let remedy = match nearest(&word.to_lowercase()) {
        Some(command) if command == word => format!("A command must come first, as in `fliptile {word}`."),
        Some(command) => format!("Did you mean `fliptile {command}`?"),
        None if word.chars().all(char::is_alphabetic) => "Nor is it a command.".into(),
        None => return None,
    };
    Some(Failure::new(format!(
        "{word}: there is no such file. {remedy} `fliptile --help` lists the commands"
    )))
}

fn is_command(word: &str) -> bool {
    word == "help" || Cli::command().find_subcommand(word).is_some()
}

/// The command, or `judge` with the problem, whose name is most like the word.
fn nearest(word: &str) -> Option<String> {
    let cli = Cli::command();
    let commands = cli.get_subcommands().map(|command| ("", command.get_name().to_owned()));
    let problems = Problem::all().iter().map(|problem| ("judge ", problem.to_string()));
    (commands.chain(problems))
        .map(|(before, name)| (strsim::jaro_winkler(word, &name), format!("{before}{name}")))
        .filter(|&(similarity, _)| similarity >= MIN_SIMILARITY)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, command)| command)
}
