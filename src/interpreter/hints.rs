//! Rhai's errors in plain words, each with its likely cure.

use rhai::{EvalAltResult, LexError, ParseErrorType, Position};

use super::{Interpreter, catalogue};
use crate::formats::list;
use crate::support::Error;
use crate::support::choice::closest;
use crate::support::stop::Reason;
use crate::support::text::{counted, with_commas};
use crate::values::convert::NOTHING;
use crate::values::display;
use crate::values::object::plain_type_name;
use crate::vm::CALL_LEVELS;

/// Where an error happened.
pub struct Scene<'a> {
    pub interpreter: &'a Interpreter,
    pub code: &'a str,
    pub at: usize,
    pub in_function: bool,
}

/// What people bring from Python, and how it is said here.
const FROM_PYTHON: &[(&str, &str)] = &[
    ("True", "true"),
    ("False", "false"),
    ("None", "()"),
    ("def", "fn"),
    ("elif", "else if"),
    ("lambda", "|x| …"),
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("log10", "log"),
    ("popleft", "pop_front, on a deque()"),
    ("appendleft", "push_front, on a deque()"),
    ("push_back", "push"),
    ("pop_back", "pop"),
    ("heappush", "push, on a heap()"),
    ("heappop", "pop, on a heap()"),
    ("str", "to_string"),
    ("float", "to_float or parse_float"),
    ("int", "to_int or parse_int"),
    ("lower", "to_lower"),
    ("upper", "to_upper"),
    ("strip", "trimmed"),
    ("startswith", "starts_with"),
    ("endswith", "ends_with"),
    ("any", "some"),
    ("open", "read_text"),
    ("type", "type_of"),
    ("append", "push"),
    ("extend", "append"),
    ("items", "entries"),
    ("round", "round(x), or fixed(x, decimals)"),
    ("range", "0..n"),
    ("descendants", "reachability(g).reached_from(node)"),
    ("ancestors", "reachability(g).reaching(node)"),
    ("shortest_path", "reachability(g).path(from, to)"),
    ("neighbors", "neighbours"),
    ("ratio", "similarity or jaro_winkler"),
    ("print", "print(`one string: ${a} ${b}`)"),
];

pub fn after_stop(reason: Reason) -> Option<String> {
    Some(match reason {
        Reason::TimedOut => "look for a loop that never ends, or raise --timeout".into(),
        Reason::OutOfMemory if cfg!(target_family = "wasm") => {
            "look for a value that grows without end; a page has 1 GB".into()
        }
        Reason::OutOfMemory => {
            "look for a value that grows without end, or raise --max-memory".into()
        }
        Reason::TooDeep => format!(
            "check that it reaches a base case; calls nest up to {} deep",
            with_commas(&CALL_LEVELS.to_string())
        ),
        Reason::Waiting => {
            "call `play` or `read_line` from the script or its functions, and not from a callback \
             or while a module loads"
                .into()
        }
        _ => return None,
    })
}

pub fn explain(error: &EvalAltResult, scene: &Scene) -> Error {
    use EvalAltResult::*;
    let with = |message: String, hint: Option<String>| Error::Invalid { message, hint };
    let plain = |hint: &str| Error::new(without_position(error)).hint(hint);
    match error {
        ErrorTerminated(token, _) => {
            Error::Stopped(token.clone().try_cast().unwrap_or(Reason::Interrupted))
        }
        ErrorStackOverflow(_) => Error::Stopped(Reason::TooDeep),
        ErrorRuntime(value, _) => Error::thrown(value)
            .unwrap_or_else(|| Error::new(format!("thrown: {}", display::inline(value, 200)))),
        ErrorParsing(problem, _) => with(format!("syntax: {problem}"), scene.syntax(problem)),
        ErrorVariableNotFound(name, _) => {
            with(format!("unknown variable `{name}`"), scene.variable(name))
        }
        ErrorFunctionNotFound(signature, _) => scene.function(signature),
        ErrorDotExpr(message, _) => match message.split('\'').collect::<Vec<_>>()[..] {
            [_, property, middle, owner, _] if middle.contains("getter") => {
                scene.property(property, plain_type_name(owner))
            }
            _ if message.contains("'()'") => plain(NOTHING),
            _ => plain(
                "the properties of built-in values are read-only; their functions change them",
            ),
        },
        ErrorDataRace(..) => plain(
            "a closure uses the variable that a method is changing. Use a copy in the closure, or \
             take what it needs first (`let n = words.len();`)",
        ),
        ErrorIndexingType(types, _) if types.starts_with("()") => plain(NOTHING),
        ErrorMismatchDataType(wanted, got, _) => {
            let hint = match (wanted.as_str(), got.as_str()) {
                (_, "()") => Some(NOTHING.into()),
                ("bool", _) => Some(
                    "a condition must be true or false: compare, as in `n != 0` or \
                        `!list.is_empty()`"
                        .into(),
                ),
                ("string", "char" | "i64" | "f64" | "bool") => {
                    Some("a map's keys are strings: write `map[key.to_string()]`".into())
                }
                ("i64", "f64") => Some("turn the float into an integer with `to_int()`".into()),
                _ => None,
            };
            with(
                format!("expected {}, got {}", plain_type_name(wanted), plain_type_name(got)),
                hint,
            )
        }
        ErrorFor(_) => plain(
            "`for` takes an array, a range or a string; for a map use `.keys()` or `.values()`. \
             Verbs such as `sort` return ()",
        ),
        ErrorArrayBounds(length, index, _) | ErrorStringBounds(length, index, _) => Error::new(
            format!("index {index} is out of bounds: there are {}", counted(*length, "item")),
        )
        .hint("indices start at 0, and -1 is the last"),
        ErrorNonPureMethodCallOnConstant(..) | ErrorAssignmentToConstant(..) => {
            plain("copy it into a variable with `let`, and change that")
        }
        ErrorModuleNotFound(..) => plain("import it first, as in `import \"file\" as name;`"),
        ErrorArithmetic(message, _) if message.contains("overflow") => {
            plain("integers have 64 bits; use floats for larger numbers")
        }
        _ => Error::new(without_position(error)),
    }
}

