//! Enough JSON for the judge's messages, since builds have no network to fetch a crate.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::Peekable;
use std::str::Chars;

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

impl Json {
    /// Reads valid JSON, such as a line from the judge.
    pub fn parse(text: &str) -> Json {
        read_value(&mut text.chars().peekable())
    }

    /// 0 if it is not a number.
    pub fn number(&self) -> f64 {
        match self {
            Json::Number(number) => *number,
            _ => 0.0,
        }
    }

    /// Empty if it is not a text.
    pub fn text(&self) -> &str {
        match self {
            Json::Text(text) => text,
            _ => "",
        }
    }

    /// Empty if it is not a list.
    pub fn list(&self) -> &[Json] {
        match self {
            Json::List(items) => items,
            _ => &[],
        }
    }
}

impl std::ops::Index<&str> for Json {
    type Output = Json;

    /// Null if there is no such field.
    fn index(&self, key: &str) -> &Json {
        match self {
            Json::Object(fields) => fields.get(key).unwrap_or(&Json::Null),
            _ => &Json::Null,
        }
    }
}

impl fmt::Display for Json {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Json::Null => write!(out, "null"),
            Json::Bool(value) => write!(out, "{value}"),
            Json::Number(value) => write!(out, "{value}"),
            Json::Text(text) => write!(out, "{}", quoted(text)),
            Json::List(items) => {
                let items: Vec<_> = items.iter().map(Json::to_string).collect();
                write!(out, "[{}]", items.join(","))
            }
            Json::Object(fields) => {
                let write_field = |(key, value): (&String, _)| format!("{}:{value}", quoted(key));
                let fields: Vec<_> = fields.iter().map(write_field).collect();
                write!(out, "{{{}}}", fields.join(","))
            }
        }
    }
}

fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' | '\0'..='\x1f' => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Passes over blanks and separators, and tells whether a list or an object goes on.
fn has_more(rest: &mut Peekable<Chars>) -> bool {
    while rest.next_if(|c| " \t\r\n,:".contains(*c)).is_some() {}
    rest.next_if(|c| "]}".contains(*c)).is_none() && rest.peek().is_some()
}

fn read_value(rest: &mut Peekable<Chars>) -> Json {
    has_more(rest);
    match rest.next() {
        Some('"') => Json::Text(read_text(rest)),
        Some('[') => {
            let mut items = Vec::new();
            while has_more(rest) {
                items.push(read_value(rest));
            }
            Json::List(items)
        }
        Some('{') => {
            let mut fields = BTreeMap::new();
            while has_more(rest) {
                fields.insert(read_value(rest).text().to_string(), read_value(rest));
            }
            Json::Object(fields)
        }
        first => {
            let others = std::iter::from_fn(|| rest.next_if(|c| !" \t\r\n,]}".contains(*c)));
            let word: String = first.into_iter().chain(others).collect();
            let number = word.parse().map_or(Json::Null, Json::Number);
            word.parse().map_or(number, Json::Bool)
        }
    }
}

fn read_text(rest: &mut Peekable<Chars>) -> String {
    let mut text = String::new();
    while let Some(c) = rest.next().filter(|c| *c != '"') {
        let escaped = if c == '\\' { rest.next() } else { None };
        text.push(match escaped {
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('b') => '\x08',
            Some('f') => '\x0c',
            Some('u') => {
                let code = u32::from_str_radix(&rest.take(4).collect::<String>(), 16);
                code.ok().and_then(char::from_u32).unwrap_or('\u{fffd}')
            }
            other => other.unwrap_or(c),
        });
    }
    text
}
