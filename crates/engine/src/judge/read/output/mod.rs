//! Chooses the moves among the candidates of a program's output, or of an `<answer>` tag.
//!
//! ```text
//! Source: A, Target: C           a title: it comes once, is not plain, and no move is before it
//! Disk 1 slides A to B           a move, since its wording recurs
//! Now for the big one, A to C    a move, since it stands between two
//! Disk 1 slides B to C
//! C -> None                      in doubt, wherever it stands
//! ```

mod roles;
pub mod source_code;
mod total;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::event::{Entry, Event, Holes, Standing};
use super::form::{
    Cue, Glued, Habits, Kind, Miss, Record, Scope, Sense, Survey, Token, Tokens, VALUE,
};
use super::naming::{Manner, Naming};
use super::words::Doubt;
use crate::answer::puzzle::Puzzle;
use crate::model::error::Result;
use roles::{Role, Roles};

/// Stands for the wording of any prompt that is glued to a move.
const PROMPT: u64 = u64::MAX / 2;

/// How a text words its moves, names its pegs and numbers its disks.
///
/// A long output shows these better than a short one does. Pass them on in
/// [`ReadOptions`](super::ReadOptions) to read other outputs of the same program in the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conventions(Arc<Learnt>);

#[derive(Debug, PartialEq, Eq)]
struct Learnt {
    habits: Habits,
    roles: Roles,
    naming: Naming,
    has_only_positions: bool,
}

/// Reads a text piece by piece, in the way that its first piece shows.
pub struct OutputReader<'a> {
    pub puzzle: &'a Puzzle,
    /// Whether it is the inside of a tag, where every candidate is a move.
    pub is_answer: bool,
    pub is_strict: bool,
    pub conventions: Option<Conventions>,
    /// The numbers of the disks in its drawings, once the first piece has been read.
    pub sizes: Option<Vec<u32>>,
}

impl Conventions {
    pub(super) fn naming(&self) -> &Naming {
        &self.0.naming
    }
}

