//! Reads moves from text in whatever shape it has.
//!
//! ```text
//! bytes ─▶ tokens ─▶ phrases ─▶ roles ─▶ a shape ─▶ the grammar reads every line ─▶ stencils read the like of it
//!          └────────── from the first 64 KiB ─────┘
//! ```

mod buffer;
mod exact;
mod grammar;
mod phrase;
pub(crate) mod reply;
mod roles;
mod shape;
mod stencil;
mod token;
mod words;

use std::io::Read;
use std::ops::{Range, RangeInclusive};

pub(crate) use buffer::Buffer;
pub use buffer::Place;

use crate::check::Written;
use crate::error::{invalid, limit};
use crate::{Format, Labels, Result};
use exact::Exact;
use grammar::Grammar;
use shape::Found;
use stencil::Stencils;
use token::Lexer;

/// The shape is learnt from this much of the text.
const SAMPLE_BYTES: usize = 64 << 10;
/// The most bytes of one line that may go by without a move.
const IDLE_BYTES: usize = 1 << 20;
const LISTED_STRETCHES: usize = 20;

/// How a text was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// The shape of a move, as a template.
    pub shape: Option<String>,
    /// The lines of the first and the last move that were read.
    pub lines: Option<RangeInclusive<u64>>,
    /// The first stretches of lines that held no move, and were not a gap.
    pub passed_over: Vec<RangeInclusive<u64>>,
    /// The number of all such lines.
    pub passed_over_count: u64,
    /// Where the list breaks off.
    pub gap: Option<Place>,
    /// Whether that gap is an ellipsis.
    pub abbreviated: bool,
    /// Whether the text ends in the middle of the list.
    pub cut_off: bool,
    /// Why nothing was read, where that is not plain.
    pub note: Option<String>,
}

/// The moves on a line, or on a piece of a long one.
struct Piece {
    moves: Vec<Found>,
    rest: Rest,
    end: usize,
}

/// What follows the moves of a piece.
#[derive(PartialEq)]
enum Rest {
    Nothing,
    /// A kind of line that holds no move.
    Recurring(Range<usize>),
    /// A gap if a move follows it, and a footer if none does.
    Other(Range<usize>),
    Damaged(Range<usize>),
    Ellipsis(Range<usize>),
    CutOff(Range<usize>),
}

enum Syntax<'a> {
    Learnt(Grammar, Lexer),
    Exact(Exact<'a>),
}

impl Reading {
    fn pass_over(&mut self, line: u64) {
        let listed = self.passed_over.len();
        match self.passed_over.last_mut() {
            Some(last) if *last.end() == line => return,
            Some(last) if *last.end() + 1 == line => *last = *last.start()..=line,
            _ if listed < LISTED_STRETCHES => self.passed_over.push(line..=line),
            _ => {}
        }
        self.passed_over_count += 1;
    }

    fn reach(&mut self, line: u64) {
        self.lines = Some(self.lines.as_ref().map_or(line, |lines| *lines.start())..=line);
    }
}

