//! The parts of a path whose separator is `/`, and what becomes of a name on its way to us.

use std::sync::LazyLock;

use regex::Regex;

/// What browsers, file managers and Canvas add to a name that is taken, any number of times.
static COPY_MARKS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([-_ ]*(\(\d+\)|\d+|copy|[0-9a-f]{8}-[0-9a-f-]{27}))*$").expect("a valid pattern")
});

/// Words in a path that say that it is not where the student is working.
const SET_ASIDE: [&str; 12] = [
    "old",
    "backup",
    "bak",
    "copy",
    "draft",
    "previous",
    "starter",
    "skeleton",
    "template",
    "solution",
    "solutions",
    "reference",
];

/// The last part of a path.
pub fn of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// All that comes before the name, with its last `/`.
pub fn folder(path: &str) -> &str {
    &path[..path.len() - of(path).len()]
}

/// The folders that a path leads through, innermost first.
pub fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit('/').skip(1)
}

/// The same, less the archives on the way, whose names are the platform's or anyone's.
pub fn real_folders(path: &str) -> impl Iterator<Item = &str> {
    folders(path).filter(|name| !is_archive(name))
}

/// The paths of those folders, each with its last `/`, and then the empty path of the top.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(end, _)| &path[..=end]).chain([""])
}

/// Whether two files could not both be written: they have one path, or one needs the other to be
/// a folder. Some systems disregard letter case.
pub fn overlap(one: &str, other: &str) -> bool {
    one.split('/').zip(other.split('/')).all(|(one, other)| one.eq_ignore_ascii_case(other))
}

/// In lower case, and empty if there is none.
pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

pub fn is_set_aside(path: &str) -> bool {
    let path = path.to_lowercase();
    path.split(|letter: char| !letter.is_alphabetic()).any(|word| SET_ASIDE.contains(&word))
}

/// Whether it is named as a zip or a tar.
pub fn is_archive(name: &str) -> bool {
    without_archive_ending(name).len() < name.len()
}

pub fn without_archive_ending(name: &str) -> &str {
    let Some((stem, ending)) = name.rsplit_once('.') else { return name };
    let is = |wanted: &str| ending.eq_ignore_ascii_case(wanted);
    // A second copy is called `work.tar-1.gz`.
    let is_tar = |(_, inner): &(&str, &str)| {
        inner.to_lowercase().strip_prefix("tar").is_some_and(|marks| COPY_MARKS.is_match(marks))
    };
    match () {
        _ if is("zip") || is("tar") || is("tgz") => stem,
        _ if is("gz") => stem.rsplit_once('.').filter(is_tar).map_or(name, |(stem, _)| stem),
        _ => name,
    }
}

/// Whether `name` is `original`, or a mangled form of it as `Lib (2).rs.txt` is of `lib.rs`.
pub fn stands_for(name: &str, original: &str) -> bool {
    let (name, original) = (name.trim().to_lowercase(), original.to_lowercase());
    let (stem, extension) = original.rsplit_once('.').unwrap_or((&original, ""));
    let fits = |name: &str| {
        let Some(rest) = name.strip_prefix(stem) else { return false };
        let mut parts = rest.split('.');
        let is_extension =
            |part: &str| part.strip_prefix(extension).is_some_and(|end| COPY_MARKS.is_match(end));
        // An editor that hides extensions lets one be typed twice.
        parts.next().is_some_and(|marks| COPY_MARKS.is_match(marks))
            && rest.contains('.') != extension.is_empty()
            && parts.all(is_extension)
    };
    // Notepad adds `.txt`.
    fits(&name) || name.strip_suffix(".txt").is_some_and(fits)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn mangled_names_are_known(
        #[values(
            "game.rs",
            "Game.RS",
            "game-1.rs",
            "game (2).rs",
            "game(2).rs",
            "game.rs.txt",
            "game-1.rs.txt",
            "game.rs.rs",
            "game copy 2.rs",
            "game - Copy.rs",
            "game.rs (1).txt",
            "game-0b9d1c7e-55aa-4c1e-9d2f-7e1a2b3c4d5e.rs"
        )]
        name: &str,
    ) {
        assert!(stands_for(name, "game.rs"));
    }

    #[rstest]
    fn other_names_are_not(
        #[values("._game.rs", "endgame.rs", "game_tests.rs", "game.rs.bak", "game.txt", "game")]
        name: &str,
    ) {
        assert!(!stands_for(name, "game.rs"));
    }

    #[rstest]
    #[case("Answers (1).TXT", "answers.txt")]
    #[case("report-2.md.txt", "report.md")]
    #[case("Makefile.txt", "Makefile")]
    #[case("moves.v2-1.json", "moves.v2.json")]
    fn any_kind_of_file_may_be_mangled(#[case] name: &str, #[case] original: &str) {
        assert!(stands_for(name, original));
    }
}
