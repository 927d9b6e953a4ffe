//! The commands that the manual gives, so that the tests run what a reader would.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Every line of code that `is_wanted` accepts, from any page. There must be one.
pub fn commands(is_wanted: impl Fn(&str) -> bool) -> BTreeSet<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));

    let mut commands = BTreeSet::new();
    for page in pages.chain([root.join("README.md"), root.join("protocol.md")]) {
        let text = fs::read_to_string(page).unwrap();
        let code = text.split('`').skip(1).step_by(2).flat_map(str::lines);
        commands.extend(code.filter(|line| is_wanted(line)).map(str::to_owned));
    }
    assert!(!commands.is_empty(), "the manual has no such command");
    commands
}