/// Hands `take` each move with its place, until it returns false. Memory does not grow with the input.
#[inline]
pub(crate) fn read(
    mut input: impl Read,
    first_line: u64,
    labels: &Labels,
    format: Option<&Format>,
    mut take: impl FnMut(Written, &Buffer, Range<usize>) -> bool,
) -> Result<Reading> {
    let mut buffer = Buffer::new(&mut input, first_line)?;
    let mut reading = Reading::default();
    let Some((syntax, mut at)) = begin(&buffer, labels, format, &mut reading)? else { return Ok(reading) };
    let (mut stencils, mut unread, mut idle, mut step) = (Stencils::new(), None, 0, 1);
    loop {
        at = buffer.refill(&mut input, at)?;
        if unread.is_none() && idle == 0 {
            let fitted = stencils.read(&buffer.bytes, at, |written, span| {
                if take(written, &buffer, span.clone()) { Ok(()) } else { Err(span.start) }
            });
            match fitted {
                Ok(end) if end == at => {}
                Ok(end) => {
                    reading.reach(buffer.line(at + buffer.bytes[at..end].trim_ascii_end().len() - 1));
                    at = end;
                    continue;
                }
                Err(start) => {
                    reading.reach(buffer.line(start));
                    return Ok(reading);
                }
            }
        }
        let text = &buffer.bytes[..];
        if at == text.len() {
            break;
        }
        let (piece, many) = match &syntax {
            Syntax::Exact(exact) => (exact.read(text, at, step), true),
            Syntax::Learnt(grammar, lexer) => {
                let line = lexer.line(text, at);
                (grammar.read(&line, buffer.at_end && line.span.end == text.len()), grammar.has_many_a_line())
            }
        };
        if !piece.moves.is_empty() && unread.is_some() {
            return Ok(Reading { gap: unread.map(|(place, _)| place), ..reading });
        }
        for (index, found) in piece.moves.iter().enumerate() {
            reading.reach(buffer.line(found.span.start));
            if !take(found.written, &buffer, found.span.clone()) {
                return Ok(reading);
            }
            step = found.step.map_or(step, u64::from) + 1;
            let start = if index == 0 { at } else { found.span.start };
            match piece.moves.get(index + 1) {
                Some(next) if many && index < 8 => stencils.learn(text, start..next.span.start, found),
                None if piece.rest == Rest::Nothing && (many || index == 0) => {
                    stencils.learn(text, start..piece.end, found)
                }
                _ => {}
            }
        }
        match piece.rest {
            Rest::Nothing => {}
            Rest::Recurring(span) | Rest::Other(span) if let Some((_, footer)) = &mut unread => {
                Reading::pass_over(footer, buffer.line(span.start))
            }
            Rest::Recurring(span) => reading.pass_over(buffer.line(span.start)),
            Rest::Other(span) => {
                let mut footer = reading.clone();
                footer.pass_over(buffer.line(span.start));
                unread = Some((buffer.place(span), footer));
            }
            Rest::Damaged(ref span) | Rest::Ellipsis(ref span) | Rest::CutOff(ref span) => {
                let (abbreviated, cut_off) =
                    (matches!(piece.rest, Rest::Ellipsis(_)), matches!(piece.rest, Rest::CutOff(_)));
                let gap = unread.map_or_else(|| buffer.place(span.clone()), |(place, _)| place);
                return Ok(Reading { gap: Some(gap), abbreviated, cut_off, ..reading });
            }
        }
        let goes_on = piece.moves.is_empty() && !matches!(text[piece.end - 1], b'\n' | b'\r');
        idle = if goes_on { idle + piece.end - at } else { 0 };
        if idle > IDLE_BYTES {
            return Err(limit!(
                "line {} goes on for more than {} MiB without a move",
                buffer.line(at),
                IDLE_BYTES >> 20
            ));
        }
        at = piece.end;
    }
    Ok(unread.map_or(reading, |(_, footer)| footer))
}

/// Settles how to read, and where the moves begin.
fn begin<'a>(
    buffer: &Buffer,
    labels: &Labels,
    format: Option<&'a Format>,
    reading: &mut Reading,
) -> Result<Option<(Syntax<'a>, usize)>> {
    let sample = &buffer.bytes[..buffer.bytes.len().min(SAMPLE_BYTES)];
    if let Some(at) = memchr::memchr(0, sample) {
        return Err(invalid!(
            "line {} holds a zero byte, so this is not text; if it is UTF-16, save it with a byte-order mark",
            buffer.line(at)
        ));
    }
    if let Some(format) = format {
        let exact = Exact::new(format)?;
        let start = exact.start(sample);
        reading.shape = Some(format.template());
        return Ok(Some((Syntax::Exact(exact), start)));
    }
    let lexer = Lexer::new(labels);
    let Some(grammar) = Grammar::learn(sample, &lexer, labels)? else {
        let searched = if buffer.bytes.len() > SAMPLE_BYTES { " in the first 64 KiB" } else { "" };
        reading.note = (!sample.trim_ascii().is_empty()).then(|| format!("no line{searched} names two pegs"));
        return Ok(None);
    };
    let start = grammar.start;
    let titles = lexer.lines(sample, 0).take_while(|line| line.span.end <= start);
    titles.filter(|line| !line.tokens.is_empty()).for_each(|line| reading.pass_over(buffer.line(line.span.start)));
    reading.shape = Some(grammar.template().into());
    Ok(Some((Syntax::Learnt(grammar, lexer), start)))
}
