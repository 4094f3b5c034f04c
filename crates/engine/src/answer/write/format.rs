//! How moves are spelled.

use super::Window;
use crate::answer::solution::Solution;
use crate::model::error::Result;
use crate::model::labels::Labels;
use crate::model::moves::Move;
use crate::model::number::Count;
use crate::model::parse::half_width;
use crate::model::parse::template::{self, Piece, SLOTS, Slot};
use crate::model::show::printable;
use crate::model::wording::Control;
use crate::model::wording::text::TextProblem;

/// The names in a template that the move alone does not settle. The last is for single steps only.
pub(super) const FURTHER_NAMES: [(&str, Piece); 4] = [
    ("position", Piece::Position),
    ("heights", Piece::Heights),
    ("onto", Piece::Onto),
    ("disk_move", Piece::DiskMove),
];

/// A named format or a template, together with the names of the pegs.
///
/// ```
/// use hanoi_engine::{Format, Puzzle};
///
/// let puzzle = Puzzle::classic(2)?;
/// let format = Format::new("{step}. {from}{to}", puzzle.labels())?;
/// let mut text = Vec::new();
/// puzzle.solve()?.write(&format, &Default::default(), &mut text).unwrap();
/// assert_eq!(text, b"1. AB\n2. AC\n3. BC\n");
/// # Ok::<(), hanoi_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Format {
    /// One move, with its line end if it has one.
    pub(crate) pieces: Vec<Piece>,
    /// Each peg's name, escaped as the format needs.
    pub(crate) pegs: Vec<String>,
    /// What goes before all the moves, between two of them, and after them all.
    pub(crate) opening: String,
    pub(crate) separator: &'static str,
    pub(crate) closing: String,
}

impl Format {
    /// `text`, `arrow`, `zh`, `csv`, `jsonl`, `list`, or a template of `{step}`, `{disk}`,
    /// `{from}`, `{to}`, `{position}`, `{heights}` and `{onto}`.
    pub fn new(name: &str, labels: &Labels) -> Result<Format> {
        Format::with_names(name, labels, &FURTHER_NAMES[..3])
    }

    /// Whether spelling a move takes the position after it.
    pub(super) fn needs_position(&self) -> bool {
        let mut pieces = self.pieces.iter();
        pieces.any(|piece| matches!(piece, Piece::Position | Piece::Heights | Piece::Onto))
    }

