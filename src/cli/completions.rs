//! Scripts that teach a shell to complete our commands, options and bundled names.

use clap::builder::{PossibleValuesParser, Resettable::Reset};
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use super::args::Args;
use crate::interpreter::embedded::{GAMES, LESSONS, in_folder};

pub fn script(shell: Shell) -> String {
    let mut grammar = grammar();
    let mut bytes = Vec::new();
    clap_complete::generate(shell, &mut grammar, "algoslate", &mut bytes);
    let script = String::from_utf8_lossy(&bytes);
    match shell {
        Shell::Zsh => mended_for_zsh(&script, &grammar),
        Shell::Fish => mended_for_fish(&script, &grammar),
        _ => script.into(),
    }
}

/// The command line as a shell should see it. The script's file is left out, since a shell would
/// take a command's name for it, and complete nothing after that.
fn grammar() -> Command {
    let ours = Args::command();
    let options = ours.get_arguments().filter(|arg| !arg.is_positional()).map(|option| {
        // Long options count after a command too, where those that they refer to may be missing.
        let option = option.clone().conflicts_with(Reset).requires(Reset);
        let is_long = option.get_long().is_some();
        option.global(is_long)
    });
    let commands = ours.get_subcommands().map(|command| command.clone().mut_args(with_choices));
    Command::new("algoslate")
        .version(env!("CARGO_PKG_VERSION"))
        .disable_help_subcommand(true)
        .args(options)
        .subcommands(commands)
}

fn with_choices(arg: Arg) -> Arg {
    let bundled = in_folder(GAMES).chain(in_folder(LESSONS)).map(|script| script.name);
    match arg.get_id().as_str() {
        "name" => arg.value_parser(PossibleValuesParser::new(bundled)),
        "args" => arg.value_hint(ValueHint::AnyPath),
        _ => arg,
    }
}

/// The options whose value must follow an `=`, so that the next word is not theirs.
fn options_with_equals(grammar: &Command) -> impl Iterator<Item = &str> {
    grammar.get_arguments().filter(|arg| arg.is_require_equals_set()).filter_map(Arg::get_long)
}

/// Offers files beside the commands, and after a first word that is no command.
fn mended_for_zsh(script: &str, grammar: &Command) -> String {
    let mut script = script.replace(":_algoslate_commands\"", ":{_algoslate_commands; _files}\"");
    script = script.replacen("        esac\n", "(*)\n_files && ret=0\n;;\n        esac\n", 1);
    // With two colons, options would not be offered among a script's arguments.
    script = script.replace("'*::args:", "'*:args:");
    for option in options_with_equals(grammar) {
        script = script.replace(&format!("'--{option}=["), &format!("'--{option}=-["));
    }
    script
}

/// clap_complete gives fish no operands, and forbids files where a command could stand.
fn mended_for_fish(script: &str, grammar: &Command) -> String {
    let mut script = script.replace("_needs_command\" -f -a", "_needs_command\" -a");
    for option in options_with_equals(grammar) {
        script = script.replace(&format!(" {option}= "), &format!(" '{option}=?' "));
        let flag = format!(" -l {option} ");
        let lines = script.lines().map(|line| match line.strip_suffix(" -r") {
            Some(optional) if line.contains(&flag) => optional,
            _ => line,
        });
        script = lines.collect::<Vec<_>>().join("\n");
    }
    script += "\n\
        function __fish_algoslate_follows\n    \
            test (commandline -opc)[-1] = $argv[1]\n    \
            and __fish_algoslate_using_subcommand $argv[1]\n\
        end\n";
    for command in grammar.get_subcommands() {
        let Some(operand) = command.get_positionals().next() else { continue };
        let choices = operand.get_possible_values();
        let names: Vec<&str> = choices.iter().map(|choice| choice.get_name()).collect();
        if !names.is_empty() {
            script += &format!(
                "complete -c algoslate -n \"__fish_algoslate_follows {}\" -f -a \"{}\"\n",
                command.get_name(),
                names.join(" ")
            );
        }
    }
    script
}
