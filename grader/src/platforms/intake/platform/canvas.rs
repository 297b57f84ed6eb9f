//! `quillada_LATE_4411_90001_lib.rs`: a name, the user's id, the attachment's id, the file.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::label::{Label, Part, group, pattern};
use crate::common::moment::Stamp;
use crate::platforms::intake::address::{Attachment, ReturnAddress};
use crate::platforms::intake::class::Person;
use crate::platforms::intake::classroom50;
use crate::platforms::intake::expected::Expected;
use crate::platforms::intake::upload::Child;

/// A label for each child that is named in this way.
pub fn labels(children: &[Child], expected: &Expected) -> Vec<Option<Label>> {
    let typed = pattern(r"^(?<name>.*?)(?<late>_(?i:late))?_(?<user>\d+)_(text|link)\.html$");
    let anonymous = pattern(
        r"^(?<late>(?i:late)_)?anon_(?<user>[[:alnum:]]+)_(\d+_(?<file>.+)|(text|link)\.html)$",
    );
    // Among folders and zips, short numbers count only once a longer one has shown that this is Canvas.
    let is_likely = children.iter().any(|child| attachment(child, false).is_some());
    let read = |child: &Child| {
        if let Some(found) = anonymous.captures(&child.name) {
            let part = found
                .name("file")
                .map_or(Part::Typed, |file| Part::Work(file.as_str().to_string()));
            return Some(label(
                "anon",
                group(&found, "user"),
                !group(&found, "late").is_empty(),
                part,
            ));
        } else if let Some(found) = typed.captures(&child.name) {
            let is_late = !group(&found, "late").is_empty();
            return Some(label(group(&found, "name"), group(&found, "user"), is_late, Part::Typed));
        }
        attachment(child, is_likely)
    };
    let labels: Vec<Option<Label>> =
        children.iter().map(|child| Some(addressed(read(child)?, child))).collect();

    // Folders and zips that an instructor named can have numbers in them too.
    let loose = children.iter().any(|child| expected.is_named_as_source(&child.name));
    let mut names: HashMap<_, HashSet<_>> = HashMap::new();
    for person in labels.iter().flatten().flat_map(|label| &label.people) {
        names.entry(&person.platform_id).or_default().insert(&person.name);
    }
    let has_one_name_each = names.values().all(|names| names.len() == 1);
    let is_one_user_of_many_bundles =
        names.len() == 1 && children.iter().filter(|child| child.can_be_entered()).count() > 1;
    // `team_1_2027_work` and `team_2_2027_work`: Canvas gives no two files one number.
    let bundles = children.iter().zip(&labels).filter(|(child, _)| child.can_be_entered());
    let numbers: Vec<Vec<u64>> =
        bundles.filter_map(|(_, label)| Some(label.as_ref()?.address.attachment_ids())).collect();
    let is_one_number_for_all = numbers.len() > 1
        && names.len() == numbers.len()
        && numbers.iter().all(|own| *own == numbers[0]);
    let known = labels.iter().flatten().count();
    let is_canvas = !loose
        && has_one_name_each
        && !is_one_user_of_many_bundles
        && !is_one_number_for_all
        && 2 * known >= children.len();
    if is_canvas { labels } else { Vec::new() }
}

/// Canvas's two numbers are in the first run of them. A name may end in one more, and the file may
/// begin with others. The attachment's has three digits or more, unless it `may_be_short`.
fn attachment(child: &Child, may_be_short: bool) -> Option<Label> {
    if classroom50::is_a_download(&child.name) {
        return None;
    }
    let parts: Vec<&str> = child.name.split('_').collect();
    let digits = |index: usize| {
        if parts[index].bytes().all(|byte| byte.is_ascii_digit()) { parts[index].len() } else { 0 }
    };
    let is_late = |user: usize| user > 1 && parts[user - 1].eq_ignore_ascii_case("late");
    let is_a_pair = |&user: &usize| digits(user) > 0 && digits(user + 1) > 0;
    let places = (1..parts.len().saturating_sub(2)).skip_while(|user| !is_a_pair(user));
    let length = |user: usize| (digits(user + 1).min(3), digits(user).min(3));
    let user = places.take_while(is_a_pair).min_by_key(|&it| Reverse((is_late(it), length(it))))?;
    let is_padded = parts[user].starts_with('0') && digits(user) < 3;
    if child.can_be_entered() && (is_padded || digits(user + 1) < 3 && !may_be_short) {
        return None;
    }
    let name = parts[..user - usize::from(is_late(user))].join("_");
    Some(label(&name, parts[user], is_late(user), Part::Work(parts[user + 2..].join("_"))))
}

fn addressed(label: Label, child: &Child) -> Label {
    let attachment = |file: &String| {
        let prefix = child.name.strip_suffix(file)?.strip_suffix('_')?.to_string();
        let is_zip = child.can_be_entered();
        Some(Attachment { prefix, file: file.clone(), is_zip, sources: Vec::new() })
    };
    let found = if let Part::Work(file) = &label.part { attachment(file) } else { None };
    Label { address: ReturnAddress::Canvas(Vec::from_iter(found)), ..label }
}

fn label(name: &str, user: &str, is_late: bool, part: Part) -> Label {
    let person =
        Person { name: name.to_string(), platform_id: user.to_string(), ..Person::default() };
    let stamp = if is_late { Stamp::FlaggedLate } else { Stamp::FlaggedOnTime };
    Label::new(format!("{name}_{user}"), vec![person], stamp, part)
}
