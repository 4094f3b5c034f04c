//! Turns bytes into tokens, once.
//!
//! ```text
//! **Step1:** 将disk 02 from "A"--->C      *  step  1  :  *  将  disk  2  from  A  →  C
//! ```
//!
//! Spaces, quotes, colours and the dressing of LaTeX leave no token.

use super::lexicon::{LONGEST_WIDE_WORD, is_known};
use super::{Cue, Kind, Sense, Senses, Spelling, Token, Tokens, runs::Run};
use crate::model::parse::half_width_character;

/// Stands for a number too large to be a disk or a peg. Negative numbers count on from here.
pub const TOO_LARGE: u32 = 4_000_000_000;
/// A tag or a model's special token is no longer than this.
const LONGEST_TAG: usize = 40;

/// What the puzzle settles about how a text is cut.
#[derive(Clone, Copy, Default)]
pub struct Lexer {
    /// A bit for each letter that is a peg, so that `AC` is two names.
    pub peg_letters: u32,
    /// Whether `1,023` is one number, as it is unless disks have three digits.
    pub has_thousands: bool,
}

struct Scanner<'a> {
    lexer: Lexer,
    text: &'a [u8],
    at: usize,
    tokens: Vec<Token>,
    /// Whether a `<` on this line waits for its `>`.
    is_in_tag: bool,
}

impl Lexer {
    /// The tokens of a text from an offset on.
    pub fn tokens(self, text: &[u8], start: usize) -> Vec<Token> {
        self.tokens_outside(text, start, &[])
    }

    /// The same, less those of some runs.
    pub fn tokens_outside(self, text: &[u8], start: usize, runs: &[Run]) -> Vec<Token> {
        let mut scanner = Scanner {
            lexer: self,
            text,
            at: start,
            tokens: Vec::with_capacity((text.len() - start).min(1 << 12) / 2),
            is_in_tag: false,
        };
        let end = text.len()..text.len();
        for gap in runs.iter().map(|run| &run.bytes).chain([&end]) {
            while scanner.at < gap.start {
                match text[scanner.at] {
                    b' ' => scanner.at += 1,
                    _ => scanner.scan(),
                }
            }
            scanner.at = gap.end;
        }
        scanner.tokens
    }
}

