/// The longer of two names, or the first if they are equally long.
pub fn longer(first: &str, second: &str) -> &str {
    if second.len() > first.len() {
        second
    } else {
        first
    }
}

/// The first letter of each name.
pub fn initials(names: &[&str]) -> String {
    let letters = String::new();
    for name in names {
        letters.extend(name.chars().next());
    }
    letters
}
