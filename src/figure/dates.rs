//! Dates along an axis, where they are counted in days from the start of 1970.

use jiff::civil::{Date, DateTime, Time, date};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use crate::bail;
use crate::support::Result;
use crate::support::text::shorten;

const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);
/// In seconds.
const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
/// Weeks are counted from the first Monday of 1970.
const MONDAY: i64 = 4 * DAY;
const DAYS_IN_A_MONTH: f64 = 365.25 / 12.0;

/// The steps from tick to tick that read well.
const SECONDS: [i64; 9] = [1, 2, 5, 15, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE];
const HOURS: [i64; 6] = [HOUR / 2, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR];
const DAYS: [i64; 4] = [DAY, 2 * DAY, 7 * DAY, 14 * DAY];
const MONTHS: [i64; 4] = [1, 2, 3, 6];
const YEARS: [i64; 12] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];

/// The least that some dates tell apart. Their axis has no finer ticks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Second,
    Day,
    Month,
}

/// Reads "2024-03", "2024-03-01" or "2024-03-01 14:30". Other text is not a date, and one that is
/// written so but does not exist is an error.
pub fn read(text: &str) -> Result<Option<(f64, Precision)>> {
    let starts_like = |pattern: &str| {
        let fits = |(sign, own): (u8, u8)| own == sign || (sign == b'0' && own.is_ascii_digit());
        text.len() >= pattern.len() && pattern.bytes().zip(text.bytes()).all(fits)
    };
    if text.len() == "0000-00".len() && starts_like("0000-00") {
        let first = format!("{text}-01").parse::<Date>().ok();
        return Ok(first.map(|first| (days_to(first.into()), Precision::Month)));
    }
    let has_time = starts_like("0000-00-00T00:") || starts_like("0000-00-00 00:");
    if !(has_time || (starts_like("0000-00-00") && text.len() == "0000-00-00".len())) {
        return Ok(None);
    }
    let in_utc = text.parse::<Timestamp>().map(|moment| Offset::UTC.to_datetime(moment));
    let Ok(moment) = in_utc.or_else(|_| text.parse::<DateTime>()) else {
        bail!("`{}` is not a date that exists", shorten(text, 40);
            "write the year, the month and then the day, as in 2024-03-01 or 2024-03-01 14:30");
    };
    let precision = if moment.time() == Time::MIN { Precision::Day } else { Precision::Second };
    Ok(Some((days_to(moment), precision)))
}

fn days_to(moment: DateTime) -> f64 {
    moment.duration_since(EPOCH).as_secs_f64() / DAY as f64
}

fn moment_at(seconds: i64) -> Option<DateTime> {
    EPOCH.checked_add(SignedDuration::from_secs(seconds)).ok()
}

/// At most about `most` round dates between two days, with their texts.
pub(super) fn ticks(low: f64, high: f64, most: usize, precision: Precision) -> Vec<(f64, String)> {
    let least_days = (high - low) / most as f64;
    let fine = SECONDS.iter().chain(&HOURS).filter(|_| precision == Precision::Second);
    let mut steps = fine.chain(DAYS.iter().filter(|_| precision <= Precision::Day));
    let (moments, format) = match steps.find(|&&step| step as f64 >= least_days * DAY as f64) {
        Some(&step) => {
            let format = match step {
                ..MINUTE => "%H:%M:%S",
                MINUTE..DAY if low.floor() == high.floor() => "%H:%M",
                MINUTE..DAY => "%-d %b %H:%M",
                _ => "%-d %b %Y",
            };
            (evenly(low, high, step), format)
        }
        None => {
            let mut steps = MONTHS.into_iter().chain(YEARS.map(|years| 12 * years));
            let Some(step) = steps.find(|&step| step as f64 * DAYS_IN_A_MONTH >= least_days) else {
                return Vec::new();
            };
            (monthly(low, high, step).unwrap_or_default(), if step < 12 { "%b %Y" } else { "%Y" })
        }
    };
    let tick = |moment: DateTime| (days_to(moment), moment.strftime(format).to_string());
    moments.into_iter().map(tick).filter(|(at, _)| (low..=high).contains(at)).collect()
}

fn evenly(low: f64, high: f64, step: i64) -> Vec<DateTime> {
    let count = |days: f64| ((days * DAY as f64) as i64).saturating_sub(MONDAY).div_euclid(step);
    let at = |i: i64| moment_at(i.checked_mul(step)?.checked_add(MONDAY)?);
    (count(low)..=count(high)).filter_map(at).collect()
}

fn monthly(low: f64, high: f64, step: i64) -> Option<Vec<DateTime>> {
    let count = |days: f64, beyond: DateTime| {
        let moment = moment_at((days * DAY as f64) as i64).unwrap_or(beyond);
        (12 * i64::from(moment.year()) + i64::from(moment.month()) - 1).div_euclid(step)
    };
    let first_of = |months: i64| {
        let year = months.div_euclid(12).try_into().ok()?;
        Date::new(year, months.rem_euclid(12) as i8 + 1, 1).ok().map(DateTime::from)
    };
    let counts = count(low, DateTime::MIN)..=count(high, DateTime::MAX);
    let is_in_calendar = moment_at((low.midpoint(high) * DAY as f64) as i64).is_some();
    is_in_calendar.then(|| counts.filter_map(|i| first_of(i * step)).collect())
}