impl Scanner<'_> {
    /// The character at an offset, in half width, and the offset after it.
    #[inline]
    fn character(&self, at: usize) -> (char, usize) {
        match self.text.get(at) {
            None => ('\0', at),
            Some(byte) if byte.is_ascii() => (char::from(*byte), at + 1),
            Some(byte) => {
                let end = at + byte.leading_ones() as usize;
                let bytes = self.text.get(at..end).unwrap_or_default();
                let first = str::from_utf8(bytes).unwrap_or_default().chars().next();
                first.map_or(('\u{fffd}', at + 1), |it| (half_width_character(it), end))
            }
        }
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let (character, next) = self.character(self.at);
        (next > self.at && wanted(character)).then(|| {
            self.at = next;
            character
        })
    }

    fn take_all(&mut self, wanted: impl Fn(char) -> bool) -> usize {
        std::iter::from_fn(|| self.take(&wanted)).count()
    }

    fn push(&mut self, start: usize, kind: Kind, value: u32) {
        self.tokens.push(Token {
            start: start as u32,
            length: u16::try_from(self.at - start).unwrap_or(u16::MAX),
            kind,
            cue: Cue::None,
            value,
        });
    }

    /// Takes back the last token if it ends at `start` and is wanted, and says where it began.
    fn absorb(&mut self, start: usize, wanted: impl Fn(&Token) -> bool) -> Option<usize> {
        let is_absorbed = |last: &mut Token| last.span().end == start && wanted(last);
        Some(self.tokens.pop_if(is_absorbed)?.span().start)
    }

    fn scan(&mut self) {
        let start = self.at;
        let (character, next) = match self.character(start) {
            ('–' | '—' | '∅', next) => ('-', next),
            other => other,
        };
        match character {
            '0'..='9' => return self.number(),
            _ if is_letter(character) => return self.word(),
            _ if is_wide(character) => return self.wide_word(),
            _ => self.at = next,
        }
        let kind = match character {
            '\n' | '\r' => {
                self.take(|next| character == '\r' && next == '\n');
                self.is_in_tag = false;
                Some(Kind::Break)
            }
            '(' | '[' | '{' => Some(Kind::Open),
            ')' | ']' | '}' => return self.close(start, character),
            ',' | ':' | ';' | '|' | '/' | '&' | '\t' => Some(Kind::Mark),
            _ => self.sign(character, start),
        };
        let Some(kind) = kind else { return };
        // An arrow begins with the dashes before its head.
        let is_shaft = |last: &Token| kind == Kind::Arrow && (last.is(kind) || last.is("-=~"));
        let start = self.absorb(start, is_shaft).unwrap_or(start);
        self.push(start, kind, character.into());
    }

    /// The kind of the rarer signs, or `None` for one that leaves no token of its own.
    fn sign(&mut self, character: char, start: usize) -> Option<Kind> {
        let last_but_one = self.tokens.len().wrapping_sub(2);
        Some(match character {
            '\\' => return self.escape(start),
            '<' => return self.angle(),
            '>' if std::mem::take(&mut self.is_in_tag) => Kind::Mark,
            '>' if self.take(|next| next == '=').is_some() => Kind::Mark,
            '>' if self.tokens.is_empty() || self.tokens.has_last(Kind::Break) => return None,
            '←' | '⇐' | '⟵' | '⬅' => Kind::BackArrow,
            '>' | '→' | '⇒' | '↦' | '⇨' | '⇾' => Kind::Arrow,
            '⟶' | '⟹' | '⮕' | '➔'..='➾' => Kind::Arrow,
            '…' | '⋮' | '⋯' => {
                self.take_all(|next| next == character);
                Kind::Ellipsis
            }
            '%' if self.take(|next| "dscif".contains(next)).is_some() => Kind::Void,
            '\x1b' => {
                self.take(|next| next == '[')?;
                self.take_all(|next| ('0'..='?').contains(&next));
                self.take(|next| next.is_ascii_alphabetic());
                return None;
            }
            '`' => {
                // The word after a fence names a language, if nothing follows it.
                let is_fence = self.take_all(|next| next == '`') >= 2;
                let rest = &self.text[self.at..];
                let length = rest.iter().take_while(|it| it.is_ascii_lowercase()).count();
                if is_fence && matches!(rest.get(length), Some(b'\n' | b'\r')) {
                    self.at += length;
                }
                return None;
            }
            '"' | '\'' | '$' | '‘'..='”' | '「' | '」' => return None,
            '\u{200b}'..='\u{200f}' | '\u{20e3}' | '\u{fe0f}' | '\u{feff}' => return None,
            _ if character.is_whitespace() || character.is_control() => return None,
            _ => match (character, self.take_all(|next| next == character)) {
                ('.', 2 | 3) => Kind::Ellipsis,
                // The tail of `C <-- 1 -- A`.
                ('-', 1..) if self.tokens.has_at(last_but_one, Kind::BackArrow) => Kind::BackArrow,
                _ => Kind::Mark,
            },
        })
    }

    /// `{n}` is a slot that was never filled, unless it is the argument of a command.
    fn close(&mut self, start: usize, bracket: char) {
        let ends_command = |byte: &u8| byte.is_ascii_alphabetic() || *byte == b'}';
        let is_argument = |open: usize| self.text[..open].last().is_some_and(ends_command);
        if let [.., open, inside] = self.tokens[..]
            && (bracket == '}' && open.is("{") && inside.is(Kind::Word))
            && !is_argument(open.span().start)
        {
            self.tokens.truncate(self.tokens.len() - 2);
            return self.push(open.span().start, Kind::Void, 0);
        }
        self.push(start, Kind::Close, bracket.into());
    }

    /// What follows `<`: an arrow, a line break of HTML, a model's special token, or a tag.
    fn angle(&mut self) -> Option<Kind> {
        let rest = &self.text[self.at..self.text.len().min(self.at + LONGEST_TAG)];
        if self.take_all(|next| next == '-' || next == '—') > 0 || rest.starts_with(b"==") {
            return Some(Kind::BackArrow);
        }
        let tag = &rest[..memchr::memchr(b'>', rest).map_or(0, |end| end + 1)];
        let is_break = tag.len() <= 5 && tag.to_ascii_lowercase().starts_with(b"br");
        if is_break || tag.starts_with(b"|") || tag.ends_with(b"|>") || tag == b"/s>" {
            self.at += tag.len();
            return is_break.then_some(Kind::Break);
        }
        self.is_in_tag = true;
        Some(Kind::Mark)
    }

    /// What follows a backslash: an escape of JSON, or a command of LaTeX.
    fn escape(&mut self, start: usize) -> Option<Kind> {
        if self.take(|next| next == 'n' || next == '\\').is_some() {
            return Some(Kind::Break);
        }
        if self.text[self.at..].starts_with(b"u2192") {
            self.at += 5;
            return Some(Kind::Arrow);
        }
        let letters = std::iter::from_fn(|| self.take(|next| next.is_ascii_alphabetic()));
        let lower = letters.map(|letter| letter.to_ascii_lowercase());
        let word = lower.fold(Spelling::default(), Spelling::then).id();
        let senses = Senses::of_word(word);
        if senses.has(Sense::To) {
            return Some(Kind::Arrow);
        }
        if self.at > start + 1 && !senses.has_any(&[Sense::Latex, Sense::Dots]) {
            self.push(start, Kind::Word, word);
        }
        senses.has(Sense::Dots).then_some(Kind::Ellipsis)
    }

    /// How many digits follow this sign, if it comes next.
    fn digits_after(&self, sign: u8) -> usize {
        let rest = self.text[self.at..].strip_prefix(&[sign]).unwrap_or(&[]);
        rest.iter().take_while(|byte| byte.is_ascii_digit()).count()
    }

    fn number(&mut self) {
        let mut start = self.at;
        let mut number = 0u64;
        loop {
            while let Some(digit) = self.take(|next| next.is_ascii_digit()) {
                number = (10 * number + u64::from(digit as u8 - b'0')).min(TOO_LARGE.into());
            }
            if !self.lexer.has_thousands || self.digits_after(b',') != 3 {
                break;
            }
            self.at += 1;
        }
        // A spreadsheet may have saved a whole number as `2.0`.
        if let [b'.', b'0', rest @ ..] = &self.text[self.at..]
            && rest.first().is_none_or(|next| b",;])\t\r\n".contains(next))
        {
            self.at += 2;
        }
        // A measurement, such as a time, is no value.
        let fraction = self.digits_after(b'.');
        let has_fraction = fraction > 1 || (fraction == 1 && number == 0);
        let end = self.at + fraction + fraction.min(1);
        let has_exponent = matches!(
            self.text[end..],
            [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..]
        );
        if has_fraction || has_exponent {
            self.at = end + 2 * usize::from(has_exponent);
            self.take_all(|next| next.is_ascii_digit());
            return self.push(start, Kind::Word, Spelling::of(".").id());
        }
        let is_negative = match self.text[..start] {
            [.., before, b'-'] => b" \n,[\"".contains(&before) || !before.is_ascii(),
            ref before => before == b"-",
        };
        if is_negative && self.text.get(self.at) != Some(&b'-') {
            start = self.absorb(start, |last| last.is("-")).unwrap_or(start);
            number = u64::from(TOO_LARGE) + number.min(1 << 20);
        }
        self.push(start, Kind::Number, number as u32);
    }

    /// A word ends where its letter case says so: `toD` and `CMove` are two words each.
    fn word(&mut self) {
        let start = self.at;
        let mut spelling = Spelling::default();
        let mut previous = '\0';
        loop {
            // Small letters are by far the most usual, and need no further look.
            while let Some(&letter @ b'a'..=b'z') = self.text.get(self.at) {
                previous = letter.into();
                spelling = spelling.then(previous);
                self.at += 1;
            }
            let (letter, next) = self.character(self.at);
            let following = || self.character(next).0;
            if is_letter(letter) {
                let begins_word = || previous.is_lowercase() || following().is_lowercase();
                if self.at > start && letter.is_uppercase() && begins_word() {
                    break;
                }
                spelling = match letter.is_ascii() {
                    true => spelling.then(letter.to_ascii_lowercase()),
                    false => letter.to_lowercase().fold(spelling, Spelling::then),
                };
            } else if matches!(letter, '\'' | '’') && following().is_ascii_lowercase() {
                // After a peg's letter it is a quote, or sets off an ending, as in Turkish.
                if self.is_peg_letter(previous) && self.at == start + 1 {
                    break;
                }
                spelling = spelling.then('\'');
            } else {
                break;
            }
            previous = letter;
            self.at = next;
        }
        let word = spelling.id();
        if word < 128 {
            self.letter(start, previous);
        } else if Senses::of_word(word).has(Sense::Nothing) {
            self.push(start, Kind::Void, 0);
        } else if is_known(word) || !self.unglue(start) {
            self.push(start, Kind::Word, word);
        }
    }

    fn is_peg_letter(&self, letter: char) -> bool {
        let index = (letter.to_ascii_lowercase() as u32).wrapping_sub('a'.into());
        index < 26 && self.lexer.peg_letters >> index & 1 == 1
    }

    /// A capital alone is a name, unless it is the pronoun or says what a number is: `D1`, `T3`.
    fn letter(&mut self, start: usize, letter: char) {
        let rest = &self.text[self.at..];
        let is_numbered = matches!(rest, [b'0'..=b'9', ..] | [b'_', b'0'..=b'9' | b'{', ..]);
        let is_prefix = is_numbered && !self.is_peg_letter(letter);
        let word = match letter {
            'd' | 'D' if is_prefix => Spelling::of("disk").id(),
            _ if is_prefix => Spelling::of("peg").id(),
            _ => letter.to_ascii_lowercase().into(),
        };
        let is_name = letter.is_ascii_uppercase() && letter != 'I' && !is_prefix;
        self.push(start, if is_name { Kind::Name } else { Kind::Word }, word);
    }

    /// Parts an unknown word that is a move printed without spaces: `AC`, `Ato`, `fromlefttomid`.
    fn unglue(&mut self, start: usize) -> bool {
        let word = &self.text[start..self.at];
        let is_pair = word.len() == 2 && word.iter().all(|&it| self.is_peg_letter(it.into()));
        let has_to = word.len() < 24 && word.windows(2).any(|pair| pair == b"to");
        let lengths = (is_pair || has_to).then(|| self.known_parts(word));
        let Some(Some(lengths)) = lengths else {
            return false;
        };
        let whole = self.text;
        self.at = start;
        for length in lengths.into_iter().rev() {
            self.text = &whole[..self.at + length];
            self.word();
        }
        self.text = whole;
        true
    }

    /// The lengths, last first, of pegs' letters and known words that make up a word.
    fn known_parts(&self, word: &[u8]) -> Option<Vec<usize>> {
        use Sense::{From, Left, Middle, Right, Source, Spare, Target, To, Verb};
        if word.is_empty() {
            return Some(Vec::new());
        }
        let mut spelling = Spelling::default();
        for (length, byte) in (1..).zip(word) {
            spelling = spelling.then(byte.to_ascii_lowercase().into());
            let senses = Senses::of_word(spelling.id());
            let is_part = match length {
                1 => self.is_peg_letter((*byte).into()),
                _ => senses.has_any(&[From, To, Verb, Left, Middle, Right, Source, Spare, Target]),
            };
            if is_part && let Some(mut lengths) = self.known_parts(&word[length..]) {
                lengths.push(length);
                return Some(lengths);
            }
        }
        None
    }

    /// In a script without spaces, the longest known word. Unknown characters in a row are one.
    fn wide_word(&mut self) {
        let mut start = self.at;
        let (first, after_first) = self.character(start);
        let (mut word, mut end) = (Spelling::default().then(first).id(), after_first);
        let mut spelling = Spelling::default();
        for _ in 0..LONGEST_WIDE_WORD {
            let Some(character) = self.take(is_wide) else {
                break;
            };
            spelling = spelling.then(character);
            if is_known(spelling.id()) {
                (word, end) = (spelling.id(), self.at);
            }
        }
        self.at = end;
        if let Some(last) = self.tokens.last().copied()
            && last.kind == Kind::Word
            && !is_known(word)
            && !is_known(last.value)
            && is_wide(self.character(last.span().start).0)
            && let Some(earlier) = self.absorb(start, |_| true)
        {
            start = earlier;
            word = Spelling::joining(last.value, word).id();
        }
        self.push(start, Kind::Word, word);
    }
}