impl OutputReader<'_> {
    /// The entries of a piece that begins at `start` and ends with `text`.
    pub fn read(&mut self, text: &[u8], start: usize) -> Result<Vec<Entry>> {
        let known = self.conventions.as_ref().map(|conventions| &conventions.0);
        let mut unknown = Habits::default();
        unknown.allows_sizes = !self.is_answer && !self.is_strict;
        let habits = known.map_or(&unknown, |known| &known.habits);
        let mut survey = Survey::new(text, start, self.puzzle, habits);
        let mut roles = known.map(|known| known.roles.clone()).unwrap_or_default();
        if !self.is_answer {
            roles::learn(&survey, &mut roles);
        }
        let mut moves = self.choose(&survey, &roles);

        let count = moves.iter().flatten().count();
        let is_listed = moves.contains(&Some(Standing::Listed));
        let shows_positions = survey.drawings.len() > 2 * count && !is_listed;
        let has_only_positions = known.map_or(shows_positions, |known| known.has_only_positions);
        if has_only_positions {
            for standing in &mut moves {
                standing.take_if(|it| *it != Standing::Plain);
            }
        }
        let (disks, drawings) = (self.puzzle.disks(), survey.drawings.len());
        let has_few_moves =
            count == 0 || (!is_listed && disks > 2 && 8 * count < survey.records.len());
        let has_few_drawings = drawings == 0 || (drawings <= 2 && disks > 1);
        let is_blank = has_few_moves && has_few_drawings && self.sizes.is_none();
        if is_blank && let Some(entry) = self.unread(&survey) {
            return Ok(vec![entry]);
        }
        let records = survey.records.iter().zip(&moves);
        let chosen: Vec<&Record> = records.filter_map(|(it, why)| why.and(Some(it))).collect();
        let manner = Manner {
            is_program: !self.is_answer,
            is_strict: self.is_strict,
        };
        let naming = match known {
            Some(known) => Some(known.naming.clone()),
            None => Naming::learn(&survey, &chosen, manner)?,
        };
        let Some(naming) = naming else {
            let span = survey.span(chosen[0]);
            return Ok(vec![Entry::new(Event::Doubt(Doubt::Names), span)]);
        };
        let mut learnt = Learnt {
            habits: Habits::default(),
            roles,
            naming,
            has_only_positions,
        };
        let entries = self.entries(&survey, &moves, &learnt);
        if self.conventions.is_none() && (count > 0 || has_only_positions) {
            roles::remember_titles(&survey, &moves, &mut learnt.roles);
            learnt.habits = std::mem::take(&mut survey.habits);
            self.conventions = Some(Conventions(Arc::new(learnt)));
        }
        Ok(entries)
    }

    /// For each record, why it is a move, if it is one.
    fn choose(&self, survey: &Survey, roles: &Roles) -> Vec<Option<Standing>> {
        let mut moves = vec![None; survey.records.len()];
        let mut loose = Vec::new();
        let mut last_other = None;
        for (index, record, candidate) in survey.candidates() {
            let standing = survey.standing(record, candidate);
            match (roles.get(&record.wording), candidate.scope) {
                _ if survey.restates(index) || survey.miss(index).is_some() => {}
                (Some(Role::Echo | Role::Title), _) | (_, Scope::Several) => {}
                (Some(Role::Move), _) => moves[index] = Some(Standing::Listed),
                (None, Scope::One) if standing <= Standing::Plain => moves[index] = Some(standing),
                (None, scope) => {
                    last_other = Some(index);
                    let is_loose = (scope, standing) == (Scope::One, Standing::Loose);
                    loose.extend(is_loose.then_some(index));
                }
            }
        }
        let first = moves.iter().position(Option::is_some);
        let last = moves.iter().rposition(Option::is_some);
        let has_no_list = !roles.values().any(|&role| role == Role::Move);
        let are_most = has_no_list && loose.len() > moves.iter().flatten().count();
        for index in loose {
            let has = |sense| survey.records[index].has(sense);
            let is_prompted =
                has_no_list && has(Sense::Prompt) && has(Sense::Verb) && has(Sense::Disk);
            let follows_move = self.sizes.is_some() || first <= Some(index);
            if self.is_answer || are_most || is_prompted || (follows_move && Some(index) < last) {
                moves[index] = Some(Standing::Loose);
            }
        }
        // The one move of one disk may stand behind a prompt, or be two numbers among any words.
        let lacks_its_move = self.puzzle.disks() == 1 && moves.iter().all(Option::is_none);
        if let Some(index) = last_other.filter(|_| lacks_its_move && !self.is_answer) {
            moves[index] = Some(Standing::Loose);
        }
        moves
    }

    /// The doubt about a text with no moves, if it seems to have some that could not be read.
    fn unread(&self, survey: &Survey) -> Option<Entry> {
        let mut counts: FxHashMap<u64, (&Record, usize)> = FxHashMap::default();
        let mut sentences = 0;
        for (index, record) in survey.records.iter().enumerate() {
            let tokens = survey.tokens_of(record);
            if survey.is_frame(record) || survey.miss(index).is_some() {
                continue;
            }
            let (first, count) = counts.entry(record.wording).or_insert((record, 0));
            *count += 1;
            let is_arrow = |it: &[Token]| it[1].is(Kind::Arrow) && it[0].kind == it[2].kind;
            let says_move =
                record.has(Sense::Verb) && record.has(Sense::From) && record.has(Sense::To);
            let arrows = tokens.windows(3).filter(|it| is_arrow(it)).count();
            sentences += arrows.max(usize::from(says_move && record.candidate.is_none()));
            if sentences > 2 || *count > 2 || tokens.count(VALUE) > 6 {
                let has_other_names = sentences > 2 && self.puzzle.labels().are_given;
                let doubt = match has_other_names {
                    true => Doubt::Names,
                    false => Doubt::NoDialect,
                };
                return Some(Entry::new(Event::Doubt(doubt), survey.span(first)));
            }
        }
        None
    }

    fn entries(
        &mut self,
        survey: &Survey,
        moves: &[Option<Standing>],
        learnt: &Learnt,
    ) -> Vec<Entry> {
        let count = moves.iter().flatten().count();
        let has_moves = self.sizes.is_some() || count > 0;
        let omissions = survey.records.iter().filter(|it| survey.is_omission(it));
        // Dots after every move are only a rule between them.
        let has_gaps = omissions.count() < count.div_ceil(2).max(3);
        let mut entries = Vec::with_capacity(moves.len() + survey.drawings.len());
        for (index, record) in survey.records.iter().enumerate() {
            let span = survey.span(record);
            let event = match moves[index] {
                Some(standing) => self.event_of_move(survey, record, standing, learnt),
                None if survey.is_frame(record) => continue,
                None if survey.is_omission(record) && has_gaps => Event::Omission,
                None => self.event_of_other(survey, index, learnt, has_moves),
            };
            if moves[index].is_some() && has_prompt(survey, record) {
                let prompt = Event::Aside(PROMPT, None);
                entries.push(Entry::new(prompt, span.start..span.start));
            }
            let is_usual =
                moves[index] == Some(Standing::Listed) && matches!(event, Event::Move(_));
            let holes = holes(record, span.clone()).filter(|_| is_usual);
            entries.push(Entry { event, span, holes });
        }
        let sizes = self.sizes.get_or_insert_with(|| survey.sizes());
        for drawing in &survey.drawings {
            let mut picture = learnt.naming.picture(drawing, sizes, self.puzzle);
            let event = if learnt.has_only_positions {
                picture.is_introduced = is_introduced(survey, drawing.tokens.start);
                Event::Position(picture)
            } else {
                Event::Claim(picture)
            };
            entries.push(Entry::new(event, survey.span_of_drawing(drawing)));
        }
        entries.sort_by_key(|entry| entry.span.start);
        entries
    }

    fn event_of_move(
        &self,
        survey: &Survey,
        record: &Record,
        standing: Standing,
        learnt: &Learnt,
    ) -> Event {
        let is_sentence = standing == Standing::Loose && !self.is_answer;
        if self.is_strict && (is_sentence || record.holds(|it| it.glued == Some(Glued::After))) {
            return Event::Doubt(Doubt::NotStrict);
        }
        let is_hedged = self.is_answer && is_hedged(survey, record);
        let is_in_doubt = is_hedged || record.holds(|it| it.is_spoilt) || learnt.has_only_positions;
        match learnt.naming.stated(record, standing, self.puzzle) {
            Some(stated) if !is_in_doubt => Event::Move(stated),
            _ => Event::Doubt(Doubt::LikeAMove),
        }
    }

    fn event_of_other(
        &self,
        survey: &Survey,
        index: usize,
        learnt: &Learnt,
        has_moves: bool,
    ) -> Event {
        let record = &survey.records[index];
        let is_part = |it: &Token| it.is(Kind::Name) || !it.is([Cue::None, Cue::Count, Cue::Step]);
        let names_part = survey.tokens_of(record).each(VALUE).any(is_part);
        let scope = record.candidate.as_ref().map(|candidate| candidate.scope);
        let is_echo = learnt.roles.get(&record.wording) == Some(&Role::Echo);
        let is_true_echo = is_echo && (self.sizes.is_none() || echoes_neighbour(survey, index));
        match survey.miss(index) {
            Some(Miss::CutShort) => Event::CutShort,
            Some(Miss::Near) => Event::Doubt(Doubt::LikeAMove),
            None if survey.restates(index) || is_true_echo => Event::Echo,
            None if is_echo => Event::Doubt(Doubt::Disagreement),
            None if self.is_answer && scope > Some(Scope::One) => Event::Doubt(Doubt::SeveralDisks),
            None if self.is_answer && has_moves && names_part => Event::Doubt(Doubt::LikeAMove),
            None if let Some(total) = total::claimed(survey, index) => Event::Total(total),
            None if scope == Some(Scope::Several) => Event::Aside(record.wording, None),
            None => {
                let stated = learnt.naming.stated(record, Standing::Loose, self.puzzle);
                Event::Aside(record.wording, stated)
            }
        }
    }
}

