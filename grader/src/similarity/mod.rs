#[derive(serde::Serialize)]
pub struct Pair;
