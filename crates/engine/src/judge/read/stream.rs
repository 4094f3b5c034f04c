//! Reads a text of any length in constant memory, as a program's output or by a template.
//!
//! ```text
//! │ the first 64 KiB, by form │ like moves, in bulk ··· │ a small piece, by form │ in bulk ··· │
//! ```
//!
//! Each piece ends after a move, so that no position or record is cut in two.

use std::ops::ControlFlow::{self, Break, Continue};

use super::ReadOptions;
use super::delivery::Delivery;
use super::event::{Entry, Event, Listener};
use super::fast::FastPath;
use super::output::OutputReader;
use super::reading::Reading;
use super::template::{Frame, Template};
use super::window::{LONGEST_PIECE, Window};
use super::words::{Doubt, Note, ReadProblem};
use crate::answer::puzzle::Puzzle;
use crate::answer::write::Format;
use crate::model::error::Result;
use crate::model::wording::Control;

/// A piece after the first has this many bytes, or more if it needs them.
const SHORTEST_PIECE: usize = 2 << 10;

/// What a text is, as far as reading it goes.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Output,
    /// The inside of an `<answer>` tag.
    Answer,
    Exact(&'a Format),
}

struct Stream<'a, 'w> {
    window: Window<'w>,
    at: usize,
    by_form: OutputReader<'a>,
    template: Option<Template<'a>>,
    /// Whether the template's lines may be indented, as they may in a reply.
    may_indent: bool,
    fast: FastPath,
    delivery: Delivery<'a>,
}

pub fn read(
    window: Window,
    start: usize,
    source: Source,
    puzzle: &Puzzle,
    options: &ReadOptions,
    listener: &mut dyn Listener,
) -> Result<Reading> {
    let header = Frame::new(options.header.as_deref(), Control::Header)?;
    let footer = Frame::new(options.footer.as_deref(), Control::Footer)?;
    let mut stream = Stream {
        window,
        at: start,
        by_form: OutputReader {
            puzzle,
            is_answer: matches!(source, Source::Answer),
            is_strict: options.strict,
            conventions: options.conventions.clone(),
            sizes: None,
        },
        template: None,
        may_indent: options.style.is_reply(),
        fast: FastPath::default(),
        delivery: Delivery::new(listener, options.strict),
    };
    if let Source::Exact(format) = source {
        stream.template = Some(Template::new(format, puzzle.disks())?);
        stream.delivery.reading.shape = Some(format.template());
    }
    let mut flow = header.map_or(Continue(()), |header| stream.read_header(&header));
    if let Some(template) = &stream.template {
        let line = stream.window.next_line(stream.at);
        stream.at = template.skip_opening(&stream.window.bytes, line.start);
    }
    if flow.is_continue() {
        flow = stream.read_body(footer.as_ref())?;
    }
    let mut reading = stream.delivery.finish(flow);
    if let (Some(conventions), None) = (stream.by_form.conventions, stream.template) {
        conventions.naming().describe(&mut reading);
        reading.conventions = Some(conventions);
    }
    Ok(reading)
}

impl Stream<'_, '_> {
    fn read_header(&mut self, header: &Frame) -> ControlFlow<()> {
        let line = self.window.next_line(self.at);
        let at = self.window.at(line.clone());
        let disks = self.by_form.puzzle.disks();
        let Some((total, end)) = header.read(&self.window.bytes, line.start, disks) else {
            return self.delivery.doubt(Doubt::MissingHeader, at);
        };
        self.at = end;
        let claim = total.map(Event::Total);
        claim.map_or(Continue(()), |claim| self.delivery.hear(&claim, at))
    }

    fn read_body(&mut self, footer: Option<&Frame>) -> Result<ControlFlow<()>> {
        let disks = self.by_form.puzzle.disks();
        loop {
            self.at = self.window.refill(self.at)?;
            let (window, delivery) = (&self.window, &mut self.delivery);
            let due = footer.filter(|_| window.is_last());
            let found = due.and_then(|footer| footer.read_last(&window.bytes, self.at, disks));
            let end = found.map_or(window.bytes.len(), |(_, start)| start);
            let naming = self.by_form.conventions.as_ref().map(|it| it.naming());
            let disk = |number| naming.map_or(number, |it| it.disks.disk(number, disks));
            let flow = self.fast.read(window, &mut self.at, end, disk, delivery);
            if flow.is_break() {
                return Ok(flow);
            }
            if window.is_last() && self.at >= end {
                let last = window.at(window.last_line(0..window.bytes.len()));
                let wants_footer = footer.is_some() && delivery.reading.gap.is_none();
                return Ok(match found {
                    None if wants_footer => delivery.doubt(Doubt::MissingFooter, last),
                    Some((Some(total), _)) => delivery.hear(&Event::Total(total), last),
                    _ => Continue(()),
                });
            }
            if !self.window.is_low(self.at) && self.read_piece(end)?.is_break() {
                return Ok(Break(()));
            }
        }
    }

