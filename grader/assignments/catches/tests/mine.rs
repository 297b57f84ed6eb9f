use postage::postage;

#[test]
fn each_step_costs_more() {
    assert_eq!(postage(100), Some(90));
    assert_eq!(postage(101), Some(120));
}

#[test]
fn the_limit_is_allowed() {
    assert_eq!(postage(2000), Some(660));
    assert_eq!(postage(2001), None);
}
