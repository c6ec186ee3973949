

#[test]
fn the_readme() {
    replay("README.md");
}
