//! A similar pair, as `pair.html` shows it. Any page can include that template.

use anyhow::Result;
use minijinja::{Value, context};

use super::alignment::{self, Block};
use super::html::TEMPLATES;
use super::listing::{Listing, start_of};
use crate::common::sources::short_name;
use crate::common::text;
use crate::evidence::{Pair, Side};

/// The value that the template expects in `pair`. `who` gives the name to show for an id.
pub fn view(pair: &Pair, who: impl Fn(&str) -> String) -> Value {
    let is_cut = |side: &Side| side.sources.rust().any(|(_, text)| start_of(text) != text);
    context! {
        who => vec![who(&pair.a), who(&pair.b)],
        score => format!("{:.2}", pair.score),
        evidence => pair.evidence.clone(),
        blocks => pair.sides.as_ref().map(blocks).unwrap_or_default(),
        is_cut => pair.sides.iter().flatten().any(is_cut),
    }
}

/// The template, filled in by itself.
pub fn html(pair: &Pair, who: impl Fn(&str) -> String) -> Result<String> {
    Ok(TEMPLATES.get_template("pair.html")?.render(context! { pair => view(pair, who) })?)
}

/// One file of one member of the pair.
struct File<'a> {
    name: String,
    text: &'a str,
    /// As HTML, with what is shared marked.
    lines: Vec<String>,
}

/// The files with the most in common come first.
fn files(side: &Side) -> Vec<File<'_>> {
    let matches = |path: &str| side.matches.get(path).map_or(&[][..], Vec::as_slice);
    let mut sources: Vec<_> = side.sources.rust().collect();
    sources.sort_by_key(|(path, _)| matches(path).iter().map(|span| span.len()).sum::<usize>());
    let file = |(path, text)| File {
        name: text::printable(short_name(path)),
        text: start_of(text),
        lines: Listing { marked: matches(path), ..Listing::default() }.lines(text),
    };
    sources.into_iter().rev().map(file).collect()
}

fn blocks(sides: &[Side; 2]) -> Vec<Value> {
    let files = sides.each_ref().map(files);
    let [left, right] =
        files.each_ref().map(|files| files.iter().map(|file| file.text).collect::<Vec<_>>());
    let block = |block: Block| {
        let shown = [0, 1].map(|side| block.files[side].map(|file| &files[side][file]));
        // A report can have tens of thousands of rows, which a template would be slow to write.
        let mut html = String::new();
        for row in block.rows {
            html += "<tr>";
            for (file, line) in shown.iter().zip(row) {
                html += &match file.zip(line) {
                    Some((file, line)) => {
                        format!("<td data-line=\"{}\">{}</td>", line + 1, file.lines[line])
                    }
                    None => "<td></td>".to_string(),
                };
            }
            html += "</tr>";
        }
        let names = shown.map(|file| file.map(|file| file.name.clone()).unwrap_or_default());
        context! { files => names.to_vec(), rows => Value::from_safe_string(html) }
    };
    alignment::align([&left, &right]).into_iter().map(block).collect()
}
