//! Canvas's "Re-Upload Submissions". Each file answers one of the student's own, and is shown to
//! them under that one's name, so it has to be of the same kind. Canvas copies it to their group.

use super::reply::{Content, NOT_IN_A_DOWNLOAD, Replies, Returned, one_part};
use crate::marking::Marked;
use crate::platforms::intake::{Attachment, ReturnAddress, is_archive};

const NOTHING_TO_ANSWER: &str =
    "Canvas takes feedback only in place of a file, and they uploaded no zip and no file of text";

/// A file with one of these endings opens in an editor.
const TEXT_ENDINGS: [&str; 6] = ["", "txt", "md", "toml", "lock", "csv"];

pub fn replies(marked: &Marked) -> Replies {
    let ReturnAddress::Canvas(attachments) = &marked.return_address else {
        return Err(NOT_IN_A_DOWNLOAD);
    };
    let mut replies = Vec::new();
    let mut first: Option<&Attachment> = None;
    for attachment in attachments {
        let is_its_own = |path: &&str| attachment.sources.iter().any(|own| own == path);
        let rust = marked.sources.rust().map(|(path, _)| path).find(is_its_own);
        if attachment.is_zip && !attachment.sources.is_empty() {
            replies.push(reply(attachment, bundle(attachment)));
        } else if let Some(path) = rust {
            let elsewhere = first.map(|first| first.file.clone());
            replies.push(reply(attachment, Content::Annotated { path: path.into(), elsewhere }));
            first.get_or_insert(attachment);
        }
    }
    if replies.is_empty() {
        replies.push(attachments.iter().find_map(without_code).ok_or(NOTHING_TO_ANSWER)?);
    }
    Ok(replies)
}

/// A reply to a file in which no Rust was marked, if feedback can take its form.
fn without_code(attachment: &Attachment) -> Option<Returned> {
    let ending = attachment.file.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase();
    let content = match ending.as_str() {
        _ if attachment.is_zip => bundle(attachment),
        "rs" => Content::Comments,
        "html" | "htm" => Content::Page,
        _ if TEXT_ENDINGS.contains(&ending.as_str()) => Content::PlainText,
        _ if !attachment.sources.is_empty() => Content::PlainText,
        _ => return None,
    };
    Some(reply(attachment, content))
}

/// An archive of the kind that was uploaded.
fn bundle(attachment: &Attachment) -> Content {
    let name = attachment.file.to_lowercase();
    match is_archive(&name) && !name.ends_with(".zip") {
        true => Content::Tar { is_gzipped: name.ends_with("gz") },
        false => Content::Bundle,
    }
}

fn reply(attachment: &Attachment, content: Content) -> Returned {
    let name = name(attachment);
    Returned { recipient: name.clone(), name, content }
}

/// The download's own name, unless Canvas would misread that. Of the fields between `_`, it takes
/// the first two numbers for the ids, and it passes over a file whose last field begins `link`.
fn name(attachment: &Attachment) -> String {
    let mut fields: Vec<String> = attachment.prefix.split('_').map(one_part).collect();
    let before_the_ids = fields.len().saturating_sub(2);
    for field in &mut fields[..before_the_ids] {
        if !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit()) {
            field.insert(0, 'n');
        }
    }
    fields.extend(attachment.file.split('_').map(one_part));
    if let Some(last) = fields.iter_mut().rfind(|field| !field.is_empty())
        && last.starts_with("link")
    {
        last.insert_str(0, "feedback-");
    }
    let name = fields.join("_");
    let was_unpacked = attachment.is_zip && !is_archive(&name);
    if was_unpacked { name + ".zip" } else { name }
}
