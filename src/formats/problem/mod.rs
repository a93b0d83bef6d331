//! The problem language: `Shape { key = value, ... }`, any number of times.

mod tokens;

use std::fmt;

use tokens::{Place, Token, Tokens};

use crate::algo::geometry::problem::{Form, Note, Problem, Statement};
use crate::support::choice::{Choice, unknown};
use crate::support::{Error, Point, Result, stop};

const TEXT: &str = "Text";
const SHAPE_KEYS: [&str; 5] = ["pos", "angle", "manipulable", "scalable", "label"];
const EXAMPLE: &str = "a statement looks like Circle { pos = (0, 0), r = 2 }";

pub fn parse(text: &str) -> Result<Problem> {
    let (mut tokens, mut problem) = (Tokens::new(text), Problem::default());
    loop {
        stop::check()?;
        let (place, name) = match tokens.take()? {
            (_, Token::End) => return Ok(problem),
            (place, Token::Word(name)) => (place, name),
            found => return Err(misfit("the name of a shape", found, EXAMPLE)),
        };
        if name.eq_ignore_ascii_case(TEXT) {
            let fields = Fields::read(&mut tokens, place, TEXT, &["pos", "text"])?;
            problem.notes.push(Note {
                pos: fields.required("pos")?.point()?,
                text: fields.required("text")?.text()?,
            });
            continue;
        }
        let names = Form::ALL.iter().map(|(name, _)| *name).chain([TEXT]);
        let form = Form::named(name).map_err(|_| unknown("shape", name, names).at(place))?;
        let fields = Fields::read(
            &mut tokens,
            place,
            form.name(),
            &[form.measures(), &SHAPE_KEYS].concat(),
        )?;
        problem.statements.push(fields.statement(form)?);
    }
}

fn misfit(wanted: &str, (place, found): (Place, Token), cure: &str) -> Error {
    place.error(format!("expected {wanted}, found {found}"), cure)
}

enum Value<'a> {
    Single(Token<'a>),
    Pair(Point),
}

struct Field<'a> {
    key: &'static str,
    place: Place,
    value: Value<'a>,
}

impl<'a> Field<'a> {
    /// What follows the key.
    fn read(tokens: &mut Tokens<'a>, key: &'static str) -> Result<Self> {
        const PAIR: &str = "a point looks like (3, -2.5)";
        let sign = |tokens: &mut Tokens, sign: char, cure| match tokens.take()? {
            (_, Token::Sign(found)) if found == sign => Ok(()),
            found => Err(misfit(&format!("`{sign}`"), found, cure)),
        };
        let coordinate = |tokens: &mut Tokens, end: char| match tokens.take()? {
            (_, Token::Number(number)) => sign(tokens, end, PAIR).map(|()| number),
            found => Err(misfit("a number", found, PAIR)),
        };
        sign(tokens, '=', EXAMPLE)?;
        let (place, value) = match tokens.take()? {
            (place, Token::Sign('(')) => {
                (place, Value::Pair(Point::new(coordinate(tokens, ',')?, coordinate(tokens, ')')?)))
            }
            found @ (_, Token::Sign(_) | Token::End) => {
                return Err(misfit(&format!("a value for `{key}`"), found, EXAMPLE));
            }
            (place, token) => (place, Value::Single(token)),
        };
        Ok(Self { key, place, value })
    }

    fn mistyped(&self, wanted: &str, example: &str) -> Error {
        let found = if let Value::Single(token) = &self.value {
            token.to_string()
        } else {
            "a point".into()
        };
        self.place.error(
            format!("`{}` takes {wanted}, not {found}", self.key),
            format!("write it like {} = {example}", self.key),
        )
    }

    fn point(&self) -> Result<Point> {
        if let Value::Pair(point) = self.value {
            Ok(point)
        } else {
            Err(self.mistyped("a point", "(3, -2)"))
        }
    }

    fn number(&self) -> Result<f64> {
        if let Value::Single(Token::Number(number)) = self.value {
            Ok(number)
        } else {
            Err(self.mistyped("a number", "5"))
        }
    }

    fn measure(&self) -> Result<f64> {
        match (self.key, self.number()?) {
            ("theta" | "phi", measure) | (_, measure @ 1e-9..) => Ok(measure),
            _ => Err(self.place.error(
                format!("the length `{}` is too small", self.key),
                "a length is above 0: at least 1e-9",
            )),
        }
    }

