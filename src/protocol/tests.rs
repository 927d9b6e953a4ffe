//! Holds the protocol's documentation against its types.

use std::collections::BTreeSet;

use strum::VariantNames;

use super::Refusal;

/// Bots rely on the codes, so renaming a variant must not go unnoticed.
#[test]
fn the_documented_error_codes_are_exactly_the_refusals() {
    let codes: BTreeSet<_> = Refusal::VARIANTS.iter().copied().collect();

    let (_, section) = include_str!("../../docs/json.md").split_once("## Error codes").unwrap();
    let rows = section.lines().take_while(|line| !line.starts_with('#'));
    let documented: BTreeSet<_> =
        rows.filter_map(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0)).collect();
    similar_asserts::assert_eq!(codes, documented);
}
