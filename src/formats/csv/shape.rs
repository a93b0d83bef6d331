//! Finds a table's separator and its header.

use rustc_hash::FxHashSet;

use super::cell::{is_missing, is_number, needs_quotes, unguarded};
use super::rows::{Field, filled_width};
use super::{Dialect, Rows};
use crate::bail;
use crate::formats::list;
use crate::formats::titles::{self, Role};
use crate::support::Result;
use crate::support::text::shorten;

/// In rising order of preference, when they fit a file equally well.
pub const SEPARATORS: [u8; 4] = *b"|,;\t";
const SAMPLE_ROWS: usize = 50;
const USUAL_HEADINGS: [&str; 6] = ["name", "id", "date", "year", "word", "score"];

pub struct Shape<'a> {
    pub columns: Vec<String>,
    pub body: Rows<'a>,
    /// Some programs quote every cell, and then quotes do not mean text.
    pub quotes_everything: bool,
}

/// The first rows, as one separator splits them.
struct Sample<'a> {
    text: &'a str,
    lines: Vec<usize>,
    rows: Vec<Vec<Field<'a>>>,
    /// The commonest number of fields.
    width: usize,
}

impl<'a> Sample<'a> {
    fn new(text: &'a str, separator: u8, start: usize) -> Self {
        let mut sample = Self { text, lines: Vec::new(), rows: Vec::new(), width: 0 };
        let (mut rows, mut row) = (Rows::new(text, separator, start), Vec::new());
        while sample.rows.len() < SAMPLE_ROWS
            && let Ok(Some(line)) = rows.next(&mut row, false)
        {
            sample.lines.push(line);
            sample.rows.push(row.clone());
        }
        let widths = sample.rows.iter().map(Vec::len);
        sample.width = widths.max_by_key(|&width| (sample.rows_of(width), width)).unwrap_or(0);
        sample
    }

    fn rows_of(&self, width: usize) -> usize {
        self.rows.iter().filter(|row| row.len() == width).count()
    }

    /// A wrong separator cuts through quotes. A stray tab after each comma parts nothing.
    fn fit(&self) -> Option<(bool, bool, usize, usize)> {
        let is_whole = self.rows.iter().flatten().all(|f| f.quoted || !f.text.contains('"'));
        let parted = self.rows.iter().filter(|row| filled_width(row) > 1);
        let parted = parted.filter(|row| row[0].quoted || !row[0].text.ends_with([',', ';']));
        let parts = 2 * parted.count() >= self.rows.len();
        (self.width > 1).then(|| (is_whole, parts, self.rows_of(self.width), self.width))
    }

    fn words(&self, i: usize) -> impl Iterator<Item = &str> {
        self.rows.get(i).into_iter().flatten().map(|f| &*f.text).filter(|text| !text.is_empty())
    }

    fn has_usual_heading(&self, i: usize) -> bool {
        let mut words = self.words(i).flat_map(|cell| cell.split([' ', '_']));
        words.any(|word| USUAL_HEADINGS.contains(&&*word.to_lowercase()))
    }

    fn has_numbers_below(&self, i: usize, column: usize) -> bool {
        let cells = self.rows.iter().skip(i + 1).filter_map(|row| row.get(column));
        let mut cells = cells.filter(|f| !f.text.is_empty() && !is_missing(&f.text)).peekable();
        cells.peek().is_some() && cells.all(|field| is_number(&field.text))
    }

    fn number_columns(&self, i: usize) -> usize {
        (0..self.width).filter(|&column| self.has_numbers_below(i, column)).count()
    }

    fn is_heading(&self, i: usize) -> bool {
        let recurs = |word| (i + 1..self.rows.len()).any(|row| self.words(row).any(|w| w == word));
        self.words(i).count() > 1
            && self.words(i).all(|word| !is_number(word) && !is_missing(word) && !recurs(word))
            && (self.has_usual_heading(i) || self.number_columns(i) > 0)
    }

    /// Whether its commas are those of a sentence, or of `Smith, John`.
    fn is_prose(&self, i: usize) -> bool {
        let line = self.lines.get(i).and_then(|line| list::lines(self.text).nth(line - 1));
        line.is_some_and(|line| line.contains(", ") && !line.contains('"'))
    }

    fn has_gap(&self, i: usize) -> bool {
        titles::has_gap_above(self.text, &self.lines, i)
    }

