//! Hands on the list that was chosen, with the positions, gaps and near misses that stand in it.

use crate::judge::read::event::{Entry, Event, Listener, Picture};
use crate::judge::read::form::{Kind, Miss, Record, Scope, Sense, Survey, Token, Tokens};
use crate::judge::read::naming::{Manner, Naming};
use crate::judge::read::{ChosenBy, Doubt, Reading, Window, delivery::Delivery};
use crate::model::error::Result;

/// The records of a reply that are its answer.
pub struct Answer {
    pub moves: Vec<usize>,
    /// The end of the records that go with these moves.
    pub end: usize,
    pub chosen_by: ChosenBy,
}

impl Answer {
    pub fn deliver(&self, survey: &Survey, listener: &mut dyn Listener) -> Result<Reading> {
        let moves: Vec<&Record> = self.moves.iter().map(|&at| &survey.records[at]).collect();
        let window = Window::on_text(survey.text);
        let mut delivery = Delivery::new(listener, false);
        let flow = match Naming::learn(survey, &moves, Manner::default())? {
            Some(naming) => {
                naming.describe(&mut delivery.reading);
                let mut entries = self.entries(survey, &naming).into_iter();
                entries.try_for_each(|entry| delivery.deliver(&entry, &window))
            }
            None => delivery.doubt(Doubt::Names, window.at(survey.span(moves[0]))),
        };
        let mut reading = delivery.finish(flow);
        reading.chosen_by = Some(self.chosen_by);
        reading.cut_off |= self.end == survey.records.len() && self.is_left_open(survey);
        Ok(reading)
    }

    /// Whether the list stands in a bracket that is never closed.
    fn is_left_open(&self, survey: &Survey) -> bool {
        let opening = &survey.records[self.moves[0].saturating_sub(1)];
        let tokens = &survey.tokens[opening.tokens.start..];
        tokens.count("[") > tokens.count("]")
    }

    /// Whether one paragraph holds all the moves, too few for a tower, and then tells of another.
    fn goes_on_in_prose(&self, survey: &Survey) -> bool {
        let (first, last) = (self.moves[0], self.moves[self.moves.len() - 1]);
        let is_short = self.moves.len() + 1 < 2 * survey.puzzle.disks() as usize;
        let pairs = survey.records[first..].windows(2);
        let paragraph = pairs.take_while(|pair| pair[0].runs_into(&pair[1]));
        let mut rest = paragraph.skip(last - first).map(|pair| &pair[1]);
        is_short && rest.any(|it| it.has(Sense::Verb) && it.has(Sense::To))
    }

    fn entries(&self, survey: &Survey, naming: &Naming) -> Vec<Entry> {
        let puzzle = survey.puzzle;
        let mut moves = self.moves.iter().peekable();
        let mut entries = Vec::with_capacity(self.moves.len() + 2);
        // The record before the first move may be one that went wrong, or was not taken for one.
        let before = self.moves[0].checked_sub(1).filter(|&index| {
            let record = &survey.records[index];
            record.candidate.is_some() || (record.is_plain && survey.miss(index).is_some())
        });
        for index in before.unwrap_or(self.moves[0])..self.end {
            let record = &survey.records[index];
            let candidate = record.candidate.as_ref();
            let single = candidate.filter(|candidate| candidate.scope == Scope::One);
            let standing = single.map(|candidate| survey.standing(record, candidate));
            let stated = standing.and_then(|standing| naming.stated(record, standing, puzzle));
            let is_spoilt = || record.holds(|it| it.is_spoilt) || has_rival(survey, index);
            let event = match moves.next_if_eq(&&index).and(stated) {
                Some(_)
                    if is_spoilt() || (moves.peek().is_none() && self.goes_on_in_prose(survey)) =>
                {
                    Event::Doubt(Doubt::LikeAMove)
                }
                Some(stated) => Event::Move(stated),
                None => match survey.miss(index) {
                    Some(Miss::CutShort) => Event::CutShort,
                    Some(Miss::Near) if record.is_plain => Event::Doubt(Doubt::LikeAMove),
                    _ if survey.is_omission(record) => Event::Omission,
                    _ if survey.is_frame(record) => continue,
                    _ if is_broken_position(survey, record) => {
                        Event::Claim(Picture::new(Vec::new(), puzzle.disks()))
                    }
                    _ => Event::Aside(record.wording, stated),
                },
            };
            entries.push(Entry::new(event, survey.span(record)));
        }
        let start = survey.span(&survey.records[self.moves[0]]).start;
        let end = survey.records[self.end - 1].tokens.end;
        for drawing in survey.drawings.iter().filter(|it| it.tokens.start < end) {
            let span = survey.span_of_drawing(drawing);
            if span.start > start {
                let picture = naming.picture(drawing, &[], puzzle);
                entries.push(Entry::new(Event::Claim(picture), span));
            }
        }
        entries.sort_by_key(|entry| entry.span.start);
        entries
    }
}

/// Whether a record is either half of `A -> B or C -> B`, or of a row `1 A -> B | 9 B -> C`.
fn has_rival(survey: &Survey, index: usize) -> bool {
    let around = &survey.records[index.saturating_sub(1)..];
    let mut pairs = around.windows(2).take(index.min(1) + 1);
    pairs.any(|pair| {
        let opens_with_or = survey.tokens_of(&pair[1])[0].is(Sense::Or);
        let step = |record: &Record| Some(record.candidate.as_ref()?.step?.value);
        let skips = step(&pair[0])
            .zip(step(&pair[1]))
            .is_some_and(|(step, next)| next > step + 1);
        (opens_with_or || skips) && pair[1].is_plain && pair[0].runs_into(&pair[1])
    })
}

/// As in `next_state = [[2], [1]]`, which lacks a peg.
fn is_broken_position(survey: &Survey, record: &Record) -> bool {
    let tokens = survey.tokens_of(record);
    let opens_lists = |pair: &[Token]| pair.has_only("[");
    record.has(Sense::State) && tokens.windows(2).any(opens_lists) && tokens.has(Kind::Number)
}
