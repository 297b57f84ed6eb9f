//! The files that the strings in some code, or the links in a sheet, stand for.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;
use wildmatch::WildMatch;

use crate::assignment::folder::is_within;
use crate::common::sources::{folder_of, join};
use crate::source::{self, TokenKind};

/// A longer string is no path.
const MOST_BYTES: usize = 300;

/// Naming one of these says nothing of the files in it.
const PLAIN_FOLDERS: [&str; 3] = ["", "src", "tests"];

#[derive(Default)]
pub struct Mentions {
    /// Named in full, or by a folder and a name that are joined.
    pub files: BTreeSet<String>,
    /// The files in each folder that is named, and those that fit each pattern, as `data/{n}.txt`.
    pub groups: Vec<Group>,
}

#[derive(PartialEq)]
pub struct Group {
    pub files: BTreeSet<String>,
    /// `None` for a pattern.
    folder: Option<String>,
    /// Whether it is a folder from which the code picks nothing by name, and so uses whole.
    pub is_whole: bool,
}

struct Mention<'a> {
    text: String,
    /// The file that it stands in.
    file: &'a str,
    /// A plain word may be a folder's name by chance.
    may_be_a_folder: bool,
}

impl Mentions {
    /// Which of `paths` are named by `code`: pieces of text, each with the path of its file.
    pub fn in_code<'a>(
        code: impl IntoIterator<Item = (&'a str, &'a str)>,
        paths: &BTreeSet<&str>,
    ) -> Self {
        let mentions: Vec<Mention> =
            code.into_iter().flat_map(|(file, text)| strings(file, text)).collect();
        let mut found = Self::default();
        let (mut folders, mut picked_from) = (BTreeSet::from([String::new()]), BTreeSet::new());
        let mut pending = vec![String::new()];
        while let Some(folder) = pending.pop() {
            for Mention { text, file, may_be_a_folder } in &mentions {
                // `include_str!` starts beside its file, and some macros start in `src/`.
                let crates_top = file.rsplit_once("src/").map_or(folder_of(file), |(top, _)| top);
                let others = [folder_of(file), crates_top, &join(crates_top, "src"), "src"];
                let others = others.into_iter().filter(|_| folder.is_empty());
                for path in others.chain([&*folder]).map(|start| join(start, text)) {
                    let is_a_pattern = text.contains('*');
                    let files: BTreeSet<String> = match is_a_pattern {
                        true if is_vague(text, &folder) => continue,
                        true => fitting(paths, &path),
                        false => inside(paths, &path),
                    };
                    let is_a_file = paths.contains(&*path);
                    let is_a_folder = *may_be_a_folder && path != folder && !path.ends_with("..");
                    if files.is_empty() || !(is_a_pattern || is_a_file || is_a_folder) {
                        continue;
                    }
                    picked_from.insert(folder.clone());
                    if is_a_file {
                        found.files.insert(path);
                        continue;
                    } else if !is_a_pattern && folders.insert(path.clone()) {
                        pending.push(path.clone());
                    }
                    let group =
                        Group { files, folder: (!is_a_pattern).then_some(path), is_whole: false };
                    let is_plain =
                        group.folder.as_deref().is_some_and(|own| PLAIN_FOLDERS.contains(&own));
                    if !is_plain && !found.groups.contains(&group) {
                        found.groups.push(group);
                    }
                }
            }
        }
        for group in &mut found.groups {
            group.is_whole = group.folder.as_ref().is_some_and(|own| !picked_from.contains(own));
        }
        found
    }

    pub fn has_in_a_group(&self, path: &str) -> bool {
        self.groups.iter().any(|group| group.files.contains(path))
    }
}

/// `"{name}.csv"` says too little of a file at the top, and `"{name}"` of any.
fn is_vague(pattern: &str, folder: &str) -> bool {
    pattern.starts_with('*') && (PLAIN_FOLDERS.contains(&folder) || !pattern.contains('.'))
}

fn fitting(paths: &BTreeSet<&str>, pattern: &str) -> BTreeSet<String> {
    let (start, wanted) = (pattern.split('*').next().unwrap_or_default(), WildMatch::new(pattern));
    let near = paths.range(start..).take_while(|own| own.starts_with(start));
    near.filter(|own| wanted.matches(own)).map(|own| own.to_string()).collect()
}