    fn role(&self, i: usize) -> Role {
        let row = &self.rows[i];
        let above_numbers = self.words(i + 1).any(is_number);
        let is_remark = !row[0].quoted && row[0].text.starts_with("# ");
        let plain = if self.is_heading(i) { Role::Heading } else { Role::Row };
        if i + 1 == self.rows.len() || is_remark && above_numbers && row.len() == self.width {
            return plain;
        }
        if is_remark {
            return if self.width > 1 && filled_width(row) == self.width {
                Role::Odd
            } else {
                Role::Title
            };
        }
        if self.width == 1 {
            let stands_apart = row[0].text.contains(' ') && self.has_gap(i + 1) && !above_numbers;
            return if stands_apart { Role::Twofold } else { plain };
        }
        let widths = || self.rows.iter().map(|row| filled_width(row));
        let full = widths().max().unwrap_or(0).min(self.width);
        let next_full = widths().enumerate().position(|(j, width)| j > i && width >= full);
        let next_full = next_full.unwrap_or(i + 1);
        let is_set_apart = (i + 1..=next_full).any(|j| self.has_gap(j));
        let above_heading = self.is_heading(i + 1);
        if filled_width(row) == 1 && full > 1 {
            return self.role_of_one_cell(i, next_full, is_set_apart);
        }
        let is_short = filled_width(row) < full || row.len() < self.width && above_heading;
        if is_short && is_set_apart && !self.words(next_full).any(is_number) {
            return Role::Odd;
        }
        // A group heading leaves empty cells over the further columns of its group.
        let is_empty = |column: usize| row.get(column).is_some_and(|f| f.text.is_empty());
        let mut spans = (1..full).filter(|&column| is_empty(column) && !is_empty(column - 1));
        if above_heading && self.words(i + 1).count() == full && spans.clone().count() > 0 {
            let has_numbers = |column| self.has_numbers_below(i + 1, column);
            let is_group = self.has_usual_heading(i + 1)
                || spans.any(|column| has_numbers(column - 1) && has_numbers(column));
            return if is_group && !self.has_usual_heading(i) { Role::Odd } else { Role::Twofold };
        }
        if above_heading && self.is_prose(i) && !self.is_prose(i + 1) {
            Role::Twofold
        } else {
            plain
        }
    }

    /// A lone cell is a title, or else heads the only column that has a name.
    fn role_of_one_cell(&self, i: usize, next: usize, is_set_apart: bool) -> Role {
        let (is_phrase, is_padded) = (self.rows[i][0].text.contains(' '), self.rows[i].len() > 1);
        let sparse = self.rows[next..].iter().filter(|row| filled_width(row) == 1).count();
        let heads_column = if self.is_heading(next) {
            let is_clear =
                is_set_apart || self.has_usual_heading(next) || self.number_columns(next) > 1;
            is_padded && !is_clear && (!is_phrase || self.has_usual_heading(i))
        } else {
            self.is_prose(next)
                || self.has_usual_heading(i) && !is_set_apart
                || 2 * sparse >= self.rows.len() - next
                || self.words(next).all(is_number)
        };
        if heads_column {
            Role::Twofold
        } else if is_phrase && !is_padded {
            Role::Title
        } else {
            Role::Odd
        }
    }
}

impl<'a> Shape<'a> {
    /// `None` for a file with no rows.
    pub fn of(text: &'a str, dialect: &Dialect) -> Result<Option<Self>> {
        let (fence, text) = titles::fenced(text);
        // Excel's own way to name the separator.
        let declared = match list::lines(text).next().unwrap_or("").as_bytes() {
            &[b's', b'e', b'p', b'=', separator] => Some(separator),
            _ => None,
        };
        let start = dialect.header_line.unwrap_or(if declared.is_some() { 2 } else { fence + 1 });
        let is_chosen = dialect.header_line.is_some();
        let fit = |separator: u8| {
            let sample = Sample::new(text, separator, start);
            Some((sample.fit().filter(|_| !is_chosen || sample.rows[0].len() > 1)?, separator))
        };
        let best = SEPARATORS.into_iter().filter_map(fit).max_by_key(|(fit, _)| *fit);
        // Below a chosen header of one cell, each line is one cell.
        let found = best.map_or(if is_chosen { b'\n' } else { b',' }, |(_, separator)| separator);
        let separator = dialect.separator.or(declared).unwrap_or(found);
        let sample = Sample::new(text, separator, start);
        let choice = |i: usize| {
            let line = sample.lines[i];
            format!("#{{header_line: {line}}} makes {} the header", titles::shown(text, line))
        };
        let cure = |doubtful, start| format!("{}, and {}", choice(doubtful), choice(start));
        let role = |i| if is_chosen { Role::Row } else { sample.role(i) };
        let at = titles::count(text, &sample.lines, role, cure)?;
        let mut body = Rows::new(text, separator, sample.lines.get(at).copied().unwrap_or(start));
        let mut header = Vec::new();
        let Some(line) = body.next(&mut header, false)? else { return Ok(None) };
        let rows = &sample.rows[at..];
        let quotes_everything = rows.iter().flatten().all(|f| f.quoted || f.text.is_empty())
            && header.iter().any(|f| f.quoted && !needs_quotes(&f.text, separator));
        header.truncate(rows.iter().map(|row| filled_width(row)).max().unwrap_or(0));
        Ok(Some(Self { columns: column_names(&header, line)?, body, quotes_everything }))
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
