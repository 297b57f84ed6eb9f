//! A copy lies in the container at the path that it has outside, so that messages read the same.
//! Only the paths of Windows need another form.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

/// What the container calls `path`.
pub fn inside(path: &Path) -> PathBuf {
    if cfg!(windows) { from_windows(&path.to_string_lossy()).into() } else { path.into() }
}

/// A message from the container, with each path as the user knows it.
pub fn outside(message: &str) -> String {
    if cfg!(windows) { to_windows(message) } else { message.into() }
}

fn from_windows(path: &str) -> String {
    let path = path.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "").replace('\\', "/");
    match path.split_once(':') {
        Some((drive, rest)) if drive.len() == 1 => format!("/drive-{}{rest}", drive.to_uppercase()),
        _ => path.strip_prefix("//").map_or(path.clone(), |rest| format!("/drive-net/{rest}")),
    }
}

fn to_windows(message: &str) -> String {
    static DRIVE: LazyLock<Regex> = LazyLock::new(|| Regex::new("/drive-([A-Z])/").expect("valid"));
    DRIVE.replace_all(message, "$1:/").replace("/drive-net/", "//")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(r"..\week 1", "../week 1", "../week 1")]
    #[case(r"c:\Users\ada", "/drive-C/Users/ada", "C:/Users/ada")]
    #[case(r"\\?\D:\term", "/drive-D/term", "D:/term")]
    #[case(r"\\server\staff\term", "/drive-net/server/staff/term", "//server/staff/term")]
    #[case(r"\\?\UNC\server\staff", "/drive-net/server/staff", "//server/staff")]
    fn a_path_of_windows_goes_in_and_comes_back(
        #[case] typed: &str,
        #[case] inside: &str,
        #[case] shown: &str,
    ) {
        assert_eq!(from_windows(typed), inside);
        assert_eq!(to_windows(&format!("no {inside}.")), format!("no {shown}."));
    }
}
