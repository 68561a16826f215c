//! The JSON Schema of brain files, made from the same table that the reader goes by.

use serde_json::{Value as Json, json};

use super::file::nodes::MODES;
use super::file::{TRIGGERS, VERSION};
use crate::memory::SIMPLE_TYPES;
use crate::tree::Compare;
use crate::tree::kind::{Arity, KINDS, Kind, Row, Want};

/// The JSON Schema of brain files. With it, an editor completes keys and marks mistakes.
pub fn brain_schema() -> String {
    let mut definitions = json!({
        "node": {
            "type": "object",
            "required": ["type"],
            "properties": { "type": { "oneOf": KINDS.iter().map(|row| json!({ "const": row.name, "description": row.about })).collect::<Json>() } },
            "allOf": KINDS.iter().map(|row| json!({
                "if": { "required": ["type"], "properties": { "type": { "const": row.name } } },
                "then": reference(row.name),
            })).collect::<Json>(),
        },
        "child": { "if": { "type": "string" }, "then": name("The id of a node under \"nodes\"."), "else": reference("node") },
        "source": { "oneOf": [
            object(&["var"], json!({ "var": name("A variable, or a parameter of this tree.") })),
            object(&["field"], json!({ "field": name("A value that the game exposes.") })),
        ] },
        "type": { "oneOf": [
            { "enum": SIMPLE_TYPES.map(|(name, _)| name) },
            object(&["list"], json!({ "list": reference("type") })),
            object(&["record"], json!({ "record": map_of(reference("type")) })),
        ] },
        "curve": { "oneOf": [
            { "const": "linear" },
            object(&["power"], json!({ "power": { "type": "number", "exclusiveMinimum": 0 } })),
            object(&["step"], json!({ "step": { "type": "number" } })),
            object(&["points"], json!({ "points": list_of(pair()) })),
            object(&["logistic"], json!({ "logistic": object(&["steepness", "midpoint"], json!({
                "steepness": { "type": "number" },
                "midpoint": { "type": "number" },
            })) })),
        ] },
        "weight": argument(Want::Weight),
        "score": list_of(object(&["input"], json!({
            "input": argument(Want::Number),
            "range": described(pair(), "The inputs that count as 0 and as 1."),
            "curve": reference("curve"),
        }))),
        "phase": { "type": ["string", "number"], "description": "Under a schedule: this child's phase, or the time of day at which it starts." },
    });
    for row in &KINDS {
        definitions[row.name] = node(row);
    }
    let mut schema = object(&["version"], top());
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Wits brain".into();
    schema["definitions"] = definitions;
    schema.sort_all_objects();
    format!("{schema:#}\n")
}

fn top() -> Json {
    let param = json!({ "type": reference("type"), "default": {}, "about": about() });
    let mut variable = param.clone();
    variable["scope"] = name("The shared scope that it lives in.");
    let tree = object(
        &["root"],
        json!({
            "root": reference("child"),
            "params": map_of(object(&["type"], param)),
            "nodes": described(list_of(reference("node")), "Nodes that their parents give by id."),
            "about": about(),
        }),
    );
    let state = object(
        &["name"],
        json!({
            "name": name("The state's name."),
            "about": about(),
            "global": { "type": "boolean", "description": "It runs before the current state in each step." },
            "tree": name("The tree that it runs once in each visit."),
            "task": described(reference("node"), "The action or nodes that it runs once in each visit."),
            "entry": described(list_of(reference("node")), "Actions that start before the task."),
            "exit": described(list_of(reference("node")), "Actions that run as it is left, and finish at once."),
        }),
    );
    let mut transition = object(
        &["to", "on"],
        json!({
            "from": { "type": ["string", "array"], "items": { "type": "string" }, "description": "Left out, it leads from every other state." },
            "to": name("The state that it leads to."),
            "on": { "enum": TRIGGERS },
            "event": name("With \"on\": \"event\", the event's name."),
            "into": name("The variable that gets the event's value."),
            "seconds": { "type": "number", "minimum": 0, "description": "With \"on\": \"time\", the time in the state." },
            "conditions": list_of(reference("condition")),
            "about": about(),
        }),
    );
    transition["allOf"] = json!([("event", "event"), ("time", "seconds"), ("conditions", "conditions")].map(|(on, key)| {
        json!({ "if": { "required": ["on"], "properties": { "on": { "const": on } } }, "then": { "required": [key] } })
    }));
    json!({ "$schema": { "type": "string" },
        "version": { "const": VERSION },
        "about": about(),
        "clock": { "enum": ["simulation", "real"] },
        "memory": map_of(object(&["type"], variable)),
        "trees": map_of(json!({ "if": { "type": "object", "required": ["type"] }, "then": reference("node"), "else": tree })),
        "root": name("Without states, the tree to run."),
        "restart": { "type": "boolean", "description": "The root tree begins again in the step after it ends." },
        "states": list_of(state),
        "initial": name("The state to begin in; by default, the first."),
        "global": name("The global state to begin with; by default, the first."),
        "transitions": described(list_of(transition), "Of those that match, the first wins."),
        "editor": { "description": "An editor's own notes, such as positions. They change nothing." },
    })
}