    fn truth(&self) -> Result<bool> {
        let truth = if let Value::Single(Token::Word(word)) = self.value {
            word.to_lowercase().parse().ok()
        } else {
            None
        };
        truth.ok_or_else(|| self.mistyped("true or false", "true"))
    }

    fn text(&self) -> Result<String> {
        match &self.value {
            Value::Single(Token::Quoted(text)) => Ok(text.clone()),
            Value::Single(Token::Word(word)) => Ok((*word).into()),
            _ => Err(self.mistyped("a text", "\"A\"")),
        }
    }
}

/// The inside of one statement.
struct Fields<'a> {
    name: &'static str,
    place: Place,
    list: Vec<Field<'a>>,
}

impl<'a> Fields<'a> {
    fn read(
        tokens: &mut Tokens<'a>,
        place: Place,
        name: &'static str,
        keys: &[&'static str],
    ) -> Result<Self> {
        let mut fields = Self { name, place, list: Vec::new() };
        let closing = format!(
            "close the {name} of line {} with }}, and put a comma between its values",
            place.line
        );
        match tokens.take()? {
            (_, Token::Sign('{')) => {}
            found => return Err(misfit("`{`", found, EXAMPLE)),
        }
        loop {
            let (place, word) = match tokens.take()? {
                (_, Token::Sign('}')) => return Ok(fields),
                (place, Token::Word(word)) => (place, word),
                found @ (_, Token::Number(_)) => {
                    return Err(misfit("a key", found, "write a decimal with a point, as in 2.5"));
                }
                found => return Err(misfit("a key or `}`", found, &closing)),
            };
            let key = keys.iter().find(|key| key.eq_ignore_ascii_case(word));
            let key = *key.ok_or_else(|| {
                unknown(&format!("{name} key"), word, keys.iter().copied()).at(place)
            })?;
            if fields.get(key).is_some() {
                return Err(place.error(format!("`{key}` is given twice"), "keep one of them"));
            }
            fields.list.push(Field::read(tokens, key)?);
            match tokens.take()? {
                (_, Token::Sign(',')) => {}
                (_, Token::Sign('}')) => return Ok(fields),
                found => return Err(misfit("`,` or `}`", found, &closing)),
            }
        }
    }

    fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.list.iter().find(|field| field.key == key)
    }

    fn required(&self, key: &str) -> Result<&Field<'a>> {
        let cure = format!("add `{key} = ...` between its braces");
        self.get(key)
            .ok_or_else(|| self.place.error(format!("this {} is missing `{key}`", self.name), cure))
    }

    fn statement(&self, form: Form) -> Result<Statement> {
        let statement = Statement {
            form,
            pos: self.required("pos")?.point()?,
            measures: form
                .measures()
                .iter()
                .map(|key| self.required(key)?.measure())
                .collect::<Result<_>>()?,
            angle: self.get("angle").map_or(Ok(0.0), Field::number)?,
            manipulable: self.get("manipulable").map_or(Ok(false), Field::truth)?,
            scalable: self.get("scalable").map_or(Ok(false), Field::truth)?,
            label: self.get("label").map(Field::text).transpose()?,
        };
        let flat = |_| {
            self.place.error(
                format!("this {} has collapsed", self.name),
                "check its lengths, and that its angles are not 0 or 180",
            )
        };
        statement.shape().check().map_err(flat).map(|()| statement)
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// A statement to a line, which [`parse`] reads back exactly.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for Statement { form, measures, pos, angle, manipulable, scalable, label } in
            &self.statements
        {
            let mut fields = vec![format!("pos = ({}, {})", pos.x, pos.y)];
            fields.extend((*angle != 0.0).then(|| format!("angle = {angle}")));
            fields.extend(
                form.measures()
                    .iter()
                    .zip(measures)
                    .map(|(key, measure)| format!("{key} = {measure}")),
            );
            fields.extend(manipulable.then(|| "manipulable = true".into()));
            fields.extend(scalable.then(|| "scalable = true".into()));
            fields.extend(label.iter().map(|label| format!("label = {}", quoted(label))));
            writeln!(f, "{} {{ {} }}", form.name(), fields.join(", "))?;
        }
        let note = |Note { pos, text }: &Note| {
            writeln!(f, "{TEXT} {{ pos = ({}, {}), text = {} }}", pos.x, pos.y, quoted(text))
        };
        self.notes.iter().try_for_each(note)
    }
}
