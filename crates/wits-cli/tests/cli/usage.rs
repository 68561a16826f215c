use crate::wits;

#[test]
fn bad_usage_exits_with_2_and_prints_only_to_standard_error() {
    for arguments in [&[][..], &["dance"], &["--loud"]] {
        let result = wits().args(arguments).assert().code(2).stdout("");
        assert!(String::from_utf8_lossy(&result.get_output().stderr).contains("Usage: wits"));
    }
}

#[test]
fn help_and_version_exit_with_0() {
    wits().arg("--help").assert().success().stderr("");
    wits().arg("--version").assert().success().stdout(concat!(
        "wits ",
        env!("CARGO_PKG_VERSION"),
        "\n"
    ));
}
