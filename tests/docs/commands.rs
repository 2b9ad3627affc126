//! Every `pocket` command line in the manual parses, and so does every option that it gives to a game.

use clap::Parser;
use clap::error::ErrorKind;

use super::Page;
use crate::Cli;

/// Whether a line is a whole call, or a mention in a sentence, which may stop short and have `PLACEHOLDERS`.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Call,
    Mention,
}

/// `None` for another program's line.
fn parse(line: &str, kind: Kind) -> Option<Result<(), clap::Error>> {
    let words = shlex::split(line)?;
    let words = Vec::from_iter(words.iter().map(String::as_str).skip_while(|word| word.contains('=')));
    let words = words.split(|word| ["|", ">", "&&"].contains(word)).next()?;
    let result = match words {
        ["pocket", ..] => Cli::try_parse_from(words).map(drop),
        // The same options as any game's own program.
        ["cargo", "run", ..] => {
            let options = words.split(|word| *word == "--").nth(1)?;
            Cli::try_parse_from([&["pocket", "play", "bricks"], options].concat()).map(drop)
        }
        _ => return None,
    };
    let is_placeholder = |word: &&str| word.chars().any(char::is_uppercase);
    Some(result.or_else(|error| match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => Ok(()),
        _ if kind == Kind::Call => Err(error),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation if words.iter().any(is_placeholder) => Ok(()),
        // An option that is named without its value.
        ErrorKind::InvalidValue if error.to_string().contains("a value is required") => Ok(()),
        ErrorKind::MissingRequiredArgument | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => Ok(()),
        _ => Err(error),
    }))
}

#[test]
fn every_command_line_parses() {
    let (mut count, mut wrong) = (0, Vec::new());
    for page in Page::all() {
        let scripts = page.blocks().filter(|(words, _)| *words == "sh");
        let (script, prose) =
            (String::from_iter(scripts.map(|(_, block)| block)).replace("\\\n", ""), page.prose());
        let mentions = prose.split('`').skip(1).step_by(2).map(|span| (span, Kind::Mention));
        for (line, kind) in script.lines().map(|line| (line, Kind::Call)).chain(mentions) {
            match parse(line, kind) {
                Some(Ok(())) => count += 1,
                Some(Err(error)) => wrong.push(format!("{}: {line}\n{error}", page.path.display())),
                None => {}
            }
        }
    }
    assert!(count > 50 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_wrong_line_is_caught() {
    for line in [
        "pocket ply",
        "pocket play bricks --sead 1",
        "cargo run -- --ticks many",
        "pocket new x --template no",
    ] {
        assert!(
            [Kind::Call, Kind::Mention].iter().all(|&kind| parse(line, kind).unwrap().is_err()),
            "{line}"
        );
    }
    assert!(parse("pocket new", Kind::Call).unwrap().is_err());
    assert!(parse("pocket new", Kind::Mention).unwrap().is_ok());
}
