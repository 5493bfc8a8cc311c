//! Comma-separated values.

/// One line, with its fields quoted where they need it.
pub(crate) fn row(fields: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(fields).expect("memory can be written");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written")).into()
}