    fn read_piece(&mut self, end: usize) -> Result<ControlFlow<()>> {
        let start = self.at;
        let entries = match self.template.is_some() {
            true => self.piece_by_template(end)?,
            false => self.piece_by_form(end)?,
        };
        if self.at < end || !self.window.is_last() {
            self.fast.learn(&self.window, start..self.at, &entries);
        }
        let deliver = |entry| self.delivery.deliver(entry, &self.window);
        let flow = entries.iter().try_for_each(deliver);
        let reading = &mut self.delivery.reading;
        let has_no_shape = reading.lines.is_none() && self.template.is_none();
        if has_no_shape && flow.is_continue() && !self.window.is_last() {
            reading.note = Some(Note::NoShapeInSample);
            return Ok(Break(()));
        }
        Ok(flow)
    }

    /// Takes the entries up to the last move that is sure to be whole.
    fn piece_by_form(&mut self, end: usize) -> Result<Vec<Entry>> {
        let is_first = self.by_form.sizes.is_none();
        let mut length = match is_first {
            true => LONGEST_PIECE,
            false => SHORTEST_PIECE,
        };
        loop {
            let text = &self.window.bytes[..end.min(self.at + length)];
            if text.len() == end && self.window.is_last() {
                let start = std::mem::replace(&mut self.at, end);
                return self.by_form.read(text, start);
            }
            let last_break = memchr::memrchr2(b'\n', b'\r', &text[self.at..]);
            let late_break = last_break.filter(|&at| at > length / 2);
            let text = &text[..late_break.map_or(text.len(), |at| self.at + at + 1)];
            let mut entries = self.by_form.read(text, self.at)?;
            let is_move = |it: &Entry| matches!(it.event, Event::Move(_) | Event::Position(_));
            let whole = &entries[..entries.len().saturating_sub(2)];
            if let Some(last) = whole.iter().rposition(is_move) {
                let count = last + 1 + usize::from(matches!(entries[last + 1].event, Event::Echo));
                self.at = self.window.boundary(&entries[count - 1], &entries[count]);
                entries.truncate(count);
                return Ok(entries);
            }
            if length < LONGEST_PIECE {
                length *= 2;
            } else if last_break.is_none() && !is_first {
                let (line, most_bytes) = (self.window.line(self.at), LONGEST_PIECE);
                return Err(ReadProblem::LineWithoutMove { line, most_bytes }.into());
            } else {
                // The last line was cut here, and not by the text.
                entries.pop_if(|entry| matches!(entry.event, Event::CutShort));
                self.at = text.len();
                return Ok(entries);
            }
        }
    }

    /// Takes a few moves. A line that is none is a gap if only harmless lines follow, and in doubt
    /// otherwise.
    fn piece_by_template(&mut self, end: usize) -> Result<Vec<Entry>> {
        let template = self.template.as_mut().expect("the caller has looked");
        let text = &self.window.bytes[..end];
        let mut entries = Vec::new();
        while entries.len() < 8 && !self.window.is_low(self.at) {
            let line = self.window.next_line(self.at);
            let step = self.fast.moves + template.moves + 1;
            let read = |at| template.read(text, at, step, &mut entries);
            let after_indent = line.end - self.window.bytes[line.clone()].trim_ascii_start().len();
            let indented = self.may_indent.then_some(after_indent);
            let mut starts = [self.at, line.start].into_iter().chain(indented);
            if let Some(next) = starts.find_map(read) {
                self.at = next;
                continue;
            }
            if line.start >= end || template.is_closing(&text[line.clone()]) {
                self.at = line.end.min(end);
            } else if entries.is_empty() {
                let is_short = self.window.is_last() && end - line.start < LONGEST_PIECE;
                let may_end = is_short && step > 1 && !self.by_form.is_strict;
                let is_title =
                    |it: &Entry| matches!(it.event, Event::Aside(_, None) | Event::Total(_));
                let rest = may_end.then(|| self.by_form.read(text, line.start).ok());
                let is_harmless = rest.flatten().is_some_and(|rest| rest.iter().all(is_title));
                if !is_harmless || template.occurs_in(text, line.end) {
                    return Ok(vec![Entry::new(Event::Doubt(Doubt::NotInFormat), line)]);
                }
                self.delivery.reading.gap = Some(self.window.at(line).place());
                self.at = end;
            }
            break;
        }
        Ok(entries)
    }
}
