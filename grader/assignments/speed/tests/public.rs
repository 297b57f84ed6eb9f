mod small {
    #[test]
    fn one_comes_twice() {
        assert_eq!(visitors::different(&[7, 3, 7]), 2);
    }
}
