//! A class of any size in which no two submissions are the same. Each takes each of its functions
//! from another of the labelled solutions, with the comments and the helpers that go with it.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

const FUNCTIONS: [&str; 6] = ["new", "with_tiles", "letters", "words", "scores", "eq"];
const SOLUTIONS: usize = 99;

/// rustc stops at this line at once, so thousands are marked in minutes. The rest is still read
/// for style and similarity, and shown on the student's page.
const UNRESOLVED: &str = "use nowhere::Nothing;";

pub fn write(folder: &Path, size: usize) {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/class");
    let read = |number: usize, name: &str| {
        fs::read_to_string(samples.join(format!("s{:02}/{name}", number + 1))).expect("a sample")
    };
    let solutions: Vec<_> =
        (0..SOLUTIONS).map(|one| functions(&read(one, "scrabble.rs"))).collect();
    for student in 0..size {
        let draw = |what: &str| {
            let mut hasher = DefaultHasher::new();
            (student, what).hash(&mut hasher);
            hasher.finish() as usize % SOLUTIONS
        };
        let mut taken = BTreeMap::new();
        FUNCTIONS.iter().for_each(|name| take(name, &solutions[draw(name)], &mut taken));
        let eq = taken.remove("eq").unwrap_or_default();
        let (methods, free): (Vec<&str>, Vec<&str>) =
            taken.into_values().partition(|text| text.starts_with(' '));
        let text = format!(
            "{UNRESOLVED}\nuse crate::{{Tile, TileCountError, dictionary}};\n\n\
             #[derive(Debug, Clone)]\npub struct Scrabble {{\n    tiles: [Tile; 7],\n}}\n\n\
             impl Scrabble {{\n{}}}\n\nimpl PartialEq for Scrabble {{\n{eq}}}\n\n{}",
            methods.join("\n"),
            free.join("\n")
        );
        let own = folder.join(format!("{student:04}"));
        fs::create_dir_all(&own).expect("a folder");
        fs::write(own.join("scrabble.rs"), text).expect("a file");
        fs::write(own.join("tile.rs"), read(draw("tile.rs"), "tile.rs")).expect("a file");
    }
}

/// Adds a function of a solution, and the helpers that it calls.
fn take<'a>(
    name: &str,
    from: &'a BTreeMap<String, String>,
    taken: &mut BTreeMap<&'a str, &'a str>,
) {
    let Some((name, text)) = from.get_key_value(name) else { return };
    taken.insert(name, text);
    for helper in from.keys().filter(|helper| !FUNCTIONS.contains(&helper.as_str())) {
        if text.contains(&format!("{helper}(")) && !taken.contains_key(helper.as_str()) {
            take(helper, from, taken);
        }
    }
}

/// Each function of a file by its name, with the comments above it.
fn functions(text: &str) -> BTreeMap<String, String> {
    let lines: Vec<&str> = text.lines().collect();
    let function = |(at, line): (usize, &&str)| {
        let rest = line.trim_start().trim_start_matches("pub ").strip_prefix("fn ")?;
        let name = rest.split(['(', '<']).next()?.to_string();
        let comments = lines[..at].iter().rev().take_while(|line| line.trim().starts_with("//"));
        let mut depth = 0;
        let length = lines[at..].iter().position(|line| {
            depth += line.matches('{').count() as i32 - line.matches('}').count() as i32;
            depth == 0 && line.contains('}')
        })?;
        Some((name, lines[at - comments.count()..=at + length].join("\n") + "\n"))
    };
    lines.iter().enumerate().filter_map(function).collect()
}
