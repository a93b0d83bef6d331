//! The command line's grammar.

use std::ffi::OsString;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};

/// A Rhai REPL and script runner where every algorithm gives its answer, its steps and a picture.
#[derive(Parser)]
#[command(
    version,
    disable_help_subcommand = true,
    override_usage = "algoslate [OPTIONS] [FILE.rhai [ARG]...]\n       \
        algoslate [OPTIONS] <COMMAND>"
)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// A script and its arguments. With none, the REPL opens
    #[arg(value_name = "FILE.rhai", trailing_var_arg = true)]
    pub script: Vec<String>,

    /// Run code and print its last value
    #[arg(short = 'e', value_name = "CODE", allow_hyphen_values = true)]
    pub eval: Option<String>,

    /// Stay in the REPL after the script
    #[arg(short = 'i')]
    pub interactive: bool,

    /// Make random numbers repeatable
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<i64>,

    /// Stop a script that uses more memory than this
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = size)]
    pub max_memory: usize,

    /// Stop a script, or an input at the prompt, that runs longer than this
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,

    /// Run the script again whenever it, or a file that it read, changes
    #[arg(long, conflicts_with = "interactive")]
    pub watch: bool,

    /// Show games and figures on a local page. For a tablet, name this computer's address:
    /// --web=192.168.1.20
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "127.0.0.1", value_parser = address, conflicts_with = "replay")]
    pub web: Option<SocketAddr>,

    /// Write a game's seed, arguments and events to a YAML file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["interactive", "watch", "replay"])]
    pub record: Option<PathBuf>,

    /// Play a recording back, with no terminal. The script is the recorded one, unless you name
    /// another
    #[arg(long, value_name = "FILE", conflicts_with_all = ["interactive", "watch", "seed"])]
    pub replay: Option<PathBuf>,

    /// Save the replay as an animation
    #[arg(long, value_name = "FILE.gif", requires = "replay")]
    pub gif: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the bundled games and lessons
    List,
    /// Run a bundled game or lesson
    Run {
        name: String,
        #[arg(value_name = "ARG", trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Copy a bundled script to edit; never overwrites
    New {
        name: String,
        #[arg(value_name = "FILE.rhai")]
        file: PathBuf,
        /// Copy the whole game, with its screens, and not only its rules
        #[arg(long)]
        full: bool,
    },
    /// Write a script, or the playground, as one HTML file that runs in any browser
    Export(super::export::Export),
    /// Run the test_* functions of scripts, or of all scripts in folders
    Test {
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Print the reference of every function, as Markdown
    Reference,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Write Rhai definition files (.d.rhai) for editors
    Definitions { folder: PathBuf },
}

impl Args {
    /// Our long options count wherever they stand, up to a `--`. Any others are the script's.
    pub fn read() -> Self {
        let grammar = Self::command();
        let mut given = std::env::args_os();
        let (mut ours, mut rest): (Vec<OsString>, Vec<OsString>) =
            (given.next().into_iter().collect(), Vec::new());
        while let Some(arg) = given.next() {
            let text = arg.to_string_lossy().into_owned();
            let name = text.strip_prefix("--").and_then(|option| option.split('=').next());
            if text == "--" {
                rest.extend(
                    (rest.is_empty() || rest.len() == 2 && rest[0] == "-e")
                        .then_some(arg)
                        .into_iter()
                        .chain(given.by_ref()),
                );
            } else if let Some(option) =
                grammar.get_arguments().find(|option| name.is_some() && option.get_long() == name)
            {
                ours.push(arg);
                if option.get_action().takes_values()
                    && !option.is_require_equals_set()
                    && !text.contains('=')
                {
                    ours.extend(given.next());
                }
            } else {
                rest.push(arg);
            }
        }
        Self::parse_from(ours.into_iter().chain(rest))
    }
}

fn size(text: &str) -> Result<usize, String> {
    let upper = text.to_uppercase();
    let (number, unit) = upper.split_at(upper.find(char::is_alphabetic).unwrap_or(upper.len()));
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|known| *known == unit.trim_end_matches('B').trim_end_matches('I'));
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number * 1024f64.powi(power as i32) >= 1024.0 * 1024.0 => {
            Ok((number * 1024f64.powi(power as i32)) as usize)
        }
        _ => Err("write a size of at least 1M, like 256M or 2G".into()),
    }
}

fn address(text: &str) -> Result<SocketAddr, String> {
    match text.parse().or_else(|_| text.parse::<IpAddr>().map(|ip| SocketAddr::new(ip, 0))) {
        Ok(address) if !address.ip().is_unspecified() => Ok(address),
        _ => Err("write one IP address of this computer, with a port if you like: \
            192.168.1.20 or 127.0.0.1:8000"
            .into()),
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("write a number of seconds above 0, like 5 or 0.5".into())
}
