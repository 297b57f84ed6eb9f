#[test]
fn none() {
    assert_eq!(peaks::highest(&[]), None);
}

#[test]
fn all_below_zero() {
    assert_eq!(peaks::highest(&[-2, -7, -5]), Some(-2));
}
