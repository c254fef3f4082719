//! Turns a page's code blocks into game folders.
//!
//! A TOML block with `[set]` starts a game, and the blocks after it add to that game. A block whose
//! first line is a comment with a file name is saved under that name.

use crate::sandbox::{REPOSITORY, Sandbox};

#[derive(Clone)]
pub struct Block {
    language: String,
    pub text: String,
    /// The number in a `<!-- classic N -->` line between it and the block before.
    pub classic: Option<usize>,
}

impl Block {
    fn file_name(&self) -> Option<&str> {
        let first = self.text.lines().next()?;
        let name = first.strip_prefix("# ").or_else(|| first.strip_prefix("// "))?;
        name.ends_with(&format!(".{}", self.language)).then_some(name)
    }

    pub fn test_count(&self) -> usize {
        self.text.lines().filter(|line| line.starts_with("[test.")).count()
    }

    /// The lines before its first test.
    pub fn definitions(&self) -> &str {
        self.text.split("[test.").next().unwrap().trim_end()
    }

    /// The arguments of each `$ duelsmith` line, with the output shown below it.
    pub fn commands(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text.split("$ duelsmith ").skip(1).filter_map(|command| command.split_once('\n'))
    }
}

pub fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{REPOSITORY}/docs/{name}")).unwrap().replace("\r\n", "\n")
}

/// The blocks of each game on the page. Those before the first `[set]` belong to the first game.
pub fn games(name: &str) -> Vec<Vec<Block>> {
    let markdown = page(name);
    let starts_a_game = |block: &Block| block.text.starts_with("[set]");
    let mut games = vec![Vec::new()];
    let mut parts = markdown.split("\n```");
    while let (Some(prose), Some(fenced)) = (parts.next(), parts.next()) {
        let (language, text) = fenced.split_once('\n').unwrap();
        let mark = prose.lines().find_map(|line| line.strip_prefix("<!-- classic ")?.strip_suffix(" -->"));
        let classic = mark.map(|number| number.parse().unwrap());
        let block = Block { language: language.to_owned(), text: format!("{text}\n"), classic };
        if starts_a_game(&block) && games.last().unwrap().iter().any(starts_a_game) {
            games.push(Vec::new());
        }
        games.last_mut().unwrap().push(block);
    }
    games
}

pub fn game_folder(blocks: &[Block]) -> Sandbox {
    let sandbox = Sandbox::empty();
    for (index, block) in blocks.iter().enumerate() {
        match (block.file_name(), block.language.as_str()) {
            (Some(name), _) => sandbox.write(name, &block.text),
            (None, "toml") => sandbox.write(&format!("cards/duel/{index}.toml"), &block.text),
            (None, "rhai") => panic!("a script needs a file name, or it would never run:\n{}", block.text),
            (None, _) => {}
        }
    }
    sandbox
}
