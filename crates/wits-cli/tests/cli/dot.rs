use crate::wits;

#[test]
fn dot_prints_a_brains_states_transitions_and_nodes() {
    let run = wits().args(["dot", "examples/guards/guard.brain.json"]).assert().success();
    let dot = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    for part in [
        r#"s1 [label="Strike""#,
        r#"s0 -> s1 [label="2. requested\ninRange\nnot stunned""#,
        r#"windup\nwait seconds: 0.4"#,
    ] {
        assert!(dot.contains(part), "{part} is not in {dot}");
    }
    assert!(dot.starts_with("digraph {\n") && dot.ends_with("\n}\n"));
}

#[test]
fn dot_refuses_what_is_no_brain() {
    let run = wits().args(["dot", "examples/guards/keep.map"]).assert().code(1).stdout("");
    assert!(
        String::from_utf8_lossy(&run.get_output().stderr).contains("keep.map:1:1: broken JSON")
    );
}