/// Where a move's values are, if any line with other values there would be read in the same way.
fn holes(record: &Record, loose: std::ops::Range<usize>) -> Option<Holes> {
    let candidate = record.candidate.as_ref().filter(|it| it.is_regular())?;
    Some(Holes {
        from: candidate.from?.span(),
        to: candidate.to.span(),
        disk: candidate.disk.map_or(0..0, |disk| disk.span()),
        loose,
    })
}

/// Whether a move is only spoken of, or offers a choice, as `from A to B, C` does.
fn is_hedged(survey: &Survey, record: &Record) -> bool {
    let ends_with_choice = match survey.tokens_of(record) {
        [.., to, _, other] => to.is(Cue::To) && other.is(Kind::Name) && other.is(Cue::None),
        _ => false,
    };
    ends_with_choice || record.has(Sense::Hedge) || record.has(Sense::Or)
}

/// Whether words stand before a move, other than those that lead it in or name its list.
fn has_prompt(survey: &Survey, record: &Record) -> bool {
    record.has_lead_in() && !survey.tokens_of(record).iter().take(4).any(|it| it.is("["))
}

/// Whether a record says what the candidate before it or after it does.
fn echoes_neighbour(survey: &Survey, index: usize) -> bool {
    let mut neighbours = survey.candidates_around(index).into_iter().flatten();
    survey.records[index].holds(|own| neighbours.any(|other| other.agrees_with(own)))
}

/// Whether words stand right before a token that come nowhere else, or tell of no move, as `State:`.
fn is_introduced(survey: &Survey, token: usize) -> bool {
    let records = &survey.records;
    let before = records.partition_point(|record| record.tokens.start < token);
    let mut last = records[..before].iter().rev().take(2);
    let Some(record) = last.find(|it| !survey.is_frame(it) || it.tokens.end > token) else {
        return false;
    };
    let nearby = records[before.saturating_sub(64)..].iter().take(128);
    let alike = nearby.filter(|other| other.wording == record.wording);
    let tokens = survey.tokens_of(record);
    let tells_of_move = tokens.has(VALUE) || record.has(Sense::Step) || record.has(Sense::Verb);
    tokens.has(Kind::Word) && (alike.count() == 1 || !tells_of_move)
}
