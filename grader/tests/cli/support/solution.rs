/// The model solution, to be edited into other submissions.
#[derive(Clone)]
pub struct Solution {
    pub tile: String,
    pub scrabble: String,
}

impl Solution {
    pub fn model() -> Self {
        Self {
            tile: include_str!("../../../../src/tile.rs").to_string(),
            scrabble: include_str!("../../../../src/scrabble.rs").to_string(),
        }
    }

    /// Replaces the first `old` in whichever file has it.
    pub fn edit(mut self, old: &str, new: &str) -> Self {
        let text = if self.scrabble.contains(old) { &mut self.scrabble } else { &mut self.tile };
        assert!(text.contains(old), "the solution has no {old:?}");
        *text = text.replacen(old, new, 1);
        self
    }

    /// Puts `code` at the start of a function, which is named as in `Tile::new` or `words`.
    pub fn before(mut self, function: &str, code: &str) -> Self {
        let (text, start, _) = self.find(function);
        text.insert_str(start, &format!("\n        {code}"));
        self
    }

    pub fn body(mut self, function: &str, code: &str) -> Self {
        let (text, start, end) = self.find(function);
        text.replace_range(start..end, &format!("\n        {code}"));
        self
    }

    pub fn plus(mut self, items: &str) -> Self {
        self.scrabble += &format!("\n{items}\n");
        self
    }

    fn find(&mut self, function: &str) -> (&mut String, usize, usize) {
        let (text, name) = match function.strip_prefix("Tile::") {
            Some(name) => (&mut self.tile, name),
            None => (&mut self.scrabble, function),
        };
        let signature = text.find(&format!("fn {name}(")).expect("the function");
        let start = signature + text[signature..].find("{\n").unwrap() + 1;
        let end = start + text[start..].find("\n    }\n").unwrap();
        (text, start, end)
    }

    pub fn files(&self, prefix: &str) -> Vec<(String, String)> {
        vec![
            (format!("{prefix}tile.rs"), self.tile.clone()),
            (format!("{prefix}scrabble.rs"), self.scrabble.clone()),
        ]
    }

    /// It compares racks in order, and so fails test 3 alone: 18.25 marks.
    pub fn flawed() -> Self {
        Self::model()
            .edit("self.sorted_letters() == other.sorted_letters()", "self.tiles == other.tiles")
    }
}
