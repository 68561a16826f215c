use serde::{Deserialize, Serialize};
use wits_core::{CharacterId, Ticks};

use super::{Type, Value};

/// A Rust type that memory and arguments can hold. For a struct of your own, see [`record!`](crate::record).
pub trait Typed: Sized {
    /// The type that it has in memory.
    fn ty() -> Type;
    /// Itself as a value.
    fn into_value(self) -> Value;
    /// The value as this type, if it is one and fits.
    fn from_value(value: &Value) -> Option<Self>;
}

/// The path or id of one of the game's assets, such as a sound or a projectile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asset(pub String);

macro_rules! typed {
    ($($rust:ty: $ty:ident, |$this:ident| $into:expr, $pattern:pat => $from:expr;)*) => {$(
        impl Typed for $rust {
            fn ty() -> Type {
                Type::$ty
            }

            #[inline]
            fn into_value(self) -> Value {
                let $this = self;
                Value::$ty($into)
            }

            #[inline]
            fn from_value(value: &Value) -> Option<Self> {
                #[allow(unreachable_patterns, reason = "numbers take any value and ask it")]
                match value {
                    $pattern => $from,
                    _ => None,
                }
            }
        }
    )*};
}

typed! {
    bool: Bool, |this| this, Value::Bool(value) => Some(*value);
    i64: Integer, |this| this, Value::Integer(value) => Some(*value);
    i32: Integer, |this| this.into(), Value::Integer(value) => (*value).try_into().ok();
    u32: Integer, |this| this.into(), Value::Integer(value) => (*value).try_into().ok();
    f64: Number, |this| this, value => value.number();
    f32: Number, |this| this.into(), value => value.number().map(|n| n as f32).filter(|n| n.is_finite());
    Ticks: Number, |this| this.secs(), value => Ticks::from_secs(value.number()?).ok();
    String: Text, |this| this.into(), Value::Text(text) => Some(text.to_string());
    [f32; 3]: Point, |this| this, Value::Point(point) => Some(*point);
    CharacterId: Character, |this| this, Value::Character(id) => Some(*id);
    Asset: Asset, |this| this.0.into(), Value::Asset(path) => Some(Asset(path.to_string()));
}

impl Typed for Value {
    fn ty() -> Type {
        Type::Any
    }

    fn into_value(self) -> Value {
        self
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(value.clone())
    }
}

impl<T: Typed> Typed for Vec<T> {
    fn ty() -> Type {
        Type::list(T::ty())
    }

    fn into_value(self) -> Value {
        Value::List(self.into_iter().map(T::into_value).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::List(items) = value {
            items.iter().map(T::from_value).collect()
        } else {
            None
        }
    }
}

/// Lets memory and arguments hold a struct, as a record.
///
/// ```
/// struct Post { at: [f32; 3], pause: f64 }
/// wits_decide::record!(Post { at: [f32; 3], pause: f64 });
///
/// let mut memory = wits_decide::Memory::new();
/// let post = memory.acquire("post", Post { at: [4.0, 0.0, 6.0], pause: 2.0 })?;
/// assert_eq!(memory.get(post)?.pause, 2.0);
/// # Ok::<(), wits_decide::MemoryError>(())
/// ```
#[macro_export]
macro_rules! record {
    ($name:ident { $($field:ident: $ty:ty),+ $(,)? }) => {
        impl $crate::Typed for $name {
            fn ty() -> $crate::Type {
                $crate::Type::record([$((stringify!($field), <$ty as $crate::Typed>::ty())),+])
            }

            fn into_value(self) -> $crate::Value {
                $crate::Value::record([
                    $((stringify!($field), $crate::Typed::into_value(self.$field))),+
                ])
            }

            fn from_value(value: &$crate::Value) -> Option<Self> {
                Some(Self { $($field: $crate::Typed::from_value(value.field(stringify!($field))?)?),+ })
            }
        }
    };
}
