//! Text in and text out: numbers, positions, formats, and what people are shown.

mod counter;
mod format;
mod json;
mod number;
mod options;
mod position;
pub(crate) mod template;
mod text;
mod writer;

pub use json::Decimals;
pub use number::parse_number;
pub use text::{brief, decode, numeral, ordinal, peg_lines, printable, quote, read_text};
pub(crate) use text::{brief_in, is_printable};
pub use writer::Sink;
pub use {format::Format, options::Options, writer::Window};
