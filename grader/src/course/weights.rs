//! `tests` under `[marks]`: what the course file says that each test is worth.

use std::collections::BTreeMap;
use std::fmt;

use rust_decimal::Decimal;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::scheme::Scheme;
use crate::common::{number, text};

#[derive(Clone)]
pub(super) enum Weights {
    ByPosition(Vec<number::Marks>),
    /// A test that is not named keeps the assignment's marks.
    ByTitle(BTreeMap<String, number::Marks>),
}

impl Weights {
    /// The marks of each of the assignment's tests.
    pub fn of(&self, scheme: &Scheme) -> Result<Vec<Decimal>, String> {
        match self {
            Self::ByPosition(all) if all.len() == scheme.tests.len() => {
                Ok(all.iter().map(|marks| marks.0).collect())
            }
            Self::ByPosition(all) => Err(format!(
                "the assignment has {}, not {}. Delete this line to use its own marks",
                text::count(scheme.tests.len(), "test"),
                all.len()
            )),
            Self::ByTitle(named) => {
                if let Some(title) = named.keys().find(|title| !scheme.titles.contains(title)) {
                    let known = text::shorten(&scheme.titles.join(", "), 600);
                    return Err(format!("no test has the title \"{title}\". They are: {known}"));
                }
                let marks =
                    |(title, own): (_, &Decimal)| named.get(title).map_or(*own, |set| set.0);
                Ok(scheme.titles.iter().zip(&scheme.tests).map(marks).collect())
            }
        }
    }
}

/// An untagged enum would hide why a number was refused.
impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Weights;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a list of marks, or a table of them by the tests' titles")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Weights, A::Error> {
                Deserialize::deserialize(SeqAccessDeserializer::new(list)).map(Weights::ByPosition)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Weights, A::Error> {
                Deserialize::deserialize(MapAccessDeserializer::new(table)).map(Weights::ByTitle)
            }
        }
        input.deserialize_any(Either)
    }
}
