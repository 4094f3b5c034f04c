//! Notes what the words and signs next to each value say that it is.
//!
//! ```text
//! Step 4: move disk 3 to C from A        4 is a step, 3 a disk, C the target and A the source
//! 3번 원반을 A에서 C로                     the same, by the words that follow
//! [3, 0, 2]                              a disk and two pegs, in no known direction
//! ```

use super::{Cue, DISK, Kind, Sense, Token, Tokens, VALUE};

/// A cue is at most this many tokens from its value.
const REACH: usize = 9;
/// The words that may stand between a value and its cue.
const TRANSPARENT: [Sense; 4] = [Sense::Peg, Sense::Filler, Sense::Article, Sense::Ordinal];

pub fn assign(tokens: &mut [Token], disks: u32) {
    let mut previous: Option<usize> = None;
    for at in 0..tokens.len() {
        match tokens[at].kind {
            Kind::Break => previous = None,
            Kind::Close => cue_bracket(&mut tokens[..at]),
            Kind::Word => name_size(tokens, at, disks),
            _ if tokens[at].is(VALUE) => {
                tokens[at].cue = cue_of(tokens, at);
                if let Some(previous) = previous.replace(at) {
                    cue_tail(&mut tokens[previous..=at]);
                }
            }
            _ => {}
        }
    }
}

fn cue_of(tokens: &[Token], at: usize) -> Cue {
    let (before, rest) = (&tokens[..at], &tokens[at + 1..]);
    let is_filler = |word: &&Token| word.has_any(&[Sense::Filler, Sense::Ordinal]);
    let mut fillers = before.iter().rev().take_while(is_filler);
    let is_ordinal = fillers.any(|word| word.is(Sense::Ordinal));
    let is_label = rest.has_at(0, ":.)/") || rest.has_at(0, Sense::Article);
    match (preceding(before), following(rest, is_ordinal)) {
        (Cue::Or, _) => Cue::Or,
        _ if is_alternative(before, &tokens[at..]) => Cue::Or,
        (_, Cue::Disk) => Cue::Disk,
        _ if rides_arrow(before, &tokens[at..]) => Cue::Disk,
        (Cue::None | Cue::Object | Cue::Peg | Cue::Disk, after @ (Cue::From | Cue::To)) => after,
        (Cue::Via, Cue::Count) => Cue::Count,
        (Cue::None | Cue::Object, after @ (Cue::Count | Cue::Step | Cue::Peg)) => after,
        // "Move 4:" and "Move 4 of 7" may be steps.
        (Cue::Object, _) if is_label => Cue::None,
        (before, _) => before,
    }
}

/// Whether a value is the second half of `B/C` or `to 2/3`, and does not begin another move.
fn is_alternative(before: &[Token], rest: &[Token]) -> bool {
    let nouns = usize::from(before.has_last(Sense::Peg));
    let [.., first, slash] = &before[..before.len() - nouns] else {
        return false;
    };
    let is_peg = first.is(Kind::Name) || (first.is(Cue::To) && first.touches(slash));
    slash.is("/") && is_peg && !rest.has_at(1, Kind::Arrow)
}

/// Whether a number stands in the middle of an arrow, as in `1 --2--> 3` or `A->2->C`.
fn rides_arrow(before: &[Token], rest: &[Token]) -> bool {
    let arrow = [Kind::Arrow, Kind::BackArrow];
    let is_shaft = |token: &Token| token.is(arrow) || (token.is("-") && token.length > 1);
    let follows_shaft = matches!(before, [.., source, it] if source.is(VALUE) && is_shaft(it));
    follows_shaft && rest[0].is(Kind::Number) && rest.has_at(1, arrow)
}

