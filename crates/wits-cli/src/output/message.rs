//! Problems as a person reads them in a terminal.

use std::fmt::Write;

use wits_core::Problems;

/// The text without anything that could steer a terminal or reorder a line. One character stands
/// for each that is taken out, so columns stay true.
pub fn harmless(text: &str) -> String {
    let replace = |character: char| match character {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}

/// Each problem, with its line and a caret under its column where those are known.
pub(super) fn describe(problems: &Problems) -> String {
    let mut text = String::new();
    for problem in &problems.0 {
        let _ = writeln!(text, "error: {}", harmless(&problem.to_string()));
        if problem.excerpt.trim().is_empty() {
            continue;
        }
        let (number, excerpt) = (problem.line.to_string(), harmless(&problem.excerpt));
        let _ = writeln!(text, "  {number} | {excerpt}");
        if let Some(before) = problem.column.checked_sub(1) {
            let indent =
                console::measure_text_width(&String::from_iter(excerpt.chars().take(before)));
            let _ = writeln!(text, "  {:1$} | {0:indent$}^", "", number.len());
        }
    }
    if problems.0.len() > 1 {
        let _ = writeln!(text, "{} problems", problems.0.len());
    }
    text
}

#[cfg(test)]
mod tests {
    use wits_core::{Problem, Source};

    use super::*;

    fn describe_at(text: &str, culprit: &str) -> String {
        let source = Source::new("a.json", text).unwrap();
        describe(&source.problem(text.find(culprit).unwrap(), "no such action").into())
    }

    #[test]
    fn the_caret_stands_under_the_culprit_after_tabs_accents_and_wide_letters() {
        assert_eq!(
            describe_at("{\r\n\té門: atack\r\n}", "atack"),
            "error: a.json:2:6: no such action\n  2 |  é門: atack\n    |       ^\n"
        );
    }

    #[test]
    fn control_characters_from_a_file_never_reach_the_terminal() {
        assert_eq!(
            describe_at("\u{1b}[2J\u{9b}\u{202e}x", "x"),
            "error: a.json:1:7: no such action\n  1 | �[2J��x\n    |       ^\n"
        );
        let forged = Problem::new("one\nerror: two").in_file("\u{7}.json");
        assert_eq!(describe(&forged.into()), "error: �.json: one�error: two\n");
    }

    #[test]
    fn several_problems_are_all_listed_and_counted() {
        let problems = Problems(vec![Problem::new("one"), Problem::new("two")]);
        assert_eq!(describe(&problems), "error: one\nerror: two\n2 problems\n");
    }
}
