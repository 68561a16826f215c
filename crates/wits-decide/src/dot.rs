//! GraphViz DOT for brains and machines.

use crate::Host;
use crate::compile::graph::Trigger;
use crate::compile::{Program, States, Top, TransitionDef};

const HEAD: &str = "digraph {\n  node [fontname=\"sans-serif\"];\n  edge [fontname=\"sans-serif\", fontsize=10];\n";

/// Text as a DOT string in which nothing is markup.
pub(crate) fn quoted(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '&' => "&amp;".into(),
        '\n' => "\\n".into(),
        control if control.is_control() => "\u{fffd}".into(),
        other => other.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

pub(crate) fn brain<H: Host>(program: &Program<H>) -> String {
    let mut lines = Vec::new();
    match &program.top {
        Top::Tree { restarts: true, .. } => lines.push("label=\"restarts when it ends\"".into()),
        Top::Tree { .. } => {}
        Top::States(states) => machine(states, &mut lines),
    }
    for (flat, node) in program.nodes.iter().zip(0..) {
        let label = program.names.label(node);
        let text = match program.names.own_id(node) {
            Some(id) => format!("{id}\n{}", label.text),
            None => label.text.to_string(),
        };
        let style =
            if flat.count > 0 { "shape=box, ordering=out" } else { "shape=box, style=rounded" };
        lines.push(format!("n{node} [label={}, {style}]", quoted(&wrapped(&text))));
        for (child, place) in flat.children().zip(1..) {
            let order =
                if flat.count > 1 { format!(" [label=\"{place}\"]") } else { String::new() };
            lines.push(format!("n{node} -> n{child}{order}"));
        }
    }
    finish(&lines)
}

/// Breaks a long label after commas.
fn wrapped(text: &str) -> String {
    const WIDTH: usize = 30;
    text.split_inclusive(", ").fold(String::new(), |label, part| {
        let line = label.rsplit('\n').next().unwrap_or_default();
        let is_full = !line.is_empty() && line.len() + part.len() > WIDTH;
        label + if is_full { "\n" } else { "" } + part
    })
}

pub(crate) fn finish(lines: &[String]) -> String {
    lines.iter().fold(HEAD.to_owned(), |dot, line| dot + "  " + line + ";\n") + "}\n"
}

fn machine<H: Host>(states: &States<H>, lines: &mut Vec<String>) {
    lines.push("start [shape=point]".into());
    lines.extend(
        [states.initial].iter().chain(&states.global).map(|state| format!("start -> s{state}")),
    );
    for (index, state) in states.states.iter().enumerate() {
        let name = if state.is_global {
            format!("{}\n(global)", state.name)
        } else {
            state.name.to_string()
        };
        lines
            .push(format!("s{index} [label={}, style=filled, fillcolor=lightblue]", quoted(&name)));
        for (role, roots) in
            [("entry", &state.entry[..]), ("task", state.task.as_slice()), ("exit", &state.exit)]
        {
            lines.extend(
                roots
                    .iter()
                    .map(|root| format!("s{index} -> n{root} [label=\"{role}\", style=dashed]")),
            );
        }
        let own = state.transitions.iter().map(|&it| (it, &states.transitions[usize::from(it)]));
        lines.extend(
            own.filter(|(_, it)| !it.from_any)
                .map(|(order, it)| edge(&format!("s{index}"), order.into(), it)),
        );
    }
    let from_any: Vec<_> =
        states.transitions.iter().enumerate().filter(|(_, it)| it.from_any).collect();
    lines.extend((!from_any.is_empty()).then(|| "any [label=\"any state\", style=dotted]".into()));
    lines.extend(from_any.into_iter().map(|(order, it)| edge("any", order, it)));
}

fn edge<H: Host>(from: &str, order: usize, transition: &TransitionDef<H>) -> String {
    let trigger = match &transition.trigger {
        Trigger::Completed => "completed".into(),
        Trigger::Failed => "failed".into(),
        Trigger::Event(name) => format!("event {name}"),
        Trigger::After(time) => format!("after {} s", time.secs()),
        Trigger::Conditions => "when".into(),
        Trigger::Request => "requested".into(),
    };
    let text = transition
        .conditions
        .iter()
        .fold(format!("{}. {trigger}", order + 1), |text, test| text + "\n" + &test.text);
    format!("{from} -> s{} [label={}, color=steelblue]", transition.to, quoted(&text))
}
