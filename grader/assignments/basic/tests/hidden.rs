//! Ordinary tests. Students do not get this file, because assignment.toml lists it as hidden.

mod leap_years {
    use calendar::is_leap_year;

    #[test]
    fn ordinary_years() {
        assert!(is_leap_year(1996));
        assert!(!is_leap_year(1997));
        assert!(!is_leap_year(1998));
    }

    #[test]
    fn centuries() {
        assert!(!is_leap_year(1800));
        assert!(!is_leap_year(1900));
        assert!(is_leap_year(2000));
    }
}

mod months {
    use calendar::days_in_month;

    #[test]
    fn every_month() {
        let lengths = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        for (month, length) in (1..).zip(lengths) {
            assert_eq!(days_in_month(2023, month), Some(length));
        }
    }

    #[test]
    fn february_of_a_leap_year() {
        assert_eq!(days_in_month(2028, 2), Some(29));
    }

    #[test]
    fn no_such_month() {
        assert_eq!(days_in_month(2023, 0), None);
        assert_eq!(days_in_month(2023, 13), None);
    }
}