/// Rhai gives no position for a data race in a method call, so look for a call that names its
/// receiver again.
pub fn locate(error: &EvalAltResult, code: &str) -> Option<Position> {
    let EvalAltResult::ErrorDataRace(message, _) = error else { return None };
    let call = format!(".{}(", message.split('\'').nth(1)?);
    let reuse = |&at: &usize| {
        let receiver = words(&code[..at]).next_back();
        words(&code[at..]).position(|word| Some(word) == receiver).unwrap_or(usize::MAX)
    };
    let before = &code[..=code.match_indices(&call).map(|(at, _)| at).min_by_key(reuse)?];
    let column = before.rsplit('\n').next()?.chars().count() + 1;
    Some(Position::new(before.split('\n').count().try_into().ok()?, column.try_into().ok()?))
}

fn without_position(error: &EvalAltResult) -> String {
    let text = error.to_string();
    text.strip_suffix(&format!(" ({})", error.position())).unwrap_or(&text).into()
}

fn from_python(word: &str) -> Option<String> {
    FROM_PYTHON
        .iter()
        .find(|(python, _)| *python == word)
        .map(|(_, rhai)| format!("in Rhai, `{word}` is `{rhai}`"))
}

/// The cure for a line that stopped making sense at `after` because it is Python.
fn python_syntax(before: &str, after: &str) -> Option<String> {
    let line = before.rsplit('\n').next().unwrap_or(before).trim();
    let (last, next) = (
        words(line).next_back().filter(|word| line.ends_with(word)),
        words(after).next().filter(|word| after.starts_with(word)),
    );
    let keyword = last
        .into_iter()
        .chain(next)
        .find(|word| matches!(*word, "def" | "elif" | "lambda" | "and" | "or" | "not"));
    let is_inside =
        |open: char, close: char| line.matches(open).count() > line.matches(close).count();
    let cure = match (last, next, after.chars().next()) {
        _ if keyword.is_some() => return from_python(keyword?),
        (Some("f"), _, Some('"')) => "a string with values in it goes in backticks: `${x} words`",
        (Some("let"), _, Some('(' | '[')) => "Rhai has no unpacking: write `let a = pair[0];`",
        (_, Some("for"), _) if is_inside('[', ']') => {
            "for a list comprehension, write `list.filter(|x| …).map(|x| …)`"
        }
        (_, _, Some('#')) if !after.starts_with("#{") => "comments start with //, and maps with #{",
        (_, _, Some(':')) if is_inside('[', ']') => "for a slice, write `list.extract(1..3)`",
        (_, _, Some(':'))
            if matches!(words(line).next(), Some("for" | "if" | "while" | "else" | "fn")) =>
        {
            "a block goes in braces: `for i in 0..3 { … }`"
        }
        (Some(_), _, Some('=')) if is_inside('(', ')') => {
            "options go last, in a map: `f(a, #{k: 3})`"
        }
        _ => return None,
    };
    Some(cure.into())
}

/// Whether more braces open than close, outside strings and comments.
fn lacks_closing_brace(code: &str) -> bool {
    let bare_line = |line: &str| {
        let outside_strings: String = line.replace("\\\"", "").split('"').step_by(2).collect();
        outside_strings.split("//").next().unwrap_or_default().to_string()
    };
    let bare: String = code.lines().map(bare_line).collect();
    let count =
        |brace: &str| bare.matches(brace).count() - bare.matches(&format!("'{brace}'")).count();
    count("{") > count("}")
}

