//! Which of the submitted files a text is, going by the types that it defines and not by its name.

use crate::common::sources::Sources;
use crate::common::text;
use crate::source::{ItemKind, Outline};

/// The public structs and enums of each file of the starter.
pub struct DefinedTypes<'a>(Vec<(&'a str, Vec<String>)>);

impl<'a> DefinedTypes<'a> {
    pub fn of(starter: &'a Sources) -> Self {
        Self(starter.rust().map(|(path, text)| (path, types(text, true))).collect())
    }

    /// The path of the file whose types `text` defines, if there is just one such file.
    pub fn identify(&self, text: &str) -> Option<&'a str> {
        let own = types(text, false);
        let mut files =
            self.0.iter().filter(|(_, given)| given.iter().any(|name| own.contains(name)));
        files.next().filter(|_| files.next().is_none()).map(|(path, _)| *path)
    }

    /// Those of the file at `path`, in words.
    pub fn describe(&self, path: &str) -> String {
        self.0
            .iter()
            .find(|(own, _)| *own == path)
            .map(|(_, names)| text::list(names))
            .unwrap_or_default()
    }
}

fn types(text: &str, only_visible: bool) -> Vec<String> {
    let items = Outline::of(text).items.into_iter();
    let is_one = |item: &crate::source::Item| {
        let is_an_enum = item.kind == ItemKind::OtherType && item.body.is_some();
        (item.kind == ItemKind::Struct || is_an_enum) && (item.is_visible(text) || !only_visible)
    };
    items.filter(is_one).map(|item| item.name).collect()
}
