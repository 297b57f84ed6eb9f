//! Which file takes a class's feedback back, and who is in it.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result};

use super::reply::{Replies, Reply};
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

const MEMBER: &str = "Their whole group would see it, so send them their page from feedback/";
const NOT_FINAL: &str = "Their marks are not final";
const EXEMPT: &str = "The gradebook takes no mark for them, so none is sent";
const SHARED_ADDRESS: &str =
    "They match the same person. A roster with a Submission column settles whose each is";
const IN_DOUBT: &str =
    "A name or number of theirs also stands for someone else, so nothing goes under it";

/// A list of those who are left out is cut short at about five lines.
const LONGEST_LIST: usize = 400;

/// The class's zip or table, with its name. There is none if nobody's feedback can go back.
pub fn file(results: &Results) -> Result<Option<(&'static str, Vec<u8>)>> {
    let delivery = Delivery::of(results);
    let name = delivery.file_name();
    let bytes = (!delivery.sent.is_empty()).then(|| delivery.bytes(&results.title)).transpose();
    Ok(bytes.with_context(|| format!("cannot make {name}"))?.map(|bytes| (name, bytes)))
}

/// All that it may be called.
pub fn file_names() -> impl Iterator<Item = &'static str> {
    UPLOADS.iter().map(|upload| upload.file_name).chain([MAIL_MERGE])
}

/// Lines for the instructor, about what [`file`] has, and whom it leaves out.
pub fn describe(results: &Results, out: &Path) -> Vec<String> {
    let delivery = Delivery::of(results);
    let name = delivery.file_name();
    let path = out.join(name);
    let (path, sent) = (path.display(), delivery.sent.len());
    let first = match delivery.upload {
        _ if sent == 0 => format!("There is no {path}, as nobody's feedback can go in it."),
        Some(Upload { action, .. }) => format!(
            "Upload {path} with \"{action}\": it has the feedback for {sent} of {}.",
            text::count(results.submissions.len(), "submission")
        ),
        None => {
            let rows = delivery.sent.iter().flat_map(|(marked, _)| mail_merge::readers(marked));
            let emails: Vec<String> = rows.map(|person| person.email).collect();
            let known = emails.iter().filter(|email| !email.is_empty()).count();
            let rows = text::count(emails.len(), "row");
            format!("For a mail merge, {path} has {rows}, {known} with an email address.")
        }
    };
    let left_out = delivery.left_out.iter().map(|(why, ids)| {
        format!("Left out of {name}: {}. {why}.", text::shorten(&text::list(ids), LONGEST_LIST))
    });
    [first].into_iter().chain(left_out).map(|line| text::printable(&line)).collect()
}

/// To have looked at the flag changes nothing on the platform.
fn is_exempt(marked: &Marked) -> bool {
    marked.review.iter().chain(&marked.closed).any(|item| item.kind == Concern::Exempt)
}

/// Who gets what, worked out before anything is written.
struct Delivery<'a> {
    /// `None` for a mail merge.
    upload: Option<&'static Upload>,
    /// Each submission that goes back, with its files if there is a zip.
    sent: Vec<(&'a Marked, Vec<Reply>)>,
    /// Ids, by the reason why some or all of their feedback is not sent.
    left_out: BTreeMap<&'static str, Vec<&'a str>>,
}

impl<'a> Delivery<'a> {
    fn of(results: &'a Results) -> Self {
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

        let mut delivery = Self { upload, sent: Vec::new(), left_out: BTreeMap::new() };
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
    fn add(&mut self, marked: &'a Marked, replies: Vec<Reply>, claims: &HashMap<String, usize>) {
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

    fn file_name(&self) -> &'static str {
        self.upload.map_or(MAIL_MERGE, |upload| upload.file_name)
    }

    fn bytes(&self, title: &str) -> Result<Vec<u8>> {
        if self.upload.is_none() {
            let submissions: Vec<&Marked> = self.sent.iter().map(|(marked, _)| *marked).collect();
            return mail_merge::table(title, &submissions);
        }
        let compress = |(marked, replies): &(&Marked, Vec<Reply>)| {
            interrupt::check()?;
            let one =
                |reply: &Reply| archive::compress(&reply.name, &reply.content.make(title, marked)?);
            replies.iter().map(one).collect::<Result<Vec<_>>>()
        };
        let files = parallel::map(&self.sent, compress).into_iter().collect::<Result<Vec<_>>>()?;
        archive::join(files.into_iter().flatten())
    }
}
