//! Numbers that check their own range as they are read, so that an error has its line.

use rust_decimal::Decimal;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// An exact number from 0 to `most`.
fn exact(number: f64, most: u32) -> Result<Decimal, String> {
    // The shortest text that reads back as the same float is the text that was typed.
    let typed = Decimal::from_str_exact(&number.to_string()).ok();
    if !(0.0..=f64::from(most)).contains(&number) {
        return Err(format!("{number} should be from 0 to {most}"));
    }
    let problem = || format!("{number} has more than 6 decimal places");
    typed.filter(|typed| typed.scale() <= 6).ok_or_else(problem)
}

pub fn marks<'de, D: Deserializer<'de>>(input: D) -> Result<Decimal, D::Error> {
    exact(f64::deserialize(input)?, 10_000).map_err(D::Error::custom)
}

pub fn percent<'de, D: Deserializer<'de>>(input: D) -> Result<Decimal, D::Error> {
    exact(f64::deserialize(input)?, 100).map_err(D::Error::custom)
}

/// Marks as a type of their own, for a list of them.
#[derive(Clone, Deserialize)]
pub struct Marks(#[serde(deserialize_with = "marks")] pub Decimal);

pub fn whole<'de, D: Deserializer<'de>, const LEAST: u32, const MOST: u32>(
    input: D,
) -> Result<u32, D::Error> {
    let number = i64::deserialize(input)?;
    u32::try_from(number)
        .ok()
        .filter(|number| (LEAST..=MOST).contains(number))
        .ok_or_else(|| D::Error::custom(format!("{number} should be from {LEAST} to {MOST}")))
}

/// Any sensible limit.
pub fn positive<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    whole::<D, 1, 1_000_000>(input)
}

pub fn optional_marks<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Decimal>, D::Error> {
    marks(input).map(Some)
}

pub fn optional_percent<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Decimal>, D::Error> {
    percent(input).map(Some)
}
