//! What a file is, going by its name.

use std::sync::LazyLock;

use regex::Regex;

use super::entry::{Content, Entry};
use crate::assignment::interface::File;

/// What browsers, file managers and Canvas do to a name that is taken, and what Notepad adds.
static SOURCE_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let copy = r"[-_ ]*(\(\d+\)|\d+|copy|[0-9a-f]{8}-[0-9a-f-]{27})";
    Regex::new(&format!(r"(?i)^(tile|scrabble)({copy})*(\.rs({copy})*)+(\.txt)?$"))
        .expect("a valid pattern")
});

/// The file that a name such as `Tile (2).rs.txt` stands for.
pub fn source_named(name: &str) -> Option<File> {
    let stem = SOURCE_NAME.captures(name.trim())?.get(1)?.as_str();
    File::BOTH.into_iter().find(|file| file.module().eq_ignore_ascii_case(stem))
}

pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// Added by an operating system, an editor or git, unseen by the student.
pub fn is_junk(entry: &Entry) -> bool {
    let is_unseen = |part: &str| {
        (part.starts_with('.') && part != "..")
            || part.ends_with('~')
            || part.ends_with("Zone.Identifier")
            || ["__macosx", "thumbs.db", "desktop.ini", "icon\r"]
                .contains(&part.to_lowercase().as_str())
    };
    !matches!(entry.content, Content::Escaping) && entry.parts().any(is_unseen)
}

/// The folder or file of compiled output that `entry` is, or lies in.
pub fn artifact(entry: &Entry) -> Option<String> {
    const ENDINGS: [&str; 11] =
        ["rlib", "rmeta", "o", "obj", "a", "so", "dylib", "dll", "exe", "pdb", "class"];
    const OPENINGS: [&[u8]; 4] =
        [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\0"];
    let parts: Vec<&str> = entry.parts().collect();
    if let Some(level) = parts.iter().position(|&part| part == "target")
        && source_named(entry.name()).is_none()
    {
        return Some(parts[..=level].join("/") + "/");
    }
    let ending = extension(entry.name());
    let is_a_program = || entry.read(4).is_ok_and(|opening| OPENINGS.contains(&&opening[..]));
    let is_built = ENDINGS.contains(&ending.as_str()) || (ending != "rs" && is_a_program());
    (entry.is_file() && is_built).then(|| entry.path.clone())
}

/// A file that came in the handout, or a test beside those that did.
pub fn is_from_the_handout(entry: &Entry, list_name: &str) -> bool {
    const NAMES: [&str; 9] = [
        "cargo.toml",
        "cargo.lock",
        "readme.md",
        "notice",
        "license",
        "lib.rs",
        "main.rs",
        "dictionary.rs",
        "collinsscrabblewords2019.txt",
    ];
    let name = entry.name().to_lowercase();
    NAMES.contains(&name.as_str())
        || name == list_name.to_lowercase()
        || (extension(&name) == "rs" && entry.parts().any(|part| part == "tests"))
}

/// An archive of a kind that the grader does not open.
pub fn is_other_archive(name: &str) -> bool {
    ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "zst"].contains(&extension(name).as_str())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn mangled_names_are_known(
        #[values(
            "tile.rs",
            "Tile.RS",
            "tile-1.rs",
            "tile (2).rs",
            "tile(2).rs",
            "tile.rs.txt",
            "tile-1.rs.txt",
            "tile.rs.rs",
            "tile copy 2.rs",
            "tile - Copy.rs",
            "tile.rs (1).txt",
            "tile-0b9d1c7e-55aa-4c1e-9d2f-7e1a2b3c4d5e.rs"
        )]
        name: &str,
    ) {
        assert_eq!(source_named(name), Some(File::Tile));
    }

    #[rstest]
    fn other_names_are_not(
        #[values("._tile.rs", "textile.rs", "tile_tests.rs", "tile.rs.bak")] name: &str,
    ) {
        assert_eq!(source_named(name), None);
    }
}
