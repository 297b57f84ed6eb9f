//! A value known only by how it was made.

use std::rc::Rc;

use crate::rust::similarity::hash;

/// How many operations back a value's history is followed.
pub const DEPTHS: usize = 4;

/// The result of an operation on other values. It is cheap to clone.
#[derive(Clone)]
pub struct Value(Rc<Operation>);

struct Operation {
    name: String,
    operands: Vec<Value>,
    /// Of the operation alone, then with its operands' operations, and so on.
    hashes: [u64; DEPTHS],
}

impl Value {
    pub fn of(operation: &str, operands: Vec<Self>) -> Self {
        let below = |depth: usize| {
            operands
                .iter()
                .filter(|_| depth > 0)
                .map(|operand| operand.hash(depth - 1))
                .collect::<Vec<_>>()
        };
        let hashes = std::array::from_fn(|depth| hash((operation, below(depth))));
        Self(Rc::new(Operation { name: operation.to_string(), operands, hashes }))
    }

    /// A value that was made from no other.
    pub fn atom(name: &str) -> Self {
        Self::of(name, Vec::new())
    }

    /// An empty list, a flag, or no value at all.
    pub fn nothing() -> Self {
        Self::atom("")
    }

    /// What starts at 0 may count up, so the two are one.
    pub fn counter() -> Self {
        Self::atom("0")
    }

    pub fn literal(literal: &syn::Lit) -> Self {
        match literal {
            syn::Lit::Int(number) => Self::atom(number.base10_digits()),
            syn::Lit::Char(letter) => Self::atom(&u32::from(letter.value()).to_string()),
            syn::Lit::Byte(byte) => Self::atom(&byte.value().to_string()),
            syn::Lit::Str(text) => Self::atom(&text.value()),
            _ => Self::nothing(),
        }
    }

    /// Of how it was made, `depth` operations back.
    pub fn hash(&self, depth: usize) -> u64 {
        self.0.hashes[depth]
    }

    pub fn is_nothing(&self) -> bool {
        self.0.name.is_empty()
    }

    pub fn is_a_counter(&self) -> bool {
        self.0.name == "0"
    }

    pub fn is_a_number(&self) -> bool {
        self.0.name.parse::<u64>().is_ok()
    }

    /// This value, or `other` if this is nothing.
    pub fn or(self, other: Option<Self>) -> Self {
        other.filter(|_| self.is_nothing()).unwrap_or(self)
    }

    /// A list of values like this one.
    pub fn listed(&self) -> Self {
        Self::of("list", vec![self.clone()])
    }

    /// Any one of this value's items.
    pub fn each(&self) -> Self {
        match (self.0.name.as_str(), &self.0.operands[..]) {
            ("list", [item]) => item.clone(),
            ("..", [start, ..]) if start.is_a_number() => Self::counter(),
            _ => Self::of("each", vec![self.clone()]),
        }
    }

    /// One member of a tuple.
    pub fn part(&self, index: usize) -> Self {
        let own = self.0.operands.get(index).filter(|_| self.0.name == "(,)");
        own.cloned().unwrap_or_else(|| Self::of(&format!(".{index}"), vec![self.clone()]))
    }
}