fn did_you_mean<'a>(typo: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(typo, known.into_iter().filter(|name| *name != typo))
        .map(|guess| format!("did you mean `{guess}`?"))
}

fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
}

impl Scene<'_> {
    /// Whether the name is declared, and if so whether as a constant.
    fn declared(&self, name: &str) -> Option<bool> {
        let mut pairs = words(self.code).zip(words(self.code).skip(1));
        let in_code =
            pairs.find(|&(keyword, word)| word == name && matches!(keyword, "let" | "const"));
        self.interpreter
            .variables
            .get(name)
            .map(|variable| variable.is_constant)
            .or(in_code.map(|(keyword, _)| keyword == "const"))
    }

    fn syntax(&self, problem: &ParseErrorType) -> Option<String> {
        let (before, after) = self.code.split_at(self.at);
        python_syntax(before, after.trim_start()).or(match problem {
            ParseErrorType::Reserved(word) if word.starts_with(char::is_alphabetic) => {
                Some(format!(
                    "Rhai reserves `{word}`: choose another name, or quote it as a map \
                    key, as in #{{\"{word}\": 1}} and m[\"{word}\"]"
                ))
            }
            ParseErrorType::BadInput(LexError::MalformedChar(_)) => {
                Some("strings take double quotes; single quotes hold one letter".into())
            }
            ParseErrorType::BadInput(LexError::UnterminatedString) => {
                Some("close the quote; text of several lines goes in `backticks`".into())
            }
            ParseErrorType::MissingToken(token, _) if token == ";" && after.starts_with(':') => {
                Some("a map is written #{name: value}, and a block goes in { braces }".into())
            }
            ParseErrorType::MissingToken(..) if lacks_closing_brace(self.code) => {
                Some("a `{` is never closed: a `}` is missing here or a little earlier".into())
            }
            ParseErrorType::MissingToken(token, _) if token == ";" => {
                Some("end the statement before this with `;`".into())
            }
            ParseErrorType::WrongFnDefinition if self.code.contains("eval(") => Some(
                "a `fn` belongs at the top level, and code given to `eval` cannot hold a \
                    `fn` or a closure"
                    .into(),
            ),
            ParseErrorType::WrongFnDefinition => {
                Some("move it to the top level, or use a closure: `let f = |x| …;`".into())
            }
            ParseErrorType::BadInput(LexError::UnexpectedInput(text))
                if !text.is_ascii() && list::trim(text).is_empty() =>
            {
                Some(format!(
                    "this is {}, an invisible character that pasting leaves: type a \
                    plain space there",
                    text.escape_unicode()
                ))
            }
            ParseErrorType::ExprTooDeep => Some("split it into steps with `let`".into()),
            _ => None,
        })
    }

    fn variable(&self, name: &str) -> Option<String> {
        let before = self.code[..self.at].trim_end();
        let cure = match self.declared(name) {
            None if before.ends_with("help(") => {
                format!("put the name in quotes: help(\"{name}\")")
            }
            None if before.ends_with("import") => {
                "every built-in function is there without an import; a file's name goes in quotes"
                    .into()
            }
            Some(true) if self.in_function => {
                format!(
                    "a `fn` cannot see a top-level `const` by its bare name: write `global::{name}`"
                )
            }
            Some(false) if self.in_function => {
                format!(
                    "a `fn` cannot see variables outside it: pass `{name}` as a parameter, or \
                     use a closure, `let f = |x| …;`"
                )
            }
            Some(_) => format!("`{name}` is declared, but later or in a block that has ended"),
            None if self.code[self.at..]
                .strip_prefix(name)
                .is_some_and(|rest| rest.trim_start().starts_with("= ")) =>
            {
                format!("declare it first: `let {name} = …`")
            }
            None if catalogue::all(self.interpreter.engine())
                .iter()
                .any(|entry| entry.name == name) =>
            {
                format!(
                    "`{name}` is a function: call it with `{name}(…)`, or pass it on as `|x| \
                     {name}(x)`. A metric or a code is named in quotes: \"{name}\""
                )
            }
            None => {
                let variables = self.interpreter.variables.keys().map(|name| name.as_str());
                // Only Python's constants can be meant where a variable is expected.
                let constant = from_python(name).filter(|_| name.starts_with(char::is_uppercase));
                let guess = constant.or_else(|| {
                    did_you_mean(
                        name,
                        variables.chain(words(&self.code[..self.at])).chain(["ARGS"]),
                    )
                });
                return guess.or_else(|| from_python(name));
            }
        };
        Some(cure)
    }

    fn function(&self, signature: &str) -> Error {
        let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
        let types: Vec<&str> = types
            .strip_suffix(')')
            .unwrap_or(types)
            .split(", ")
            .filter(|t| !t.is_empty())
            .map(plain_type_name)
            .collect();
        let entries = catalogue::all(self.interpreter.engine());
        let own = self.interpreter.user_functions();
        let mut signatures: Vec<String> =
            own.iter().filter(|function| function.name == name).map(ToString::to_string).collect();
        signatures.extend(
            entries.iter().filter(|entry| entry.name == name).map(|entry| entry.signature.clone()),
        );
        let misfit = Error::new(format!("`{name}` does not take ({})", types.join(", ")));
        if name.starts_with("anon$") {
            return Error::new(format!(
                "this closure does not take {}",
                counted(types.len(), "argument")
            ))
            .hint("count the names between its |bars|");
        }
        if name.contains("::")
            && self.interpreter.machine.is_private(name.rsplit(':').next().unwrap_or(name))
        {
            return Error::new(format!("`{name}` is private to its module")).hint(
                "call one of the module's public functions, or take the word `private` off it",
            );
        }
        let operator = self.code[self.at..].split_whitespace().next().unwrap_or_default();
        if types.first() == Some(&"()") && operator.starts_with(&format!("{name}=")) {
            return misfit.hint(format!(
                "there is no value to change yet. For a key that may be missing, write \
                 `counts[key] = (counts[key] ?? 0) {name} 1`"
            ));
        }
        if types.first() == Some(&"()") && !signatures.is_empty()
            || types.contains(&"()") && !name.starts_with(char::is_alphabetic)
        {
            return misfit.hint(NOTHING);
        }
        if name == "*" && matches!(types[..], ["string" | "array", "integer"]) {
            return misfit.hint("write `repeat(value, times)`");
        }
        if !name.starts_with(char::is_alphabetic) {
            return misfit.hint(
                "convert one side first, with `to_string`, `to_int`, `to_float` or `parse_int`",
            );
        }
        if own.iter().any(|function| function.name == name && function.params.len() == types.len())
        {
            return misfit.hint(format!(
                "your own `fn` is not a method: write `{name}(a, …)`, or \
                define it with `this` in place of its first parameter"
            ));
        }
        let is_closure = match self.interpreter.variables.get(name) {
            Some(variable) => variable.with(rhai::Dynamic::is_fnptr),
            None => {
                signatures.is_empty() && (self.declared(name).is_some() || self.is_parameter(name))
            }
        };
        if is_closure {
            return Error::new(format!("`{name}` is a variable, not a `fn`"))
                .hint(format!("call a closure with `{name}.call(…)`"));
        }
        if !signatures.is_empty() {
            signatures.truncate(12);
            return misfit
                .hint(from_python(name).unwrap_or_else(|| {
                    format!("call it as {}", signatures.join("\n        or "))
                }));
        }
        if types
            .first()
            .is_some_and(|owner| catalogue::properties(owner).iter().any(|known| known == name))
        {
            return Error::new(format!("`{name}` is a property, not a function"))
                .hint(format!("write `.{name}`, with no brackets"));
        }
        let known = entries
            .iter()
            .filter(|entry| entry.is_function())
            .map(|entry| entry.name.as_str())
            .chain(own.iter().map(|function| function.name.as_str()));
        let hint = from_python(name).or_else(|| did_you_mean(name, known));
        Error::new(format!("unknown function `{name}`")).hint(
            hint.unwrap_or("help() lists the functions, and help(\"word\") searches them".into()),
        )
    }

    /// Whether the name has appeared before in a list of parameters, judging by what follows it.
    fn is_parameter(&self, name: &str) -> bool {
        let before = &self.code[..self.at];
        let follows_opening = |at: usize| before[..at].trim_end().ends_with(['(', '|', ',']);
        before.match_indices(name).any(|(at, _)| {
            follows_opening(at) && before[at + name.len()..].starts_with([')', '|', ','])
        })
    }

    fn property(&self, name: &str, owner: &str) -> Error {
        let error = Error::new(format!("this {owner} has no property `{name}`"));
        let entries = catalogue::all(self.interpreter.engine());
        let properties = catalogue::properties(owner);
        if owner == "()" {
            error.hint(NOTHING)
        } else if let Some(guess) = did_you_mean(name, properties.iter().map(String::as_str)) {
            error.hint(guess)
        } else if entries.iter().any(|entry| entry.name == name) {
            error.hint(format!("`{name}` is a function: write `.{name}()`"))
        } else if properties.is_empty() {
            error
        } else {
            error.hint(format!("it has: {}", properties.join(", ")))
        }
    }
}