/// The cue that the tokens before a value give it.
fn preceding(before: &[Token]) -> Cue {
    let mut cue = Cue::None;
    let mut is_near = true;
    for (at, token) in before.iter().enumerate().rev().take(REACH) {
        let senses = token.senses();
        match token.kind {
            Kind::Arrow => return Cue::To,
            Kind::BackArrow => return Cue::From,
            Kind::Mark if token.is(",;|&") => break,
            Kind::Mark | Kind::Open | Kind::Hidden => {}
            // In XML a value may have a line to itself.
            Kind::Break if at + 1 == before.len() && before[..at].has_last(">") => {}
            Kind::Word if senses.has(Sense::Or) => return Cue::Or,
            Kind::Word if senses.has(Sense::From) => return Cue::From,
            Kind::Word if senses.has_any(&[Sense::To, Sense::On]) => return Cue::To,
            Kind::Word if senses.has(Sense::Peg) => cue = Cue::Peg,
            Kind::Word if senses.has_any(&TRANSPARENT) => {}
            Kind::Word if !is_near => break,
            Kind::Word => match noun_cue(before, at) {
                Some(Cue::Disk | Cue::Object | Cue::Step) if cue == Cue::Peg => break,
                Some(cue) => return cue,
                None => is_near = false,
            },
            _ => break,
        }
    }
    cue
}

/// The cue that a word gives only to the value right after it.
fn noun_cue(before: &[Token], at: usize) -> Option<Cue> {
    let senses = before[at].senses();
    Some(if senses.has(Sense::Source) {
        Cue::From
    } else if senses.has(Sense::Target) {
        Cue::To
    } else if senses.has_any(&[Sense::Via, Sense::Spare]) {
        Cue::Via
    } else if senses.has_any(&[Sense::Disk, Sense::Disks]) {
        match &before[..at] {
            // Some programs call their pegs disks.
            [.., word] if word.is(Sense::From) && word.length > 2 => Cue::From,
            earlier if is_landed_on(earlier) => Cue::Support,
            _ => Cue::Disk,
        }
    } else if senses.has_any(&[Sense::Step, Sense::Phase]) {
        Cue::Step
    } else if senses.has(Sense::Verb) {
        let is_set_off = before[at + 1..].has(":#");
        if is_set_off { Cue::None } else { Cue::Object }
    } else {
        return None;
    })
}

/// Whether the words before a disk are "on top of" or the like.
fn is_landed_on(before: &[Token]) -> bool {
    let mut words = before.iter().rev().take(REACH);
    let word = words.find(|word| !word.is(Sense::Article));
    word.is_some_and(|word| word.has_any(&[Sense::On, Sense::To]))
}

/// The cue that the tokens after a value give it.
fn following(rest: &[Token], mut is_ordinal: bool) -> Cue {
    let mut cue = Cue::None;
    for (at, token) in rest.iter().enumerate().take(REACH) {
        let senses = token.senses();
        is_ordinal |= senses.has(Sense::Ordinal);
        if senses.has(Sense::FromAfter) {
            return Cue::From;
        } else if senses.has(Sense::ToAfter) {
            return Cue::To;
        } else if senses.has(Sense::Peg) {
            cue = Cue::Peg;
        } else if cue == Cue::Peg && !token.is("])") {
            break;
        } else if senses.has_any(&[Sense::Disk, Sense::Disks, Sense::Step]) {
            let mut later = rest[at + 1..].iter().take(REACH);
            let next = later.find(|it| !it.is(":#=["));
            let has_own_number = next.is_some_and(|next| next.is(Kind::Number));
            return match (senses.has(Sense::Step), is_ordinal) {
                (true, _) => Cue::Step,
                (_, true) => Cue::Disk,
                _ if has_own_number && !senses.has(Sense::Disks) => cue,
                _ => Cue::Count,
            };
        } else if senses.has(Sense::Counter) && !is_ordinal {
            cue = Cue::Count;
        } else if !senses.has_any(&[Sense::Filler, Sense::Ordinal]) && !token.is("])") {
            break;
        }
    }
    cue
}

