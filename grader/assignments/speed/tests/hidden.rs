mod small {
    #[test]
    fn nobody() {
        assert_eq!(visitors::different(&[]), 0);
    }
}

#[test]
fn a_million() {
    for people in [900_000, 700_001] {
        // An odd factor scatters the numbers, and makes no two the same.
        let scattered = |visit: u64| (visit % people).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let visits: Vec<u64> = (0..1_000_000).map(scattered).collect();
        assert_eq!(visitors::different(&visits) as u64, people);
    }
}
