//! Finds a table's separator and its header.

use rustc_hash::FxHashSet;

use super::cell::{ColumnType, is_missing, unguarded};
use super::rows::{Field, filled_width};
use super::{Dialect, Rows};
use crate::bail;
use crate::formats::list;
use crate::support::Result;
use crate::support::text::shorten;

/// In rising order of preference, when they fit a file equally well.
pub const SEPARATORS: [u8; 4] = *b"|,;\t";
const SAMPLE_ROWS: usize = 50;

pub struct Shape<'a> {
    pub columns: Vec<String>,
    pub body: Rows<'a>,
    /// Some programs quote every cell, and then quotes do not mean text.
    pub quotes_everything: bool,
}

struct SampledRow<'a> {
    line: usize,
    fields: Vec<Field<'a>>,
    following: Rows<'a>,
}

/// The first rows, as one separator splits them.
struct Sample<'a> {
    rows: Vec<SampledRow<'a>>,
    /// The commonest number of fields.
    width: usize,
}

impl<'a> Sample<'a> {
    fn new(mut following: Rows<'a>) -> Self {
        let (mut rows, mut fields) = (Vec::new(), Vec::new());
        while let Some(line) =
            following.next_filled(&mut fields).ok().flatten().filter(|_| rows.len() < SAMPLE_ROWS)
        {
            rows.push(SampledRow { line, fields: fields.clone(), following: following.clone() });
        }
        let mut sample = Self { rows, width: 0 };
        let widths = sample.rows.iter().map(|row| row.fields.len());
        sample.width = widths.max_by_key(|&width| (sample.rows_of(width), width)).unwrap_or(0);
        sample
    }

    fn rows_of(&self, width: usize) -> usize {
        self.rows.iter().filter(|row| row.fields.len() == width).count()
    }

    /// A stray tab at the end of every line, or after every comma, splits evenly too, but parts nothing.
    fn fit(&self) -> Option<(bool, usize, usize)> {
        let is_parted = |row: &&SampledRow| {
            filled_width(&row.fields) > 1 && !row.fields[0].text.ends_with([',', ';'])
        };
        let parted = self.rows.iter().filter(is_parted).count();
        (self.width > 1)
            .then(|| (2 * parted >= self.rows.len(), self.rows_of(self.width), self.width))
    }

    /// Whether the first row, though as wide as the rest, could be a title: a phrase with a blank line below it in a single
    /// column, or with a spaced comma above a row of words that heads numbers.
    fn may_start_with_title(&self, first_line: &str) -> bool {
        let [first, second, third, ..] = &self.rows[..] else { return false };
        if self.width == 1 {
            return first.fields[0].text.contains(' ')
                && second.line > first.line + 1
                && third.line == second.line + 1;
        }
        first_line.contains(", ")
            && second.numbers() == 0
            && self.rows[2..].iter().all(|row| row.numbers() > 0)
            && second.fields.iter().all(|field| !field.text.is_empty() && !is_missing(&field.text))
    }

    /// Whether the rows above a header, with no gap between, are just like most of those below it.
    fn may_be_data_above(&self, header: usize) -> bool {
        let is_sparse =
            |row: &&SampledRow| row.fields.len() == self.width && filled_width(&row.fields) == 1;
        let (above, below) = (&self.rows[..header], &self.rows[header + 1..]);
        self.width > 1
            && header > 0
            && self.rows[header].line - self.rows[0].line == header
            && above.iter().all(|row| is_sparse(&row))
            && 2 * below.iter().filter(is_sparse).count() > below.len()
    }

    /// The first row that is not a title. A title fills one cell, or is narrow and has a blank line below it.
    fn header(&self) -> usize {
        if self.width == 1 {
            return self
                .rows
                .iter()
                .position(|row| !row.fields[0].text.starts_with("# "))
                .unwrap_or(0);
        }
        let fullest = self
            .rows
            .iter()
            .map(|row| filled_width(&row.fields))
            .max()
            .unwrap_or(0)
            .min(self.width);
        // A header can lack the separator that ends the rows below it, so fewer fields alone do not make a title.
        let has_later_header = matches!(&self.rows[..], [_, next, data, ..] if next.numbers() == 0 && data.numbers() > 0);
        let is_narrow = |row: &SampledRow| {
            filled_width(&row.fields) < fullest
                || row.fields.len() < self.width && (row.numbers() > 0 || has_later_header)
        };
        let narrow = self.rows.iter().take_while(|row| is_narrow(row)).count();
        let before_gap = (1..self.rows.len().min(narrow + 1))
            .rfind(|&i| self.rows[i].line > self.rows[i - 1].line + 1 && !is_narrow(&self.rows[i]))
            .unwrap_or(0);
        // Where every row is followed by a blank line, gaps mean nothing.
        let is_spaced = self.rows.windows(2).all(|pair| pair[1].line > pair[0].line + 1);
        let from = if is_spaced { 0 } else { before_gap };
        let first = (from..self.rows.len()).find(|&i| filled_width(&self.rows[i].fields) > 1);
        first.map_or(0, |i| i + usize::from(self.heads_groups(i)))
    }

