//! A suite's figures, as a table or as JSON.

use serde_json::{Map, Value};

/// Named figures, in the order that they were added.
#[derive(Default)]
pub struct Report(Map<String, Value>);

impl Report {
    /// Adds a number or a text.
    pub fn with(mut self, key: &str, figure: impl Into<Value>) -> Self {
        self.0.insert(key.to_owned(), figure.into());
        self
    }

    /// Adds a table of details, whose rows all have the same keys.
    pub fn with_rows(self, key: &str, rows: Vec<Report>) -> Self {
        self.with(key, Value::from_iter(rows.into_iter().map(|row| row.0)))
    }

    /// Adds another report's figures. A count that both have, such as `wrong`, is summed.
    pub fn merged(mut self, other: Report) -> Self {
        for (key, mut figure) in other.0 {
            if let Some(earlier) = self.0.get(&key) {
                let counts = earlier.as_u64().zip(figure.as_u64());
                figure = counts.map(|(a, b)| a + b).expect("only counts share a key").into();
            }
            self.0.insert(key, figure);
        }
        self
    }

    pub fn json(self) -> String {
        Value::Object(self.0).to_string()
    }

    /// The tables of details, and then the figures.
    pub fn table(self) -> String {
        let (mut tables, mut figures) = (Vec::new(), Vec::new());
        for (key, figure) in &self.0 {
            let Some(rows) = figure.as_array() else {
                figures.push(vec![key.clone(), show(figure)]);
                continue;
            };
            let rows = || rows.iter().filter_map(Value::as_object);
            let head = rows().take(1).map(|row| row.keys().cloned().collect());
            let body = rows().map(|row| row.values().map(show).collect());
            tables.push(aligned(&head.chain(body).collect::<Vec<_>>()));
        }
        tables.push(aligned(&figures));
        tables.join("\n\n")
    }
}

fn show(figure: &Value) -> String {
    match (figure, figure.as_f64()) {
        (Value::String(text), _) => text.clone(),
        (_, Some(number)) if figure.is_f64() => {
            let decimals = [100.0, 10.0, 1.0, 0.1].iter().filter(|&&at| number.abs() < at).count();
            format!("{number:.decimals$}")
        }
        _ => figure.to_string(),
    }
}

/// The first column is flush left, and the others flush right.
fn aligned(rows: &[Vec<String>]) -> String {
    let pad = |(column, text): (usize, &String)| {
        let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        if column == 0 { format!("{text:width$}") } else { format!("  {text:>width$}") }
    };
    let lines: Vec<String> =
        rows.iter().map(|row| row.iter().enumerate().map(pad).collect()).collect();
    lines.join("\n")
}