/// An arrow also cues the value at its other end, if the two are of one kind.
fn cue_tail(stretch: &mut [Token]) {
    let [tail, between @ .., head] = stretch else {
        return;
    };
    let is_free = tail.is([Cue::None, Cue::Peg]) || (tail.is(Kind::Name) && tail.is(DISK));
    let has = |kind: Kind| between.len() < REACH && between.has(kind);
    if has(Kind::BackArrow) && is_free {
        tail.cue = Cue::To;
    } else if has(Kind::Arrow) && head.cue == Cue::To && is_free && tail.kind == head.kind {
        tail.cue = Cue::From;
    }
}

/// A bracket of two values is two pegs, and one of three is a disk and two pegs.
fn cue_bracket(before: &mut [Token]) {
    let nearby = before.iter().rev().take(REACH);
    let length = nearby.take_while(|it| it.is(VALUE) || it.is(",")).count();
    let ([outside @ .., open], inside) = before.split_at_mut(before.len() - length) else {
        return;
    };
    if !open.is(Kind::Open) || outside.has_last(Sense::Whole) {
        return;
    }
    let mut values = inside.iter_mut().filter(|token| token.is(VALUE));
    let (disk, first, second) = match [(); 4].map(|()| values.next()) {
        [Some(first), Some(second), None, _] => (None, first, second),
        [Some(disk), Some(first), Some(second), None] => (Some(disk), first, second),
        _ => return,
    };
    let is_named_otherwise = disk.as_ref().unwrap_or(&first).is([Cue::From, Cue::Via]);
    let is_alike = first.kind == second.kind || first.is(Kind::Void) || second.is(Kind::Void);
    let has_three_names = disk.as_ref().is_some_and(|disk| disk.is(Kind::Name));
    if outside.has_last(Sense::From) {
        // "from [3, 2]" has a stack where the peg should be.
        disk.unwrap_or(first).kind = Kind::Void;
    } else if is_alike && !is_named_otherwise && !has_three_names {
        (first.cue, second.cue) = (Cue::First, Cue::Second);
        if let Some(disk) = disk {
            disk.cue = Cue::Disk;
        }
    }
}

/// Makes a number of the size in "the largest disk".
fn name_size(tokens: &mut [Token], at: usize, disks: u32) {
    let (before, rest) = tokens.split_at_mut(at);
    let has_noun = rest.has_at(1, [Sense::Disk, Sense::Filler]);
    let is_size = has_noun && !before.has_last([Sense::Partial, Sense::Right]);
    if is_size && number_size(&mut rest[0], disks) && is_landed_on(before) {
        rest[0].cue = Cue::Support;
    }
}

/// Turns a word for a size into the disk that it must mean. False if it is no such word.
pub fn number_size(word: &mut Token, disks: u32) -> bool {
    word.value = match word.senses() {
        size if size.has(Sense::Smallest) || (disks <= 3 && size.has(Sense::Small)) => 1,
        size if size.has(Sense::Largest) || (disks <= 3 && size.has(Sense::Large)) => disks,
        size if disks == 3 && size.has(Sense::Medium) => 2,
        _ => return false,
    };
    (word.kind, word.cue) = (Kind::Number, Cue::Size);
    true
}

#[cfg(test)]
mod tests {
    use super::super::tests::marked;
    use super::Cue;

    #[test]
    fn each_value_gets_its_part_from_either_side() {
        for (text, parts) in [
            ("Step 4: move disk 3 to C from A", ["4", "3", "A", "C"]),
            ("3번 원반을 A에서 C로", ["", "3", "A", "C"]),
            ("第4步 从1号柱移动3号盘到2号柱", ["4", "3", "1", "2"]),
            ("C <- A, on top of disk 2", ["", "", "A", "C"]),
            ("Move 2 disks", ["", "", "", ""]),
        ] {
            let cues = [Cue::Step, Cue::Disk, Cue::From, Cue::To];
            assert_eq!(
                cues.map(|cue| marked(text, |token| token.cue == cue)),
                parts
            );
        }
    }
}
