//! Brightspace's "Add Feedback Files": a folder for each student or group, named as in the download.

use super::reply::{Content, NOT_IN_A_DOWNLOAD, PAGE, Replies, Returned, one_part};
use crate::marking::Marked;
use crate::platforms::intake::ReturnAddress;

pub fn replies(marked: &Marked) -> Replies {
    let ReturnAddress::Brightspace(folder) = &marked.return_address else {
        return Err(NOT_IN_A_DOWNLOAD);
    };
    let name = format!("{}/{PAGE}", one_part(folder));
    Ok(vec![Returned { recipient: name.clone(), name, content: Content::Page }])
}
