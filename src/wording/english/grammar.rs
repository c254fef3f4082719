//! Agreement, plurals and lists.

/// What a verb has to agree with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Person {
    You,
    One,
    Many,
}

/// A noun phrase.
pub struct Phrase {
    pub text: String,
    pub person: Person,
}

impl Phrase {
    pub fn one(text: impl Into<String>) -> Phrase {
        let text = text.into();
        Phrase { person: if text == "you" { Person::You } else { Person::One }, text }
    }

    /// "its attack", "the foe's attack", "the attack of each enemy monster".
    pub fn owning(&self, noun: &str) -> String {
        match self.text.as_str() {
            "you" => format!("your {noun}"),
            "it" => format!("its {noun}"),
            text if self.person == Person::One && text.split(' ').count() <= 3 => format!("{text}'s {noun}"),
            text => format!("the {noun} of {text}"),
        }
    }
}

/// The form of a verb, or of `its`, that goes with the subject.
pub fn agreeing(word: &str, person: Person) -> String {
    let form = match (word, person) {
        ("its", Person::You) => "your",
        ("its", Person::Many) => "their",
        ("be", Person::One) => "is",
        ("be", _) => "are",
        ("have", Person::One) => "has",
        ("do" | "go", Person::One) => return format!("{word}es"),
        (verb, Person::One) if verb != "its" => return with_s(verb),
        _ => word,
    };
    form.to_owned()
}

/// A predicate such as "[have] guard", for that subject.
pub fn conjugated(predicate: &str, person: Person) -> String {
    // Other brackets are part of a name.
    let agree = |text: String, verb: &&str| text.replace(&format!("[{verb}]"), &agreeing(verb, person));
    ["be", "have", "become", "gain"].iter().fold(predicate.to_owned(), agree)
}

/// A name in another script stays as it is.
pub fn plural(noun: &str) -> String {
    const UNCHANGED: [&str; 8] = ["dead", "folk", "kin", "fish", "sheep", "deer", "spawn", "people"];
    const CHANGED: [(&str, &str); 9] = [
        ("lf", "lves"),
        ("arf", "arves"),
        ("ief", "ieves"),
        ("uman", "umans"),
        ("haman", "hamans"),
        ("man", "men"),
        ("ouse", "ice"),
        ("ero", "eroes"),
        ("hild", "hildren"),
    ];
    if let Some((head, rest)) = noun.split_once(" of ") {
        return format!("{} of {rest}", plural(head));
    }
    let is_plural = noun.ends_with('s') && !noun.ends_with("ss") && !noun.ends_with("us");
    let is_unchanged = UNCHANGED.iter().any(|end| noun.to_lowercase().ends_with(end));
    if is_plural || is_unchanged || !noun.ends_with(|last: char| last.is_ascii_alphabetic()) {
        return noun.to_owned();
    }
    let changed = CHANGED.iter().find_map(|(one, many)| Some(format!("{}{many}", noun.strip_suffix(one)?)));
    changed.unwrap_or_else(|| with_s(noun))
}

fn with_s(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(VOWELS) => format!("{stem}ies"),
        _ if ["s", "x", "z", "ch", "sh"].iter().any(|end| word.ends_with(end)) => format!("{word}es"),
        _ => format!("{word}s"),
    }
}

const VOWELS: [char; 10] = ['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U'];

pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(VOWELS) { "an" } else { "a" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a", "a or b", "a, b or c".
pub fn series(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// The parts that are not empty, with spaces between them.
pub fn spaced<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}
