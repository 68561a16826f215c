//! The manual stays in step with the code.

use std::path::Path;

#[test]
fn every_page_is_compiled_as_a_doctest() {
    let listed = include_str!("../src/manual.rs");
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let names = docs.read_dir().into_iter().flatten().map(|entry| entry.unwrap().file_name());
    let pages = names.map(|name| format!("docs/{}", name.display()));
    for page in pages.filter(|page| page.ends_with(".md")).chain(["README.md".to_owned()]) {
        assert!(listed.contains(&format!("{page:?}")), "add {page} to crates/wits/src/manual.rs");
    }
}
