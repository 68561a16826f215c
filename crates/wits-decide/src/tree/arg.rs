use std::fmt;

use crate::memory::Slot;
use crate::task::Code;
use crate::{Context, Host, Key, Typed, Value};

/// A node's argument, read when the node starts: a literal, a [`Key`], or one of [`var`],
/// [`field`] and [`computed`].
pub struct Arg<H: Host> {
    pub(crate) origin: Origin<H>,
    /// Its JSON pointer; empty when it was made in code.
    pub(crate) place: String,
}

pub(crate) enum Origin<H: Host> {
    Literal(Value),
    Variable(String),
    Key(Slot),
    Field(String),
    Code(Code<H>),
}

/// The variable of this name or, inside a subtree, its parameter.
pub fn var<H: Host>(name: &str) -> Arg<H> {
    Origin::Variable(name.into()).into()
}

/// A value that the game exposes with [`Catalogue::field`](crate::Catalogue::field).
pub fn field<H: Host>(name: &str) -> Arg<H> {
    Origin::Field(name.into()).into()
}

/// A value that a closure works out. In a guard, it is called in every step.
pub fn computed<H: Host, T: Typed>(
    read: impl Fn(&Context<H>) -> T + Send + Sync + 'static,
) -> Arg<H> {
    Origin::Code(Code::reader(read)).into()
}

impl<H: Host> From<Origin<H>> for Arg<H> {
    fn from(origin: Origin<H>) -> Self {
        Self { origin, place: String::new() }
    }
}

impl<H: Host, T: Typed> From<T> for Arg<H> {
    fn from(literal: T) -> Self {
        Origin::Literal(literal.into_value()).into()
    }
}

impl<H: Host> From<&str> for Arg<H> {
    fn from(text: &str) -> Self {
        Origin::Literal(text.into()).into()
    }
}

impl<H: Host, T> From<Key<T>> for Arg<H> {
    fn from(key: Key<T>) -> Self {
        Origin::Key(key.0).into()
    }
}

impl<H: Host> Arg<H> {
    /// The same argument for another host.
    pub(crate) fn map<Outer: Host>(&self, code: &dyn Fn(&Code<H>) -> Code<Outer>) -> Arg<Outer> {
        let origin = match &self.origin {
            Origin::Literal(value) => Origin::Literal(value.clone()),
            Origin::Variable(name) => Origin::Variable(name.clone()),
            Origin::Key(slot) => Origin::Key(*slot),
            Origin::Field(name) => Origin::Field(name.clone()),
            Origin::Code(inner) => Origin::Code(code(inner)),
        };
        Arg { origin, place: self.place.clone() }
    }
}

impl<H: Host> Clone for Arg<H> {
    fn clone(&self) -> Self {
        self.map(&Code::clone)
    }
}

/// How a condition compares two values. Only numbers and texts have an order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Compare {
    #[default]
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Compare {
    pub(crate) const SIGNS: [(&str, Self); 6] = [
        ("==", Self::Equal),
        ("!=", Self::NotEqual),
        ("<", Self::Less),
        ("<=", Self::AtMost),
        (">", Self::Greater),
        (">=", Self::AtLeast),
    ];

    #[inline]
    pub(crate) fn holds(self, left: &Value, right: &Value) -> bool {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let order = left.compare(right);
        match self {
            Self::Equal => order == Some(Equal),
            Self::NotEqual => order != Some(Equal),
            Self::Less => order == Some(Less),
            Self::AtMost => matches!(order, Some(Less | Equal)),
            Self::Greater => order == Some(Greater),
            Self::AtLeast => matches!(order, Some(Greater | Equal)),
        }
    }
}

impl fmt::Display for Compare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::SIGNS[*self as usize].0)
    }
}
