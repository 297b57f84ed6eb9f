#[test]
fn adds() {
    assert_eq!(roman::value("XVI"), Some(16));
}