/// A letter of a script with spaces, or an accent or a vowel sign on one.
fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic()
        || matches!(character, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{eff}')
        || (!character.is_ascii() && !is_wide(character) && character.is_alphabetic())
}

/// A character of Chinese, Japanese or Korean.
fn is_wide(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each token's text, with `@` before a name and `?` before a missing value.
    fn cut(text: &str) -> String {
        let lexer = Lexer {
            peg_letters: 0b111,
            has_thousands: true,
        };
        let shown = lexer
            .tokens(text.as_bytes(), 0)
            .into_iter()
            .map(|token| match token.kind {
                Kind::Name => format!("@{}", &text[token.span()]),
                Kind::Void => format!("?{}", &text[token.span()]),
                Kind::Number => token.value.to_string(),
                Kind::Arrow => "→".into(),
                Kind::Break => "¶".into(),
                _ => text[token.span()].into(),
            });
        shown.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn glued_words_come_apart_and_dressing_goes() {
        for (text, tokens) in [
            ("Step1,023: \"A\"--->C", "Step 1023 : @A → @C"),
            ("fromAtoCMove AC stop", "from @A to @C Move @A @C stop"),
            ("将０２号盘从北京到Ｃ", "将 2 号 盘 从 北京 到 @Ｃ"),
            ("\\text{A} \\to \x1b[31mB<br/>", "{ @A } → @B ¶"),
            ("disk %d {n} None 0.25", "disk ?%d ?{n} ?None 0.25"),
            ("> <m>A > B</m><|end|>", "< m > @A → @B < / m >"),
        ] {
            assert_eq!(cut(text), tokens);
        }
    }
}
