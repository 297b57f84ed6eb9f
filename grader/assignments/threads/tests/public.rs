#[test]
fn doubles() {
    assert_eq!(workers::map_at_once(&[1, 2], &|item| 2 * item), [2, 4]);
}
