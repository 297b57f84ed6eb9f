#[test]
fn in_the_middle() {
    assert_eq!(peaks::highest(&[3, 9, 4]), Some(9));
}
