#[test]
fn finds_the_longer() {
    assert_eq!(names::longer("elm", "birch"), "birch");
    assert_eq!(names::longer("elm", "ash"), "elm");
}

#[test]
fn takes_initials() {
    assert_eq!(names::initials(&["oak", "", "yew"]), "oy");
}
