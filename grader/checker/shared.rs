//! The grader's own files that the checker is built from, in the places that they have there.
//! Students get all that is listed here, and a file that is listed may import only from the others.

#![allow(dead_code, unused_imports, reason = "the checker needs only a part of each file")]

pub use grader::*;

#[path = "../src"]
mod grader {
    pub mod common {
        pub mod dates;
        pub mod digest;
        pub mod hand_in;
        pub mod moment;
        pub mod number;
        pub mod sources;
        pub mod text;
    }

    pub mod source;

    pub mod course {
        mod categories;
        mod limits;

        pub use categories::*;
        pub use limits::Limits;
    }

    pub mod assignment {
        mod checker_rules;
        mod interface;

        pub use checker_rules::CheckerRules;
        pub use interface::*;
    }

    pub mod evidence {
        mod finding;
        mod inspection;

        pub use finding::*;
        pub use inspection::*;
    }

    pub mod platforms {
        pub mod intake {
            mod address;
            mod archive;
            pub mod candidate;
            pub mod choose;
            pub mod entry;
            pub mod expected;
            pub mod file_name;
            pub mod kinds;
            mod metered;
            pub mod modules;
            mod source_root;
            pub mod submission;
        }
    }

    pub mod rust {
        pub mod identify;
        pub mod inspect;
        pub mod provided;
    }

    pub mod marking {
        pub mod inspected;
    }
}
