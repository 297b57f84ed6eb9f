//! A board's layout: `<board name size>`, holding a `<premium row column kind/>` for each premium.

use roxmltree::{Document, Error, Node};

use super::{LineError, on_one_line, quoted};
use crate::engine::{Direction, Layout, Premium, Square};

/// The standard board comes first.
pub const BUILT_IN: [&str; 3] = [
    include_str!("../../boards/standard.xml"),
    include_str!("../../boards/small.xml"),
    include_str!("../../boards/large.xml"),
];

/// In the order of [`Premium`].
const KINDS: [(&str, Premium); 4] = [
    ("double-letter", Premium::DoubleLetter),
    ("triple-letter", Premium::TripleLetter),
    ("double-word", Premium::DoubleWord),
    ("triple-word", Premium::TripleWord),
];
pub(crate) const MOST_BYTES: usize = 1 << 20;
/// The largest board, with a premium on every square, needs a quarter of this.
const MOST_TAGS_AND_ATTRIBUTES: usize = 10_000;
const LONGEST_NAME: usize = 60;

pub fn parse(text: &str) -> Result<Layout, LineError> {
    check_bulk(text)?;
    let document = Document::parse(text).map_err(|error| not_xml(text, &error))?;
    let board = document.root_element();
    let [name, size] = attributes(board, "board", ["name", "size"])?;
    let name = on_one_line(name);
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(at(board, format!("the name must have 1 to {LONGEST_NAME} characters")));
    }
    let layout = size.trim().parse().ok().and_then(|size| Layout::plain(&name, size));
    let mut layout = layout.ok_or_else(|| {
        let (least, most) = (Layout::SMALLEST, Layout::LARGEST);
        at(board, format!("the size must be odd and from {least} to {most}, not {}", quoted(size)))
    })?;
    for premium in content(board) {
        add_premium(&mut layout, premium)?;
    }
    Ok(layout)
}

fn add_premium(layout: &mut Layout, node: Node) -> Result<(), LineError> {
    let [row, column, kind] = attributes(node, "premium", ["row", "column", "kind"])?;
    if let Some(inner) = content(node).next() {
        return Err(at(inner, "nothing may be inside a <premium>"));
    }
    let size = layout.size();
    let number = |name: &str, text: &str| {
        let number = text.trim().parse().ok().filter(|number| (1..=size).contains(number));
        number.ok_or_else(|| {
            at(node, format!("{name} {} is off the board: use 1 to {size}", quoted(text)))
        })
    };
    let (row, column) = (number("row", row)?, number("column", column)?);
    let square = Square { row: row - 1, column: column - 1 };
    let Some(&(_, premium)) = KINDS.iter().find(|(name, _)| *name == kind.trim()) else {
        let kinds = KINDS.map(|(name, _)| name).join(", ");
        return Err(at(node, format!("the kind {} is not one of {kinds}", quoted(kind))));
    };
    if layout.premium(square).is_some() {
        return Err(at(node, format!("row {row}, column {column} has a premium already")));
    }
    layout.set_premium(square, premium);
    Ok(())
}

/// The values of `names`, if `node` is that element and has those attributes and no others.
fn attributes<'a, const N: usize>(
    node: Node<'a, '_>,
    element: &str,
    names: [&str; N],
) -> Result<[&'a str; N], LineError> {
    if node.is_text() {
        let text = quoted(node.text().unwrap_or_default().trim());
        return Err(at(node, format!("expected <{element}>, not the text {text}")));
    } else if node.tag_name().name() != element {
        let found = quoted(node.tag_name().name());
        return Err(at(node, format!("expected <{element}>, not the element {found}")));
    }
    let mut others = node.attributes();
    if let Some(other) =
        others.find(|other| other.namespace().is_some() || !names.contains(&other.name()))
    {
        let (found, known) = (quoted(other.name()), names.join(", "));
        return Err(LineError::new(
            line_at(node.document().input_text(), other.range().start),
            format!("the attribute {found} of <{element}> is not one of {known}"),
        ));
    }
    if let Some(missing) = names.iter().find(|&&name| !node.has_attribute(name)) {
        return Err(at(node, format!("<{element}> needs a {missing}")));
    }
    Ok(names.map(|name| node.attribute(name).unwrap_or_default()))
}

/// Without comments and white space.
fn content<'a, 'text>(node: Node<'a, 'text>) -> impl Iterator<Item = Node<'a, 'text>> {
    node.children().filter(|child| {
        child.is_element() || child.is_text() && !child.text().unwrap_or_default().trim().is_empty()
    })
}

/// Before parsing, so that neither deep nesting nor a flood of attributes can cost much.
fn check_bulk(text: &str) -> Result<(), LineError> {
    let flood = text.match_indices(['<', '=']).nth(MOST_TAGS_AND_ATTRIBUTES);
    let (offset, problem) = match flood {
        _ if text.len() > MOST_BYTES => (MOST_BYTES, "a board file may not be larger than 1 MB"),
        Some((offset, _)) => (offset, "there are more tags and attributes than any board needs"),
        None => return Ok(()),
    };
    Err(LineError::new(line_at(text, offset), problem))
}

fn not_xml(text: &str, error: &Error) -> LineError {
    let last = text.trim_end().lines().count().max(1);
    // The parser gives no position for these, and says line 1.
    match error {
        Error::DtdDetected => LineError::new(
            line_at(text, text.find("<!DOCTYPE").unwrap_or(0)),
            "a board file may not have a DTD",
        ),
        Error::NoRootNode => LineError::new(last, "there is no <board>"),
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            LineError::new(last, "the file ends before </board>")
        }
        _ => LineError::new(
            (error.pos().row as usize).min(last),
            format!("bad XML: {:.200}", error.to_string()),
        ),
    }
}

fn at(node: Node, problem: impl Into<String>) -> LineError {
    let text = node.document().input_text();
    // Text starts with the line break after the tag before it.
    let from_node = text.get(node.range().start..).unwrap_or_default().trim_start();
    LineError::new(line_at(text, text.len() - from_node.len()), problem)
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

pub fn write(layout: &Layout) -> String {
    let name = on_one_line(&layout.name);
    let name = name.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let size = layout.size();
    let mut text = format!("<board name=\"{name}\" size=\"{size}\">\n");
    for square in (0..size * size).map(|index| Direction::Across.square(index / size, index % size))
    {
        if let Some(premium) = layout.premium(square) {
            let (row, column, kind) =
                (square.row + 1, square.column + 1, KINDS[premium as usize].0);
            text += &format!("  <premium row=\"{row}\" column=\"{column}\" kind=\"{kind}\"/>\n");
        }
    }
    text + "</board>\n"
}