fn node(row: &Row) -> Json {
    let mut keys = json!({
        "type": { "const": row.name },
        "id": name("Names the node in traces and saves."),
        "about": about(),
        "weight": reference("weight"),
        "score": reference("score"),
        "phase": reference("phase"),
    });
    let mut required = Vec::from_iter(row.names);
    if let Some(key) = row.names {
        keys[key] = name(&format!("The {key}'s name."));
    }
    match row.arity {
        Arity::None => {}
        Arity::One => keys["child"] = reference("child"),
        Arity::Three | Arity::Many => keys["children"] = list_of(reference("child")),
    }
    required.extend(row.arity.key().filter(|_| row.arity != Arity::Many));
    for parameter in row.parameters {
        let words = match (row.kind, parameter.key) {
            (Kind::Parallel, _) => Some(["one", "all"]),
            (Kind::SendEvent, "to") => Some(["self", "all"]),
            _ => None,
        };
        let argument = argument(parameter.want);
        keys[parameter.key] = words
            .map_or(argument.clone(), |words| json!({ "anyOf": [{ "enum": words }, argument] }));
        required.extend(parameter.required.then_some(parameter.key));
    }
    for &key in row.options {
        keys[key] = match key {
            "conditions" => list_of(reference("condition")),
            "mode" => json!({ "enum": MODES.map(|(name, _)| name) }),
            "as" => json!({ "enum": ["sequence", "selector"] }),
            "op" => json!({ "enum": Compare::SIGNS.map(|(sign, _)| sign) }),
            "args" => map_of(argument(Want::Anything)),
            "value" => argument(Want::Anything),
            "expect" | "once" => json!({ "type": "boolean" }),
            _ => json!({ "type": "string", "minLength": 1 }),
        };
    }
    required.extend((row.kind == Kind::Set).then_some("var"));
    if row.arity == Arity::Three {
        keys["children"]["minItems"] = 3.into();
        keys["children"]["maxItems"] = 3.into();
    }
    let mut node = object(&required, keys);
    if row.kind == Kind::Condition {
        node["oneOf"] = json!(["var", "field", "call"].map(|key| json!({ "required": [key] })));
    }
    described(node, row.about)
}

fn argument(want: Want) -> Json {
    let literal = match want {
        Want::Seconds | Want::Weight => json!({ "type": "number", "minimum": 0 }),
        Want::Count => json!({ "type": "integer", "minimum": 0 }),
        Want::Probability => json!({ "type": "number", "minimum": 0, "maximum": 1 }),
        Want::Number => json!({ "type": "number" }),
        Want::Character => json!({ "type": "null" }),
        Want::Anything => json!({}),
    };
    json!({ "anyOf": [literal, reference("source")] })
}

fn object(required: &[&str], properties: Json) -> Json {
    json!({ "type": "object", "required": required, "properties": properties, "additionalProperties": false })
}

fn described(schema: Json, text: &str) -> Json {
    // In this draft, a reference hides the keys beside it.
    let mut schema =
        if schema.get("$ref").is_some() { json!({ "allOf": [schema] }) } else { schema };
    schema["description"] = text.into();
    schema
}

fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn list_of(item: Json) -> Json {
    json!({ "type": "array", "items": item })
}

fn map_of(value: Json) -> Json {
    json!({ "type": "object", "additionalProperties": value })
}

fn pair() -> Json {
    json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 })
}

fn name(text: &str) -> Json {
    json!({ "type": "string", "minLength": 1, "description": text })
}

fn about() -> Json {
    json!({ "type": "string", "description": "A note for people." })
}
