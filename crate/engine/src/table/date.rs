//! Dates and times of day. They are never inputs, so all that matters is whether they run in order.

use super::spelling::{folded, is_among};

const MONTHS: [&[u8; 3]; 12] =
    [b"jan", b"feb", b"mar", b"apr", b"may", b"jun", b"jul", b"aug", b"sep", b"oct", b"nov", b"dec"];
const FILLERS: &str = "t|z|am|pm|utc|q|年|月|日|时|時|分|秒|上午|下午";

/// Keys that sort a moment if its first numbers are year-month-day, day-month-year or month-day-year.
pub type Moment = [f64; 3];

pub fn moment(cell: &str) -> Option<Moment> {
    if cell.len() > 40 || !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let text = folded(cell);
    // A ratio such as 1:3 is no time of day.
    if matches!(text.as_bytes(), [_, b':', _] | [_, _, b':', _]) {
        return None;
    }
    let kind = |byte: &u8| if byte.is_ascii_digit() { 0 } else { 1 + u8::from(b"-/.:+, ".contains(byte)) };
    let (mut parts, mut count, mut marked) = ([0.0; 7], 0, false);
    for run in text.as_bytes().chunk_by(|a, b| kind(a) == kind(b)) {
        let word = std::str::from_utf8(run).ok()?;
        let part = match kind(&run[0]) {
            0 => run.iter().fold(0.0, |sum, digit| sum * 10.0 + f64::from(digit - b'0')),
            1 if !is_among(word, FILLERS) => {
                marked = true;
                1.0 + MONTHS.iter().position(|month| run.starts_with(*month))? as f64
            }
            _ => {
                marked |= is_among(word, ":|月");
                continue;
            }
        };
        parts[count.min(6)] = part;
        count += 1;
    }
    let [first, second, third, ..] = parts;
    let mut marks = text.bytes().filter(|byte| !byte.is_ascii_digit());
    let (mark, next_mark) = (marks.next(), marks.next());
    let by_month =
        (1000.0..3000.0).contains(&first) && second <= 12.0 && !matches!(mark, Some(b'.' | b' ' | b','));
    let by_day = count >= 3
        && second <= 31.0
        && first.min(third) <= 31.0
        && matches!(mark, Some(b'-' | b'/' | b'.'))
        && mark == next_mark;
    let key = |date: [f64; 3]| date.iter().chain(&parts[3..6]).fold(0.0, |key, part| key * 100.0 + part);
    let readings = [[first, second, third], [third, second, first], [third, first, second]];
    let readings =
        if count == 2 { [[first, second, 0.0], [second, first, 0.0], readings[0]] } else { readings };
    (count >= 2 && (marked || by_month || by_day)).then(|| readings.map(key))
}

/// Watches moments go by, for a reading under which they only rise or only fall.
#[derive(Clone, Default)]
pub struct Trend {
    last: Option<Moment>,
    rises: [usize; 3],
    falls: [usize; 3],
}

impl Trend {
    pub fn add(&mut self, moment: Moment) {
        for (reading, last) in self.last.unwrap_or(moment).iter().enumerate() {
            self.rises[reading] += usize::from(moment[reading] > *last);
            self.falls[reading] += usize::from(moment[reading] < *last);
        }
        self.last = Some(moment);
    }

    /// True if the latest comes last, false if it comes first.
    pub fn is_rising(&self) -> Option<bool> {
        let steady =
            |with: &[usize; 3], against: &[usize; 3]| (0..3).any(|at| with[at] > 1 && against[at] == 0);
        let rising = steady(&self.rises, &self.falls);
        (rising || steady(&self.falls, &self.rises)).then_some(rising)
    }
}
