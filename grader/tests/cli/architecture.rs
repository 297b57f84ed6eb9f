//! The shape of the grader's source: imports point one way, and the engine knows no assignment.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use walkdir::WalkDir;

/// Each part, and the parts that it may import. Each names only parts that come before it.
const PARTS: [(&str, &str); 22] = [
    ("common", ""),
    ("source", "common"),
    ("sandbox", "common"),
    ("course", "common"),
    ("overrides", "common course"),
    ("assignment", "common source course"),
    ("evidence", "common"),
    ("platforms", "common source course overrides assignment"),
    ("rust", "common source sandbox course assignment evidence"),
    ("marking", "common course overrides assignment evidence platforms"),
    ("reports", "common source sandbox course overrides evidence platforms marking"),
    ("embedded", ""),
    ("container", "common embedded"),
    ("set_up", "common source sandbox course overrides assignment platforms rust embedded"),
    ("store", "common course overrides evidence platforms marking reports"),
    (
        "pipeline",
        "common sandbox course evidence platforms rust marking reports container set_up store",
    ),
    (
        "grade",
        "common source sandbox course overrides assignment evidence platforms marking reports embedded set_up store pipeline",
    ),
    ("review", "common source course overrides evidence platforms marking reports embedded store"),
    ("audit", "common overrides platforms marking reports store pipeline grade review"),
    (
        "authoring",
        "common source sandbox course assignment evidence platforms rust marking reports container set_up pipeline",
    ),
    (
        "gradescope",
        "common sandbox course overrides assignment evidence platforms rust marking reports embedded set_up pipeline",
    ),
    ("task", "common course container set_up pipeline authoring gradescope"),
];

/// Each Rust file in a folder of the package, by its path below it.
fn files(folder: &str) -> BTreeMap<PathBuf, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths =
        WalkDir::new(&root).follow_links(true).into_iter().map(|entry| entry.unwrap().into_path());
    let rust = paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
    let read = |path: PathBuf| {
        (path.strip_prefix(&root).unwrap().to_path_buf(), std::fs::read_to_string(path).unwrap())
    };
    let found: BTreeMap<_, _> = rust.map(read).collect();
    assert!(found.len() > 10, "{folder} was not found");
    found
}

/// The program is a crate of its own, so the compiler keeps it to what the library makes public.
fn library() -> BTreeMap<PathBuf, String> {
    files("src").into_iter().filter(|(path, _)| !path.starts_with("bin")).collect()
}

fn module_of(path: &Path) -> Vec<String> {
    let parts = path
        .with_extension("")
        .iter()
        .map(|part| part.to_string_lossy().into_owned())
        .collect::<Vec<_>>();
    parts.into_iter().filter(|part| part != "mod").collect()
}

static NOT_CODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?s)//[^\n]*|'"'|"(\\.|[^"\\])*""#).unwrap());
static PATHS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u:\b)(crate|super)((::\w+)*)(::\{([^;]*)\})?").unwrap());

/// The modules that a file names by `crate::` or `super::`, outside its tests and strings.
fn imports(path: &Path, text: &str) -> Vec<Vec<String>> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = NOT_CODE.replace_all(code, "");
    let mut found = Vec::new();
    for path_found in PATHS.captures_iter(&code).filter(|found| found[0].contains("::")) {
        let mut module = if &path_found[1] == "crate" { Vec::new() } else { module_of(path) };
        for part in [&path_found[1]]
            .into_iter()
            .chain(path_found[2].split("::"))
            .filter(|part| !["", "crate"].contains(part))
        {
            if part == "super" { drop(module.pop()) } else { module.push(part.to_string()) }
        }
        let listed = path_found.get(5).map_or("", |list| list.as_str()).split(',');
        found.extend(listed.map(|name| {
            [&module[..], &[name.trim().split([':', ' ']).next().unwrap().to_string()]].concat()
        }));
    }
    found
}

#[test]
fn each_part_imports_only_what_it_may() {
    for (path, text) in library().iter().filter(|(path, _)| !path.ends_with("lib.rs")) {
        let own = &module_of(path)[0];
        let (_, allowed) =
            PARTS.iter().find(|(part, _)| part == own).expect("a part that is listed");
        for import in imports(path, text) {
            let is_allowed = import[0] == *own || allowed.split(' ').any(|part| part == import[0]);
            assert!(is_allowed, "{} imports {}", path.display(), import.join("::"));
        }
    }
}