/// The file at `path`, or all those in the folder there.
fn inside(paths: &BTreeSet<&str>, path: &str) -> BTreeSet<String> {
    let near = paths.range(path..).take_while(|own| own.starts_with(path));
    near.filter(|own| is_within(own, path)).map(|own| own.to_string()).collect()
}

fn strings<'a>(file: &'a str, text: &str) -> Vec<Mention<'a>> {
    static BLANK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{[^{}]*\}").expect("valid"));
    let (tokens, mut found) = (source::code(text), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        let is_short = token.kind == TokenKind::Literal && token.text.len() <= MOST_BYTES;
        let Some(Ok(string)) = is_short.then(|| syn::parse_str::<syn::LitStr>(token.text)) else {
            continue;
        };
        let string = BLANK.replace_all(&string.value(), "*").into_owned();
        let speaks_of_paths = tokens[index.saturating_sub(6)..index].iter().any(|token| {
            let word = token.text.to_lowercase();
            token.kind == TokenKind::Word
                && ["dir", "path", "folder", "join"].iter().any(|sign| word.contains(sign))
        });
        // A command line names its files among other words.
        let words = string.split_whitespace().filter(|word| *word != string && word.contains('/'));
        for text in words.chain([&*string]) {
            // It may follow the crate's own folder, as in `format!("{top}/data")`.
            let may_be_a_folder = speaks_of_paths || text.contains('/');
            let text = text.trim_start_matches("*/").to_string();
            found.push(Mention { text, file, may_be_a_folder });
        }
    }
    found
}

/// Where the links and pictures of a page of Markdown lead, as paths.
pub fn links(file: &str, text: &str) -> Vec<String> {
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        let start = r#"\]\(\s*|^\s*\[[^\]]+\]:\s*|\b(?:src|href)=["']"#;
        Regex::new(&format!(r#"(?m)(?:{start})(?:<([^>#]+)|([^\s"')#?]+))"#)).expect("valid")
    });
    let targets = LINK.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2)));
    let path =
        |target: &str| join(folder_of(file), &percent_decode_str(target).decode_utf8_lossy());
    targets.map(|target| path(target.as_str())).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const PATHS: [&str; 6] =
        ["data/a.txt", "data/b.csv", "export.csv", "notes/x.md", "src/g.pest", "tests/in.txt"];

    #[rstest]
    #[case(r#"read("./data/a.txt")"#, "data/a.txt", "")]
    #[case(r#"include_str!("in.txt")"#, "tests/in.txt", "")]
    #[case(r#"#[grammar = "g.pest"]"#, "src/g.pest", "")]
    #[case(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/data/a.txt")"#, "data/a.txt", "")]
    #[case(r#"run("sort data/a.txt")"#, "data/a.txt", "")]
    #[case(r#"Path::new("tests").join("in.txt")"#, "tests/in.txt", "")]
    #[case(r#"Path::new("data").join("a.txt")"#, "data/a.txt", "data/a.txt data/b.csv")]
    #[case(r#"format!("{top}/data/{n:02}.txt")"#, "", "data/a.txt")]
    #[case(r#"format!("{}.csv", name); read_dir(".")"#, "", "")]
    #[case(r#"assert_eq!(plural("note"), "notes") // "export.csv""#, "", "")]
    fn strings_name_files(#[case] code: &str, #[case] files: &str, #[case] groups: &str) {
        let found = Mentions::in_code([("tests/t.rs", code)], &PATHS.into());
        assert_eq!(Vec::from_iter(found.files).join(" "), files);
        assert_eq!(
            Vec::from_iter(found.groups.into_iter().flat_map(|group| group.files)).join(" "),
            groups
        );
    }

    #[test]
    fn links_lead_from_the_page() {
        let page = "![a](a%20b.png \"A\") [b](<../c d.md#e>) <img src='f.svg'>\n[g]: ./g.pdf";
        assert_eq!(
            links("docs/x.md", page),
            ["docs/a b.png", "c d.md", "docs/f.svg", "docs/g.pdf"]
        );
    }
}
