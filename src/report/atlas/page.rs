//! The atlas: one file that needs no network, with the records and a script that shows them.

use itertools::Itertools;
use serde_json::Value;

/// The script's modules, each after those that it imports. In the page they share one scope.
const MODULES: [&str; 17] = [
    include_str!("script/dom.js"),
    include_str!("script/matrix.js"),
    include_str!("script/records.js"),
    include_str!("script/reading.js"),
    include_str!("script/blocks.js"),
    include_str!("script/formula.js"),
    include_str!("script/figure.js"),
    include_str!("script/values.js"),
    include_str!("script/questions.js"),
    include_str!("script/details.js"),
    include_str!("script/search.js"),
    include_str!("script/filters.js"),
    include_str!("script/view.js"),
    include_str!("script/table.js"),
    include_str!("script/key.js"),
    include_str!("script/panels.js"),
    include_str!("script/main.js"),
];

/// `command` takes the census again.
pub(crate) fn html(title: &str, command: &str, records: &[Value]) -> String {
    // In a script element, `<` could end the element.
    let records = records.iter().join(",\n").replace('<', "\\u003c");
    format!(
        include_str!("page.html"),
        title = title,
        version = env!("CARGO_PKG_VERSION"),
        command = command,
        style = concat!(include_str!("page.css"), "\n", include_str!("table.css")),
        script = MODULES.map(without_imports).join("\n"),
        records = records,
    )
}

/// A module's imports come before its code, and a page on a disk could not load them.
fn without_imports(module: &str) -> String {
    let imports = module.split_once("\nimport ");
    let code = module.rsplit_once(".js\";");
    imports.zip(code).map_or(module.into(), |((comment, _), (_, code))| [comment, code].concat())
}
