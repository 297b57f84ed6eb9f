//! Which file takes a class's feedback back, and who is in it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};

use super::reply::{Replies, Returned};
use super::{archive, brightspace, canvas, mail_merge, moodle};
use crate::common::{interrupt, parallel, text};
use crate::marking::{Concern, Marked};
use crate::platforms::intake::Platform;
use crate::reports::results::Results;

/// A platform that takes feedback in a zip.
struct Upload {
    platform: Platform,
    file_name: &'static str,
    /// What the platform calls the place where the zip goes.
    action: &'static str,
    replies: fn(&Marked) -> Replies,
}

static UPLOADS: [Upload; 3] = [
    Upload {
        platform: Platform::Canvas,
        file_name: "canvas-feedback.zip",
        action: "Re-Upload Submissions",
        replies: canvas::replies,
    },
    Upload {
        platform: Platform::Moodle,
        file_name: "moodle-feedback.zip",
        action: "Upload multiple feedback files in a zip",
        replies: moodle::replies,
    },
    Upload {
        platform: Platform::Brightspace,
        file_name: "brightspace-feedback.zip",
        action: "Add Feedback Files",
        replies: brightspace::replies,
    },
];

/// For every other class.
const MAIL_MERGE: &str = "mail-merge.csv";

const MEMBER: &str = "Their whole group would see it, so send them their page";
const NOT_FINAL: &str = "Their marks are not final";
const EXEMPT: &str = "The gradebook takes no mark for them, so none is sent";
const SHARED_ADDRESS: &str =
    "They match the same person. A roster with a Submission column settles whose each is";
const IN_DOUBT: &str =
    "A name or number of theirs also stands for someone else, so nothing goes under it";

/// A list of those who are left out is cut short at about five lines.
const LONGEST_LIST: usize = 400;

/// The class's zip or table, with its name. There is none if nobody's feedback can go back.
pub fn file(results: &Results) -> Result<Option<(String, Vec<u8>)>> {
    Delivery::of(results).file(&results.title)
}

/// All that it may be called.
pub fn file_names() -> impl Iterator<Item = &'static str> {
    UPLOADS.iter().map(|upload| upload.file_name).chain([MAIL_MERGE])
}

/// Lines for the instructor, about what [`file`] has, and whom it leaves out.
pub fn describe(results: &Results, out: &Path) -> Vec<String> {
    Delivery::of(results).describe(results.submissions.len(), out)
}

/// To have looked at the flag changes nothing on the platform.
fn is_exempt(marked: &Marked) -> bool {
    marked.review.iter().chain(&marked.closed).any(|item| item.kind == Concern::Exempt)
}

/// How a submission's feedback goes back.
#[derive(Clone, Copy)]
pub(super) enum Route {
    Zip(&'static str),
    Mail,
    /// The file leaves out some or all of it.
    ByHand,
}

/// Who gets what, worked out before anything is written.
pub(super) struct Delivery<'a> {
    /// `None` for a mail merge.
    upload: Option<&'static Upload>,
    /// Where the file goes within the output folder: nothing, or a name with its `/`.
    folder: &'static str,
    /// Each submission that goes back, with its files if there is a zip.
    sent: Vec<(&'a Marked, Vec<Returned>)>,
    /// Ids, by the reason why some or all of their feedback is not sent.
    left_out: BTreeMap<&'static str, Vec<&'a str>>,
}

impl<'a> Delivery<'a> {
    pub fn of(results: &'a Results) -> Self {
        let upload = UPLOADS.iter().find(|upload| upload.platform == results.platform);
        let replies = |marked| upload.map_or(Ok(Vec::new()), |upload| (upload.replies)(marked));
        let all: Vec<Replies> = results.submissions.iter().map(replies).collect();

        // How many could take what is sent under a name or number to be theirs. Moodle numbers
        // groups and participants apart, so one number can be one of each.
        let mut claims: HashMap<String, usize> = HashMap::new();
        let absent = results.absent.iter().map(|person| &person.participant);
        let unseen = moodle::may_be_groups(results);
        let addressed = all.iter().flatten().flatten().map(|reply| &reply.recipient);
        let mailed = |marked| upload.is_none().then(|| mail_merge::addresses(marked));
        let emails = results.submissions.iter().filter_map(mailed).flatten();
        for key in addressed.chain(absent).chain(unseen).cloned().chain(emails) {
            *claims.entry(key).or_default() += 1;
        }
        let is_shared = |marked| mailed(marked).iter().flatten().any(|email| claims[email] > 1);

        let mut delivery = Self { upload, folder: "", sent: Vec::new(), left_out: BTreeMap::new() };
        for (marked, replies) in results.submissions.iter().zip(all) {
            match replies {
                _ if marked.final_total().is_none() => delivery.leave_out(marked, NOT_FINAL),
                _ if is_exempt(marked) => delivery.leave_out(marked, EXEMPT),
                _ if is_shared(marked) => delivery.leave_out(marked, SHARED_ADDRESS),
                Err(_) if marked.member_of.is_some() => delivery.leave_out(marked, MEMBER),
                Err(why) => delivery.leave_out(marked, why),
                Ok(replies) => delivery.add(marked, replies, &claims),
            }
        }
        delivery
    }

