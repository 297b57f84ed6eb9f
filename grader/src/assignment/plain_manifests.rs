//! The course's manifests in the form that a student's are compared with.

use super::cargo_toml::{self, Manifest};
use super::loaded::Assignment;
use super::manifest::turn_on;
use crate::common::sources::Sources;

/// All that the comparison looks at. The rest may name a hidden test, and students see these.
const COMPARED: [&str; 11] = [
    "package",
    "lib",
    "bin",
    "features",
    "patch",
    "target",
    "dependencies",
    "build-dependencies",
    "build_dependencies",
    "dev-dependencies",
    "dev_dependencies",
];
const OF_THE_PACKAGE: [&str; 3] = ["name", "edition", "build"];

impl Assignment {
    /// By their paths in the crate, with what they inherit written out.
    pub fn plain_manifests(&self) -> Sources {
        let path = cargo_toml::path_in(&self.tree.root);
        let root = self.tree.files.text(&path).and_then(|text| Manifest::parse(&path, &text));
        let plain = |(path, text): (&str, &str)| {
            let mut manifest = Manifest::parse(&self.tree.path(path), text)?;
            root.iter().for_each(|root| manifest.inherit(root));
            manifest.table.retain(|key, _| COMPARED.contains(&key));
            let package = manifest.table.get_mut("package")?.as_table_mut()?;
            package.retain(|key, _| OF_THE_PACKAGE.contains(&key));
            // The handout has the assignment's features on by default.
            let mut document = manifest.table.to_string().parse().ok()?;
            turn_on(
                &mut document,
                if path == cargo_toml::FILE_NAME { &self.settings.features } else { &[] },
            );
            Some((path.to_string(), document.to_string()))
        };
        self.manifests().iter().filter_map(plain).collect()
    }
}