    /// A format whose template may have these names besides those of a move's parts.
    pub(super) fn with_names(
        name: &str,
        labels: &Labels,
        further_names: &[(&'static str, Piece)],
    ) -> Result<Format> {
        let mut format = Format {
            pieces: Vec::new(),
            pegs: labels.names().to_vec(),
            opening: String::new(),
            separator: "",
            closing: String::new(),
        };
        let template = match half_width(name).to_ascii_lowercase().as_str() {
            "text" => "Move disk {disk} from {from} to {to}",
            "arrow" => "{from} -> {to}",
            "zh" => "将{disk}从{from}移动到{to}",
            "csv" => {
                for peg in &mut format.pegs {
                    *peg = csv_field(peg)?;
                }
                format.opening += "step,disk,from,to\n";
                "{step},{disk},{from},{to}"
            }
            "jsonl" => {
                for peg in &mut format.pegs {
                    *peg = serde_json::Value::from(peg.as_str()).to_string();
                }
                r#"{{"step":"{step}","disk":{disk},"from":{from},"to":{to}}}"#
            }
            "list" => {
                if labels.numbers().is_none() {
                    format.pegs = (0..format.pegs.len())
                        .map(|index| index.to_string())
                        .collect();
                }
                format.opening += "[";
                format.separator = ",";
                format.closing += "]\n";
                "[{disk},{from},{to}]"
            }
            other if other.contains(['{', '}']) => name,
            _ => return Err(TextProblem::UnknownFormat { text: name.into() }.into()),
        };
        format.pieces = template::parse_with(template, &SLOTS, further_names)?;
        let line_end = if format.separator.is_empty() {
            "\n"
        } else {
            ""
        };
        format.pieces.push(Piece::Text(line_end.into()));
        Ok(format)
    }

    /// Adds a line before a window of a solution and one after it, from templates of `{total}`,
    /// `{disks}` and the `{position}` at that point.
    pub fn framing(
        mut self,
        header: Option<&str>,
        footer: Option<&str>,
        solution: &Solution,
        window: &Window,
    ) -> Result<Format> {
        let first = solution.length().min(&window.skip);
        let last = first + window.length(solution.length());
        if let Some(header) = header {
            let line = framing_line(header, solution, first);
            self.opening = line.map_err(|error| error.about(Control::Header))? + &self.opening;
        }
        if let Some(footer) = footer {
            let line = framing_line(footer, solution, &last);
            self.closing += &line.map_err(|error| error.about(Control::Footer))?;
        }
        Ok(self)
    }

    /// One move, as a template that is safe to show.
    pub(crate) fn template(&self) -> String {
        let mut template = String::new();
        for piece in &self.pieces {
            template += &match piece {
                Piece::Text(text) => text.replace('{', "{{").replace('}', "}}"),
                Piece::Slot(slot) => slot.to_string(),
                Piece::Position => "{position}".into(),
                Piece::DiskMove => "{disk_move}".into(),
                Piece::Heights => "{heights}".into(),
                Piece::Onto => "{onto}".into(),
            };
        }
        printable(template.trim_end())
    }

    /// The fewest bytes that a move can take.
    pub fn shortest_move(&self) -> usize {
        self.move_bytes(1, self.pegs.iter().map(String::len).min().unwrap_or(0))
    }

    /// The bytes of a move whose numbers and peg names have these widths. A position counts only
    /// for its slashes.
    pub(crate) fn move_bytes(&self, number: usize, peg: usize) -> usize {
        let mut bytes = self.separator.len();
        for piece in &self.pieces {
            bytes += match piece {
                Piece::Text(text) => text.len(),
                Piece::Slot(Slot::Step | Slot::Disk) | Piece::DiskMove | Piece::Onto => number,
                Piece::Heights => (number + 1) * self.pegs.len() - 1,
                Piece::Slot(Slot::From | Slot::To) => peg,
                Piece::Position => self.pegs.len() - 1,
            };
        }
        bytes
    }

    /// Appends one piece of a move's text. Those that the move alone does not settle are left to
    /// `fill`.
    #[inline]
    pub(super) fn spell(
        &self,
        piece: &Piece,
        made: Move,
        text: &mut Vec<u8>,
        fill: impl FnOnce(&mut Vec<u8>),
    ) {
        match piece {
            Piece::Text(constant) => append(text, constant),
            Piece::Slot(Slot::Disk) => append(text, itoa::Buffer::new().format(made.disk)),
            Piece::Slot(Slot::From) => append(text, &self.pegs[made.from.index()]),
            Piece::Slot(Slot::To) => append(text, &self.pegs[made.to.index()]),
            _ => fill(text),
        }
    }
}

/// Most pieces are a single byte, which is not worth a call to `memcpy`.
#[inline]
fn append(text: &mut Vec<u8>, piece: &str) {
    match piece.as_bytes() {
        [byte] => text.push(*byte),
        bytes => text.extend_from_slice(bytes),
    }
}

/// A header or a footer that stands at a step.
fn framing_line(template: &str, solution: &Solution, step: &Count) -> Result<String> {
    let disks = Count::from(solution.end().disks());
    let names = [("total", solution.length()), ("disks", &disks)];
    let mut line = String::new();
    for piece in template::parse_with(template, &names, &[("position", Piece::Position)])? {
        line += &match piece {
            Piece::Text(text) => text,
            Piece::Slot(number) => number.to_string(),
            _ => solution.at(step.clone())?.position.to_string(),
        };
    }
    Ok(line + "\n")
}

/// Quotes as RFC 4180 does, and also for a semicolon, at which some spreadsheets split. No quoting
/// stops a spreadsheet from running a formula, so those are refused.
fn csv_field(name: &str) -> Result<String> {
    if name.len() > 1 && name.starts_with(['=', '+', '-', '@']) && name.parse::<i64>().is_err() {
        return Err(TextProblem::LabelIsFormula { label: name.into() }.into());
    }
    if name.contains([',', ';', '"']) {
        return Ok(format!("\"{}\"", name.replace('"', "\"\"")));
    }
    Ok(name.to_owned())
}
