pub fn write_bundle(
    _: &std::path::Path,
    _: &crate::course::Course,
    _: &crate::assignment::WordList,
) -> anyhow::Result<()> {
    todo!()
}
pub fn autograde(_: &std::path::Path, _: bool) -> anyhow::Result<()> {
    todo!()
}