    /// Adds the `replies` that nobody else could be given.
    fn add(&mut self, marked: &'a Marked, replies: Vec<Returned>, claims: &HashMap<String, usize>) {
        let (sure, doubtful): (Vec<_>, Vec<_>) =
            replies.into_iter().partition(|reply| claims[&reply.recipient] == 1);
        if !doubtful.is_empty() {
            self.leave_out(marked, IN_DOUBT);
        }
        if doubtful.is_empty() || !sure.is_empty() {
            self.sent.push((marked, sure));
        }
    }

    fn leave_out(&mut self, marked: &'a Marked, why: &'static str) {
        self.left_out.entry(why).or_default().push(&marked.id);
    }

    /// The same for only these `ids`, in another `folder`.
    pub fn only(mut self, ids: &HashSet<String>, folder: &'static str) -> Self {
        self.sent.retain(|(marked, _)| ids.contains(&marked.id));
        self.left_out.retain(|_, left_out| {
            left_out.retain(|id| ids.contains(*id));
            !left_out.is_empty()
        });
        Self { folder, ..self }
    }

    pub fn is_a_zip(&self) -> bool {
        self.upload.is_some()
    }

    /// By id. One who is to be told no mark has none.
    pub fn routes(&self) -> HashMap<&'a str, Route> {
        let route = self.upload.map_or(Route::Mail, |upload| Route::Zip(upload.file_name));
        let sent = self.sent.iter().map(|(marked, _)| (marked.id.as_str(), route));
        let left_out = self.left_out.iter().filter(|(why, _)| ![NOT_FINAL, EXEMPT].contains(why));
        sent.chain(left_out.flat_map(|(_, ids)| ids).map(|&id| (id, Route::ByHand))).collect()
    }

    fn file_name(&self) -> String {
        format!("{}{}", self.folder, self.upload.map_or(MAIL_MERGE, |upload| upload.file_name))
    }

    pub fn file(&self, title: &str) -> Result<Option<(String, Vec<u8>)>> {
        let name = self.file_name();
        let bytes = (!self.sent.is_empty()).then(|| self.bytes(title)).transpose();
        Ok(bytes.with_context(|| format!("cannot make {name}"))?.map(|bytes| (name, bytes)))
    }

    pub fn describe(&self, class_size: usize, out: &Path) -> Vec<String> {
        let name = self.file_name();
        let path = out.join(&name);
        let (path, sent) = (path.display(), self.sent.len());
        let first = match self.upload {
            _ if sent == 0 => format!("There is no {path}, as nobody's feedback can go in it."),
            Some(Upload { action, .. }) => format!(
                "Upload {path} with \"{action}\": it has the feedback for {sent} of {}.",
                text::count(class_size, "submission")
            ),
            None => {
                let rows = self.sent.iter().flat_map(|(marked, _)| mail_merge::readers(marked));
                let emails: Vec<String> = rows.map(|person| person.email).collect();
                let known = emails.iter().filter(|email| !email.is_empty()).count();
                let rows = text::count(emails.len(), "row");
                format!("For a mail merge, {path} has {rows}, {known} with an email address.")
            }
        };
        let left_out = self.left_out.iter().map(|(&why, ids)| {
            let ids = text::shorten(&text::list(ids), LONGEST_LIST);
            let from = if why == MEMBER {
                format!(" from {}feedback/", self.folder)
            } else {
                String::new()
            };
            format!("Left out of {name}: {ids}. {why}{from}.")
        });
        [first].into_iter().chain(left_out).map(|line| text::printable(&line)).collect()
    }

    fn bytes(&self, title: &str) -> Result<Vec<u8>> {
        if self.upload.is_none() {
            let submissions: Vec<&Marked> = self.sent.iter().map(|(marked, _)| *marked).collect();
            return mail_merge::table(title, &submissions);
        }
        let compress = |(marked, replies): &(&Marked, Vec<Returned>)| {
            interrupt::check()?;
            let one = |reply: &Returned| {
                archive::compress(&reply.name, &reply.content.make(title, marked)?)
            };
            replies.iter().map(one).collect::<Result<Vec<_>>>()
        };
        let files = parallel::map(&self.sent, compress).into_iter().collect::<Result<Vec<_>>>()?;
        archive::join(files.into_iter().flatten())
    }
}
