//! What platforms and people call the columns of a table of students.

/// What a column may hold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Column {
    /// The id of a submission, for matches that nothing else can make.
    Submission,
    /// In Canvas's tables its own number for the user; elsewhere, any id.
    Id,
    StudentId,
    Email,
    Username,
    /// Moodle's "Participant 7301".
    Participant,
    Name,
    FirstName,
    LastName,
    Group,
    Time,
}

/// In the order of [`Column`]. Headings are in lower case, with only letters and digits.
/// Of two in one table, the earlier is used.
#[rustfmt::skip]
const HEADINGS: [(Column, &[&str]); 11] = [
    (Column::Submission, &["submission", "folder", "repository", "repo", "studentrepositoryname"]),
    (Column::Id, &["id", "userid", "canvasid"]),
    (Column::StudentId, &["studentid", "sid", "sisuserid", "sisid", "orgdefinedid", "idnumber", "studentnumber", "studentno", "matriculationnumber", "rosteridentifier"]),
    (Column::Email, &["email", "emailaddress", "mail", "studentemail"]),
    (Column::Username, &["username", "sisloginid", "loginid", "login", "netid", "user", "githubusername", "github"]),
    (Column::Participant, &["identifier", "participant"]),
    (Column::Name, &["name", "fullname", "student", "studentname"]),
    (Column::FirstName, &["firstname", "givenname", "forename", "first"]),
    (Column::LastName, &["lastname", "surname", "familyname", "last"]),
    (Column::Group, &["group", "groupname", "team"]),
    (Column::Time, &["submitted", "submittedat", "submissiontime", "submissiontimestamp", "lastmodifiedsubmission", "datesubmitted", "submissiondate", "handedin", "createdat", "timestamp", "time", "date"]),
];

impl Column {
    /// The column that `heading` is a name for.
    pub fn named(heading: &str) -> Option<Self> {
        HEADINGS.iter().map(|&(column, _)| column).find(|column| column.rank(heading).is_some())
    }

    /// How good a name `heading` is for this column, if it is one: lower is better.
    pub fn rank(self, heading: &str) -> Option<usize> {
        let plain: String = heading
            .chars()
            .filter(|letter| letter.is_alphanumeric())
            .flat_map(char::to_lowercase)
            .collect();
        HEADINGS[self as usize].1.iter().position(|known| *known == plain)
    }

    /// Whether this column alone can say who a row is about.
    pub fn identifies(self) -> bool {
        !matches!(self, Self::Time | Self::FirstName)
    }
}
