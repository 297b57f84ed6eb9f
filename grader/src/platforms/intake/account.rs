//! Who handed work in, and in what order, by the platform's own numbers. Names change, and these do not.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::address::{Attachment, ReturnAddress};
use super::submission::Submission;
use super::upload::Upload;

impl ReturnAddress {
    /// The platform's lasting id for whoever handed in, such as `canvas 4411`.
    pub fn account(&self) -> Option<String> {
        match self {
            Self::Unknown => None,
            Self::Canvas(attachments) => Some(format!("canvas {}", attachments.first()?.user()?)),
            Self::Moodle { number, .. } => (!number.is_empty()).then(|| format!("moodle {number}")),
            Self::Brightspace(folder) => Some(format!("brightspace {}", folder.split_once('-')?.0)),
        }
    }

    /// Canvas's numbers for the files. They are the same in anonymous and named downloads, and a
    /// later upload has a higher one.
    pub fn attachment_ids(&self) -> Vec<u64> {
        let Self::Canvas(attachments) = self else { return Vec::new() };
        let id = |attachment: &Attachment| attachment.prefix.rsplit('_').next()?.parse().ok();
        attachments.iter().filter_map(id).collect()
    }

    /// Whether the platform says both whose each upload is and which is the later.
    pub(super) fn is_ordered(&self) -> bool {
        matches!(self, Self::Canvas(_) | Self::Brightspace(_))
    }
}

impl Attachment {
    /// `4411`, or `anon x7Kq2` in an anonymous download.
    fn user(&self) -> Option<String> {
        match self.prefix.split('_').collect::<Vec<_>>()[..] {
            ["anon", user, _] | ["LATE" | "late", "anon", user, _] => Some(format!("anon {user}")),
            [.., user, _] => Some(user.to_string()),
            _ => None,
        }
    }
}

impl Submission {
    /// Whether it was handed in before `other` or after it, if the platform says.
    pub fn order(&self, other: &Self) -> Option<Ordering> {
        let by_time = self.time().zip(other.time()).map(|(own, other)| own.cmp(&other));
        by_time.or_else(|| Some(self.last_attachment()?.cmp(&other.last_attachment()?)))
    }

    pub(super) fn last_attachment(&self) -> Option<u64> {
        self.return_address.attachment_ids().into_iter().max()
    }
}

/// Gives all the uploads of one account the id and the people of the latest. One that is anonymous
/// on Canvas is theirs who has the same attachment under a name.
pub fn unite(uploads: &mut [Upload]) {
    let is_anonymous =
        |upload: &Upload| upload.address.account().is_some_and(|it| it.starts_with("canvas anon"));
    let mut order: Vec<usize> =
        (0..uploads.len()).filter(|&index| uploads[index].address.is_ordered()).collect();
    order.sort_by_cached_key(|&index| {
        let upload = &uploads[index];
        let time = upload.stamp.resolve(Some(&jiff::tz::TimeZone::UTC));
        (!is_anonymous(upload), time, upload.address.attachment_ids().into_iter().max())
    });
    let mut latest: HashMap<String, usize> = HashMap::new();
    for index in order.into_iter().rev() {
        let address = &uploads[index].address;
        let attachments = address.attachment_ids().into_iter().map(|id| id.to_string());
        let keys: Vec<String> = address.account().into_iter().chain(attachments).collect();
        let is_named = |owner: &&usize| !is_anonymous(&uploads[**owner]);
        let named = keys.iter().filter_map(|key| latest.get(key)).find(is_named);
        let own = keys.first().and_then(|account| latest.get(account));
        let owner = own.or(named.filter(|_| is_anonymous(&uploads[index])));
        let owner = owner.copied().unwrap_or(index);
        latest.extend(keys.into_iter().map(|key| (key, owner)));
        (uploads[index].id, uploads[index].people) =
            (uploads[owner].id.clone(), uploads[owner].people.clone());
    }
}