    /// Whether a row has gaps, the next is full of words and the one after has numbers: headings over the header.
    fn heads_groups(&self, i: usize) -> bool {
        let [groups, header, data, ..] = &self.rows[i..] else { return false };
        let filled =
            |row: &SampledRow| row.fields.iter().filter(|field| !field.text.is_empty()).count();
        filled(groups) < filled(header)
            && !groups.fields[0].text.is_empty()
            && header.numbers() == 0
            && data.numbers() > 0
    }
}

impl SampledRow<'_> {
    fn numbers(&self) -> usize {
        let type_of = |field| ColumnType::Empty.widened(field, self.following.separator, true);
        self.fields
            .iter()
            .filter(|field| matches!(type_of(field), ColumnType::Int | ColumnType::Float))
            .count()
    }
}

impl<'a> Shape<'a> {
    /// `None` for a file with no rows.
    pub fn of(text: &'a str, dialect: &Dialect) -> Result<Option<Self>> {
        let (fence, text) = list::fenced(text);
        // Excel's own way to name the separator.
        let declared = match list::lines(text).next().unwrap_or("").as_bytes() {
            &[b's', b'e', b'p', b'=', separator] => Some(separator),
            _ => None,
        };
        let start = dialect.header_line.unwrap_or(if declared.is_some() { 2 } else { fence + 1 });
        let separator = dialect.separator.or(declared).unwrap_or_else(|| {
            let fit = |&separator: &u8| {
                Some((Sample::new(Rows::new(text, separator, start)).fit()?, separator))
            };
            SEPARATORS
                .iter()
                .filter_map(fit)
                .max_by_key(|(fit, _)| *fit)
                .map_or(b',', |(_, separator)| separator)
        });
        let mut all = Rows::new(text, separator, start);
        let sample = Sample::new(all.clone());
        let at = if dialect.header_line.is_some() { 0 } else { sample.header() };
        let Some(header) = sample.rows.get(at) else {
            // Sampling passes over errors, and one in the first row must not look like an empty file.
            return all.next_filled(&mut Vec::new()).map(|_| None);
        };
        if at > 0 && header.numbers() == filled_width(&header.fields) {
            bail!("line {} holds only numbers, and the lines above it have too few cells for a header", header.line;
                "name every column, or give the header's line with the option `header_line`");
        }
        let first_line = list::lines(text).nth(sample.rows[0].line - 1).unwrap_or_default();
        if dialect.header_line.is_none()
            && (at == 0 && sample.may_start_with_title(first_line) || sample.may_be_data_above(at))
        {
            let [first, other] = [0, at.max(1)].map(|row| sample.rows[row].line);
            bail!("line {first}: `{}` could be a title or the header", shorten(first_line, 40);
                "say which line is the header, with #{{header_line: {first}}} or #{{header_line: {other}}}");
        }
        let width =
            sample.rows[at..].iter().map(|row| filled_width(&row.fields)).max().unwrap_or(0);
        let columns = column_names(&header.fields[..width.min(header.fields.len())], header.line)?;
        let mut fields = sample.rows[at..].iter().flat_map(|row| &row.fields);
        let quotes_everything = fields.all(|field| field.quoted || field.text.is_empty());
        Ok(Some(Self { columns, body: header.following.clone(), quotes_everything }))
    }
}

fn column_names(header: &[Field], line: usize) -> Result<Vec<String>> {
    let name = |(i, field): (usize, &Field)| match unguarded(&field.text) {
        "" => format!("column_{}", i + 1),
        name => name.into(),
    };
    let names: Vec<String> = header.iter().enumerate().map(name).collect();
    let mut seen = FxHashSet::default();
    if let Some(repeat) = names.iter().find(|name| !seen.insert(*name)) {
        bail!("line {line}: two columns are named `{}`", shorten(repeat, 60);
            "rename one; if this line is not the header, add one, or set the option `header_line`");
    }
    Ok(names)
}
