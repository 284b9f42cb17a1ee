//! Holds the source to the layers that docs/architecture.md lists.

use std::path::Path;

/// All of a layer but its `tests.rs` files, which may check it against the layers above.
fn source_of(folder: &Path) -> String {
    let text =
        |path: &Path| if path.is_dir() { source_of(path) } else { std::fs::read_to_string(path).unwrap_or_default() };
    std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| !path.ends_with("tests.rs"))
        .map(|path| text(&path))
        .collect()
}

#[test]
fn imports_point_down() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = page.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once("/` |")?.0));
    let layers: Vec<&str> = rows.filter(|folder| !folder.contains('/')).collect();
    assert_eq!(
        layers.len(),
        std::fs::read_dir(root.join("src")).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
    );
    for (depth, layer) in layers.iter().enumerate() {
        let source = source_of(&root.join("src").join(layer));
        for above in &layers[..depth] {
            assert!(!source.contains(&format!("crate::{above}::")), "{layer} imports {above}");
        }
    }
}
