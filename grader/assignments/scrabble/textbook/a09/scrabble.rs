impl Tile {
    pub fn new() -> Self {
        let random_letter = Self::generate_letter();
        Tile { letter: random_letter }
    }

    pub fn with_letter(letter: char) -> Self {
        Tile { letter: letter }
    }

    pub fn letter(&self) -> char {
        return self.letter;
    }
}

impl Scrabble {
    pub fn new() -> Self {
        Scrabble { tiles: [Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new(), Tile::new()] }
    }

    pub fn with_tiles(tiles: &[Tile]) -> Result<Self, TileCountError> {
        if tiles.len() == 7 {
            let rack = [tiles[0], tiles[1], tiles[2], tiles[3], tiles[4], tiles[5], tiles[6]];
            return Ok(Scrabble { tiles: rack });
        }
        else {
            return Err(TileCountError { found: tiles.len() });
        }
    }

    pub fn letters(&self) -> String {
        let mut output = String::from("");
        for i in 0..7 {
            output += &self.tiles[i].letter().to_string();
        }
        return output;
    }

    pub fn words(&self) -> Vec<String> {
        let mut word_list = Vec::new();
        for word in dictionary::words() {
            //make a copy of the letters
            let mut temp = self.letters();
            let mut count = 0;
            for letter in word.chars() {
                if temp.contains(letter) {
                    temp = temp.replacen(letter, "", 1);
                    count += 1;
                }
            }
            //if all the letters were found add the word
            if count == word.len() {
                word_list.push(word.to_string());
            }
        }
        return word_list;
    }

    pub fn scores(&self) -> Vec<u32> {
        let word_list = self.words();
        let mut score_list = Vec::new();
        for word in word_list {
            let mut score = 0;
            for letter in word.chars() {
                score = score + Self::letter_value(letter);
            }
            score_list.push(score);
        }
        score_list.sort();
        return score_list;
    }
}

impl PartialEq for Scrabble {
    fn eq(&self, other: &Self) -> bool {
        let mut rack1: Vec<char> = self.letters().chars().collect();
        let mut rack2: Vec<char> = other.letters().chars().collect();
        rack1.sort();
        rack2.sort();
        if rack1 == rack2 {
            return true;
        }
        else {
            return false;
        }
    }
}
