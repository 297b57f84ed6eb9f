//! What the assignment's crate is known by, among the others of a student's repository.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::file_name;
use crate::assignment::cargo_toml::{self, Manifest};
use crate::common::sources::Sources;

/// Any crate may define these.
const COMMON_NAMES: [&str; 5] = ["main", "new", "default", "from", "Error"];

static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?-u)(pub\s+(?:\w+\s+)?)?\b(?:fn|struct|enum|trait|type)\s+(\w+)";
    Regex::new(pattern).expect("a valid pattern")
});

/// `week3`, `hw-03` or `project2_kvs`.
static WEEK: LazyLock<Regex> = LazyLock::new(|| {
    let words = "week|wk|lab|hw|homework|assignment|project|proj|pset|problem|exercise|ex|task|\
                 part|chapter|ch|day|lesson|unit";
    Regex::new(&format!(r"^({words})[-_ ]?0*([0-9]{{1,2}})([-_ ].*)?$")).expect("a valid pattern")
});

/// The course's side of the search.
#[derive(Default)]
pub struct CourseCrate {
    /// Those of the crate and of its path dependencies inside it, with what they inherit.
    pub manifests: Sources,
    pub(super) package: Option<String>,
    pub(super) library: Option<String>,
    /// The folders of those dependencies, each ending in `/`.
    pub(super) inner: Vec<String>,
    pub(super) build_script: Option<String>,
    /// Where the course keeps it. Students' repositories mostly have the same last folders.
    path: String,
    /// The functions and types that students are asked for.
    pub(super) names: BTreeSet<String>,
}

impl CourseCrate {
    pub fn new(manifests: Sources, path: &str, starter: &Sources) -> Self {
        let all: Vec<Manifest> =
            manifests.iter().filter_map(|(path, text)| Manifest::parse(path, text)).collect();
        let (top, inner): (Vec<_>, Vec<_>) = all.iter().partition(|one| one.folder.is_empty());
        let public = starter.rust().flat_map(|(_, text)| DEFINITION.captures_iter(text));
        let public =
            public.filter(|found| found.get(1).is_some()).map(|found| found[2].to_string());
        Self {
            package: top.first().and_then(|top| top.package_name()).map(cargo_toml::as_identifier),
            library: top.first().and_then(|top| top.library_name()),
            inner: inner.iter().map(|manifest| format!("{}/", manifest.folder)).collect(),
            build_script: top.first().and_then(|top| top.build_script()),
            path: path.replace('\\', "/").to_lowercase(),
            names: public.filter(|name| !COMMON_NAMES.contains(&&**name)).collect(),
            manifests,
        }
    }

    /// How many of the names these texts define. It goes by their look, as they may not compile.
    pub(super) fn defined_in<'t>(&self, texts: impl Iterator<Item = &'t str>) -> usize {
        let found = texts.flat_map(|text| DEFINITION.captures_iter(text));
        let names: BTreeSet<&str> =
            found.filter_map(|found| Some(found.get(2)?.as_str())).collect();
        self.names.iter().filter(|name| names.contains(name.as_str())).count()
    }

    /// How many of the last parts of `folder` are those of the course's path.
    pub(super) fn shared_with(&self, folder: &str) -> usize {
        let folder = folder.to_lowercase();
        let pairs = file_name::real_folders(&folder).zip(self.path.rsplit('/'));
        // The course may keep its model in `solutions/week2`, which is not where students work.
        let is_shared = |(level, (own, usual)): &(usize, (&str, &str))| {
            own == usual && (*level == 0 || !file_name::is_set_aside(own))
        };
        pairs.enumerate().take_while(is_shared).count()
    }

    /// Whether `folder` has `week1` where the course's path has `week2`.
    pub(super) fn is_another_week(&self, folder: &str) -> bool {
        let folder = folder.to_lowercase();
        let mut pairs = file_name::real_folders(&folder).zip(self.path.rsplit('/'));
        let weeks = pairs.find(|(own, usual)| own != usual);
        let weeks = weeks.and_then(|(own, usual)| week(own).zip(week(usual)));
        weeks.is_some_and(|(own, usual)| own.0 == usual.0 && own.1 != usual.1)
    }
}

/// The word and the number, if a folder is named as courses name their assignments.
pub fn week(name: &str) -> Option<(String, String)> {
    let name = name.to_lowercase();
    WEEK.captures(&name).map(|found| (found[1].to_string(), found[2].to_string()))
}
