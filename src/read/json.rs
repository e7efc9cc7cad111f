//! A JSON tree that keeps repeated keys, so that they can be refused, and takes 24 bytes a value.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::source::{Source, quoted};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{Setting, message};

pub(crate) enum Json {
    Null,
    /// `true` and `false` count as 1 and 0.
    Number(i64),
    /// A number that is not whole, or too large.
    Fraction,
    Text(Box<str>),
    List(Box<[Json]>),
    Object(Box<[(Box<str>, Json)]>),
}

impl Json {
    pub(crate) fn parse(source: Source) -> Result<Self> {
        if source.text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b':')).count()
            > limits::MAX_TEXT_ITEMS
        {
            return Err(Error::limit(format!(
                "the JSON has over {} values, the limit",
                limits::MAX_TEXT_ITEMS
            )));
        }
        serde_json::from_str(source.text).map_err(|error| {
            let text = error.to_string();
            let fault = text.rsplit_once(" at line ").map_or(text.as_str(), |parts| parts.0);
            let line = source.text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(source.text);
            let mut starts = line.char_indices().map(|(at, _)| at);
            let at = starts.rfind(|&at| at < error.column()).unwrap_or(0);
            let remedy = if fault == "trailing characters" {
                message!("use ", Setting::ReadBatch, " for several puzzles")
            } else {
                message!("correct it")
            };
            source.place(&line[at..], Error::input(message!("the JSON is broken ({fault}); ", remedy)))
        })
    }

    /// An object's value for a key.
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let Self::Object(pairs) = self else { return None };
        pairs.iter().find(|pair| &*pair.0 == key).map(|pair| &pair.1)
    }

    /// Refuses keys that are repeated or not among `known`.
    pub(crate) fn check_keys(&self, what: &str, known: &[&str]) -> Result<()> {
        let Self::Object(pairs) = self else { return Err(wrong(what, "an object")) };
        for (at, (key, _)) in pairs.iter().enumerate() {
            if !known.contains(&&**key) {
                let known = known.join(", ");
                return Err(Error::input(format!("{} is no key of {what}; use {known}", quoted(key))));
            }
            if pairs[..at].iter().any(|pair| pair.0 == *key) {
                return Err(Error::input(format!("{what} has the key {key:?} twice; keep one")));
            }
        }
        Ok(())
    }

    pub(crate) fn number<T: TryFrom<i64>>(&self) -> Option<T> {
        if let Self::Number(number) = self { T::try_from(*number).ok() } else { None }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(crate) fn list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }
}

pub(crate) fn wrong(what: &str, wanted: &str) -> Error {
    Error::input(format!("in the JSON, {what} must be {wanted}"))
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Tree)
    }
}

struct Tree;

impl<'de> Visitor<'de> for Tree {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Number(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(value.try_into().map_or(Json::Fraction, Json::Number))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(if value as i32 as f64 == value { Json::Number(value as i64) } else { Json::Fraction })
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose()).collect::<Result<_, _>>().map(Json::Object)
    }
}
