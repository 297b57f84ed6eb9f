#[test]
fn takes_away() {
    assert_eq!(roman::value("XXIX"), Some(29));
}

#[test]
fn refuses_other_letters() {
    assert_eq!(roman::value("XQ"), None);
}
