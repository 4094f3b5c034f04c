//! A Jupyter notebook as one Python program.

use serde::Deserialize;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Source,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Whole(String),
    Lines(Vec<String>),
}

/// The cells of code, one after another.
pub fn code(json: &str) -> Option<String> {
    let notebook: Notebook = serde_json::from_str(json).ok()?;
    let mut code = String::new();
    for cell in notebook
        .cells
        .into_iter()
        .filter(|it| it.cell_type == "code")
    {
        let source = match cell.source {
            Source::Whole(text) => text,
            Source::Lines(lines) => lines.concat(),
        };
        for line in source.lines() {
            code += &as_python(line);
            code.push('\n');
        }
    }
    Some(code)
}

/// A line without IPython's own commands, such as `%time` and `!pip`.
fn as_python(line: &str) -> String {
    let statement = line.trim_start();
    let indent = &line[..line.len() - statement.len()];
    let command = statement.trim_start_matches(['%', '!']);
    match statement.strip_prefix("%time ") {
        Some(timed) => format!("{indent}{}", timed.trim_start()),
        None if command != statement && command.starts_with(char::is_alphabetic) => {
            format!("{indent}pass")
        }
        None => line.to_owned(),
    }
}
