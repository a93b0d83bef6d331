//! Finds the column of the weights, and reads them.
//!
//! Many uses of a graph need no weights, so a doubt about them is kept until they are used.

use super::Row;
use super::line::is_number;
use crate::algo::graph::GraphBuilder;
use crate::formats::csv::{looks_grouped, plain_number};
use crate::support::text::shorten;
use crate::support::{Error, Result, choice};

/// What a heading of weights starts with. The first outranks the rest.
const HEADINGS: &str = "weight weights w cost distance dist length km miles metres meters minutes \
    hours duration capacity strength count value";

/// The option `weights`.
#[derive(Clone, PartialEq)]
pub enum Weights {
    /// Numbers after two names are weights.
    Present,
    /// They are names or, under a heading, skipped.
    Absent,
    Headed(String),
}

/// The weights' column, or what makes it doubtful. `ends` are the columns of the names.
pub fn column(
    heading: &Row,
    rows: &[Row],
    ends: [usize; 2],
    said: Option<&Weights>,
) -> Result<Result<Option<usize>>> {
    let others = (0..heading.len()).filter(|column| !ends.contains(column));
    if let Some(Weights::Headed(name)) = said {
        let known = others.clone().map(|column| &*heading[column]);
        let found = others.clone().find(|&column| heading[column].eq_ignore_ascii_case(name));
        return found.map(|at| Ok(Some(at))).ok_or_else(|| choice::unknown("column", name, known));
    }
    let rank = |&column: &usize| {
        let first = heading[column].split(|c: char| !c.is_alphabetic()).next()?;
        HEADINGS.split(' ').position(|known| known.eq_ignore_ascii_case(first))
    };
    let holds_numbers = |&column: &usize| {
        let is_index = ["id", "label", ""].contains(&&*heading[column].to_lowercase());
        !is_index && rows.iter().any(|row| row.get(column).is_some_and(|field| is_number(field)))
    };
    let named: Vec<usize> = others.clone().filter(|column| rank(column).is_some()).collect();
    let numeric: Vec<usize> = others.filter(holds_numbers).collect();
    Ok(match (&named[..], &numeric[..]) {
        _ if said == Some(&Weights::Absent) => Ok(None),
        _ if named.iter().any(|column| rank(column) == Some(0)) => {
            Ok(named.into_iter().min_by_key(rank))
        }
        ([], []) => Ok(None),
        (&[only], _) => Ok(Some(only)),
        ([], &[only]) if said == Some(&Weights::Present) => Ok(Some(only)),
        ([first, ..], _) | ([], [first, ..]) => {
            let name = shorten(&heading[*first], 40);
            Err(Error::new(format!("the file's column `{name}` may or may not hold the weights"))
                .hint(format!(
                    "give read_graph #{{weights: \"{name}\"}} or another heading, \
                    or #{{weights: false}} for none"
                )))
        }
    })
}

/// The number in networkx's `{'weight': 2}`.
pub fn in_braces(line: &str) -> Option<&str> {
    let (_, attributes) = line.strip_suffix('}')?.split_once('{')?;
    let (_, rest) = attributes.split_once("'weight':").or(attributes.split_once("\"weight\":"))?;
    rest.split(',').next().map(str::trim)
}

/// Gives the edges of a file their weights.
pub struct Scales {
    /// Whether the file parts its fields as those do that have a comma for a decimal point.
    may_group_by_points: bool,
    has_weighed: bool,
    first_unweighed: Option<usize>,
}

impl Scales {
    pub fn new(may_group_by_points: bool) -> Self {
        Self { may_group_by_points, has_weighed: false, first_unweighed: None }
    }

    /// For the builder's last edge, which is on the line with this number.
    pub fn weigh(&mut self, field: Option<&str>, line: usize, builder: &mut GraphBuilder) {
        match field.filter(|field| !field.is_empty()).map(|field| (field, self.number(field))) {
            Some((_, Some(weight))) => {
                self.has_weighed = true;
                builder.weigh_last(weight);
            }
            Some((field, None)) => builder.doubt_weights(|| {
                let field = shorten(field, 30);
                Error::new(format!("the weight `{field}`, on line {line} of the file, is unclear"))
                    .hint("write each weight as a plain number, such as 1250 or 1.25")
            }),
            None => _ = self.first_unweighed.get_or_insert(line),
        }
        if let (true, Some(line)) = (self.has_weighed, self.first_unweighed) {
            builder.doubt_weights(|| {
                Error::new(format!("line {line} of the file has no weight, though others do"))
                    .hint("give every edge a weight")
            });
        }
    }

    /// `1,245` has two readings, and gets neither.
    fn number(&self, field: &str) -> Option<f64> {
        if let Ok(number) = field.parse::<f64>() {
            let is_doubtful = self.may_group_by_points && looks_grouped(field);
            return (number.is_finite() && !is_doubtful).then_some(number);
        }
        match ['.', ','].map(|decimal| plain_number(field, decimal)) {
            [Some(one), Some(other)] if one != other => None,
            [one, other] => one.or(other)?.parse().ok(),
        }
    }
}
