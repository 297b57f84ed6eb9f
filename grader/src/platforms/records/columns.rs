//! What platforms and people call the columns of a table of students.

use unicode_normalization::UnicodeNormalization;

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
    /// Moodle's "Participant 7301", or whatever a GitHub Classroom roster calls a student.
    Identifier,
    Name,
    FirstName,
    LastName,
    Group,
    Time,
    /// These are in Moodle's grading worksheet.
    Status,
    DueDate,
    Grade,
    MaximumGrade,
    Scale,
    GradeCanBeChanged,
}

/// In the order of [`Column`]. Headings are in lower case, with only letters and digits.
/// Of two in one table, the earlier is used. Those that are not English are Moodle's.
#[rustfmt::skip]
const HEADINGS: [(Column, &[&str]); 17] = [
    (Column::Submission, &["submission", "folder", "repository", "repo", "studentrepositoryname"]),
    (Column::Id, &["id", "userid", "canvasid"]),
    (Column::StudentId, &["studentid", "sid", "sisuserid", "sisid", "orgdefinedid", "idnumber", "studentnumber", "studentno", "matriculationnumber", "matrikelnummer", "idnummer", "matricule", "numérodidentification", "númerodeid"]),
    (Column::Email, &["email", "emailaddress", "mail", "studentemail", "emailadresse", "emailadres", "adressedecourriel", "direccióndecorreo", "endereçodeemail", "indirizzoemail"]),
    (Column::Username, &["username", "sisloginid", "loginid", "login", "netid", "user", "githubusername", "github", "anmeldename", "nomdutilisateur", "nombredeusuario"]),
    (Column::Identifier, &["identifier", "participant", "rosteridentifier", "identifiant", "identificador", "identificativo", "identificatie", "kennung"]),
    (Column::Name, &["name", "fullname", "student", "studentname", "vollständigername", "volledigenaam", "nomcomplet", "nombrecompleto", "nomecompleto"]),
    (Column::FirstName, &["firstname", "givenname", "forename", "first", "vorname", "prénom"]),
    (Column::LastName, &["lastname", "surname", "familyname", "last", "nachname", "nomdefamille"]),
    (Column::Group, &["group", "groupname", "team", "gruppe", "groep", "groupe", "grupo", "gruppo"]),
    (Column::Time, &["submitted", "submittedat", "submissiontime", "submissiontimestamp", "lastmodifiedsubmission", "zuletztgeändertabgabe", "dernièremodificationtravailremis", "últimamodificaciónentrega", "últimamodificaçãoenvio", "últimamodificaçãosubmissão", "últimaatualizaçãosubmissão", "ultimamodificaconsegna", "ultimamodificaconsegne", "laatstgewijzigdinzending", "datesubmitted", "submissiondate", "handedin", "createdat", "timestamp", "time", "date"]),
    (Column::Status, &["status", "statut", "estado", "stato"]),
    (Column::DueDate, &["duedate", "fälligkeitsdatum", "datelimite", "datederemise", "fechadeentrega", "datadeentrega", "termineconsegne"]),
    (Column::Grade, &["grade", "bewertung", "cijfer", "note", "calificación", "nota", "valutazione"]),
    (Column::MaximumGrade, &["maximumgrade", "bestwertung", "maximumcijfer", "notemaximale", "calificaciónmáxima", "notamáxima", "votomassimo"]),
    (Column::Scale, &["scale", "skala", "bewertungsskala", "schaal", "barème", "escala", "scala"]),
    (Column::GradeCanBeChanged, &["gradecanbechanged", "bewertungkanngeändertwerden", "lanotepeutêtremodifiée", "lacalificaciónpuedecambiarse", "notapodeseralterada", "lavalutazionepuòesserecambiata"]),
];

impl Column {
    /// The column that `heading` is a name for.
    pub fn named(heading: &str) -> Option<Self> {
        HEADINGS.iter().map(|&(column, _)| column).find(|column| column.rank(heading).is_some())
    }

    /// How good a name `heading` is for this column, if it is one: lower is better.
    pub fn rank(self, heading: &str) -> Option<usize> {
        let plain: String = heading
            .nfc()
            .filter(|letter| letter.is_alphanumeric())
            .flat_map(char::to_lowercase)
            .collect();
        HEADINGS[self as usize].1.iter().position(|known| *known == plain)
    }

    /// Whether this column alone can say who a row is about.
    pub fn identifies(self) -> bool {
        use Column::*;
        !matches!(
            self,
            FirstName | Time | Status | DueDate | Grade | MaximumGrade | Scale | GradeCanBeChanged
        )
    }
}
