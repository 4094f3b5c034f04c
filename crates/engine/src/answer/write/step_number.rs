//! A step number of any size, and a quick way to write many in a row.
//!
//! Only its last eight digits change from line to line. A block is rendered with one number on
//! every line, and those digits are then stamped over it, four at a time from a table.

use crate::model::number::Count;

/// How many numbers have at most four digits.
pub(super) const LAP: usize = 10_000;

/// Each number below [`LAP`], as four digits.
pub(super) static FOUR_DIGITS: [[u8; 4]; LAP] = {
    let mut table = [[0; 4]; LAP];
    let mut n = 0;
    while n < LAP {
        table[n] = [
            b'0' + (n / 1000) as u8,
            b'0' + (n / 100 % 10) as u8,
            b'0' + (n / 10 % 10) as u8,
            b'0' + (n % 10) as u8,
        ];
        n += 1;
    }
    table
};

pub(super) struct StepNumber {
    /// All but the last eight digits, as a number and as text.
    head: Count,
    head_text: String,
    /// The last eight digits.
    tail: usize,
}

impl StepNumber {
    pub fn new(value: &Count) -> StepNumber {
        let head = value / (LAP * LAP);
        StepNumber {
            head_text: head.to_string(),
            head,
            tail: value % (LAP * LAP),
        }
    }

    pub fn write(&self, text: &mut Vec<u8>) {
        if self.head.is_zero() {
            return text.extend_from_slice(itoa::Buffer::new().format(self.tail).as_bytes());
        }
        text.extend_from_slice(self.head_text.as_bytes());
        text.extend_from_slice(&FOUR_DIGITS[self.tail / LAP]);
        text.extend_from_slice(&FOUR_DIGITS[self.tail % LAP]);
    }

    /// How many digits of the tail are written.
    fn tail_width(&self) -> u32 {
        if self.head.is_zero() {
            self.tail.ilog10() + 1
        } else {
            8
        }
    }

    /// How many numbers, from this one on, have the same width and the same head.
    pub fn alike(&self) -> usize {
        10usize.pow(self.tail_width()) - self.tail
    }

    /// Whether the number is wide enough for [`StepNumber::stamp`].
    pub fn can_stamp(&self) -> bool {
        self.tail_width() >= 4
    }

    /// Writes this number and the next ones over others that are alike, and that end at `ends`.
    pub fn stamp(&self, text: &mut [u8], ends: &[u32]) {
        // Nearly every number of a long solution has all eight, and a constant width is quicker.
        match self.tail_width() {
            8 => self.stamp_digits(8, text, ends),
            width => self.stamp_digits(width as usize, text, ends),
        }
    }

    #[inline(always)]
    fn stamp_digits(&self, width: usize, text: &mut [u8], mut ends: &[u32]) {
        let mut tail = self.tail;
        while !ends.is_empty() {
            // Below eight digits the two halves overlap, and the later one is right.
            let first_half = FOUR_DIGITS[tail / 10usize.pow(width as u32 - 4)];
            let second_halves = &FOUR_DIGITS[tail % LAP..];
            for (&end, second_half) in ends.iter().zip(second_halves) {
                let digits = &mut text[end as usize - width..][..width];
                digits[..4].copy_from_slice(&first_half);
                digits[width - 4..].copy_from_slice(second_half);
            }
            ends = ends.get(second_halves.len()..).unwrap_or_default();
            tail += second_halves.len();
        }
    }

    /// Counts on, by at most [`StepNumber::alike`].
    pub fn advance(&mut self, steps: usize) {
        self.tail += steps;
        if self.tail == LAP * LAP {
            *self = StepNumber::new(&((&self.head + 1u8) * self.tail));
        }
    }
}