/// The names are those of `store/layout.rs`, and those that earlier releases had.
#[test]
fn only_the_store_touches_an_output_folder() {
    let stored = Regex::new(r#""store/|join\("(store|evidence|feedback|kept)"#).unwrap();
    let old = Regex::new(r"(inputs|marked|mark-history|overrides-seen)\.json|\.check-key|\.overrides-|_older_grader|old_row").unwrap();
    let writes = Regex::new(
        r"\b(fs|files)::(write|replace|refresh|create_\w+|remove_\w+|rename|copy)\b|File::create",
    )
    .unwrap();
    let may_not_write = ["audit", "grade", "marking", "pipeline", "platforms", "reports", "review"];
    // The demo writes its samples, and a review the link that opens it.
    let write_their_own = ["grade/demo.rs", "review/command.rs"].map(Path::new);
    for (path, text) in
        library().iter().filter(|(path, _)| !path.to_string_lossy().contains("tests"))
    {
        let (code, shown) =
            (text.split("#[cfg(test)]\nmod tests {").next().unwrap(), path.display());
        let is_in = |folder: &str| path.starts_with(folder);
        assert!(
            is_in("store/layout.rs") || is_in("store/upgrade") || !stored.is_match(code),
            "{shown}"
        );
        assert!(is_in("store/upgrade") || !old.is_match(code), "{shown} knows an old folder");
        if may_not_write.into_iter().any(is_in) && !write_their_own.contains(&&**path) {
            assert!(!writes.is_match(code), "{shown} writes a file");
        }
        let only_reads = is_in("audit") || is_in("grade/again.rs") || is_in("store/folder.rs");
        assert!(!only_reads || !code.contains("Store"), "{shown} opens the store for writing");
    }
}

#[test]
fn the_library_reads_no_command_line() {
    for (path, text) in library() {
        assert!(!text.contains("clap::"), "{}", path.display());
    }
}

#[test]
fn no_modules_of_one_folder_import_each_other_in_a_circle() {
    let files = library();
    let modules: BTreeSet<Vec<String>> = files.keys().map(|path| module_of(path)).collect();
    let mut edges = BTreeSet::new();
    for (path, text) in &files {
        let own = module_of(path);
        for import in imports(path, text) {
            let shared = own.iter().zip(&import).take_while(|(one, other)| one == other).count();
            if shared < own.len() && shared < import.len() && modules.contains(&import[..=shared]) {
                edges.insert((own[..=shared].join("::"), import[..=shared].join("::")));
            }
        }
    }
    assert!(edges.len() > 100);
    // Take away each import of a module that imports nothing, until only circles are left.
    loop {
        let importers: BTreeSet<String> = edges.iter().map(|(from, _)| from.clone()).collect();
        let before = edges.len();
        edges.retain(|(_, to)| importers.contains(to));
        if edges.len() == before {
            break;
        }
    }
    assert_eq!(edges, BTreeSet::new());
}

/// A copy in place of a link would drift, and the checker would then disagree with the grader.
#[test]
fn the_checker_has_the_graders_own_files() {
    let (own, mut shared) = (files("src"), files("checker"));
    shared.retain(|path, _| path.components().count() > 1 && !path.ends_with("mod.rs"));
    shared.retain(|path, _| !path.starts_with("launcher"));
    assert!(shared.len() > 40);
    for (path, text) in shared {
        assert!(own.get(&path) == Some(&text), "checker/{} is no link to src/", path.display());
    }
}

/// The names that users have for things are the only trace. Each is listed with its file.
#[test]
fn the_engine_has_no_word_of_scrabble() {
    let words =
        Regex::new(r"(?i)scrabble|(\b|_)(tiles?|racks?)(\b|_)|word[ _]?list|collins|eight tests")
            .unwrap();
    // The product's own name, as its library, its variables and its cache have it.
    let (product, mut found) = (Regex::new("(?i)scrabble[-_]grader").unwrap(), BTreeSet::new());
    for (path, text) in files("src").into_iter().chain(files("harness")) {
        let text = product.replace_all(&text, "");
        for line in text.lines().filter(|line| words.is_match(line)) {
            let only_a_list = words.find_iter(line).all(|it| it.as_str().ends_with("ist"));
            let is_its_job = path == Path::new("set_up/own_data.rs") && only_a_list;
            found.extend((!is_its_job).then(|| format!("{}: {}", path.display(), line.trim())));
        }
    }
    let expected = [
        r#"assignment/settings.rs: #[serde(rename = "word_list")]"#,
        r#"course/file.rs: #[serde(rename = "word_list")]"#,
        r#"set_up/built_in.rs: pub const USUAL: (&str, &str) = ("scrabble", "basic");"#,
    ];
    assert_eq!(Vec::from_iter(found), expected);
}
