use super::*;
pub(crate) fn read(
    text: &str,
    labels: &Labels,
    take: impl FnMut(Written, &Buffer, Range<usize>) -> bool,
) -> Result<Reading> {
    super::read(text.as_bytes(), 1, labels, None, take)
}
