/// How many different visitors there are among these visits.
pub fn different(visits: &[u64]) -> usize {
    let mut visitors = visits.to_vec();
    visitors.sort_unstable();
    visitors.dedup();
    visitors.len()
}
