//! A command's words: a shell's quoting rules, except that a Windows path keeps its backslashes.

/// `None` if a quote is not closed.
pub fn split(command: &str) -> Option<Vec<String>> {
    let (mut escaped, mut rest) = (String::new(), command);
    while !rest.is_empty() {
        let path = leading_path(rest);
        let part = path.unwrap_or_else(|| leading_piece(rest));
        escaped += &part.replace('\\', if path.is_some() { r"\\" } else { r"\" });
        rest = &rest[part.len()..];
    }
    shlex::split(&escaped)
}

/// The Windows path with which `text` starts, with its quotes if it has any.
fn leading_path(text: &str) -> Option<&str> {
    let Some(quoted) = text.strip_prefix('"') else {
        let bare = text.split([' ', '\t', '\n', '"', '\'']).next()?;
        return has_separator(bare).then_some(bare);
    };
    // In quotes a shell keeps most backslashes itself, but not those of `"\\host\share"` or `"C:\bots\"`.
    let (inside, after) = quoted.split_once('"')?;
    let is_rooted = matches!(inside.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b':', b'\\', ..] | [b'\\', b'\\', ..]);
    let ends_the_word = after.chars().next().is_none_or(char::is_whitespace);
    (is_rooted && ends_the_word && has_separator(inside)).then(|| &text[..inside.len() + 2])
}

/// Whether a backslash stands before a character that no shell needs to have escaped.
fn has_separator(text: &str) -> bool {
    let mut chars = text.chars();
    while chars.any(|c| c == '\\') {
        if chars.next().is_some_and(|c| c.is_alphanumeric() || c == '.' || c == '_') {
            return true;
        }
    }
    false
}

/// What a shell takes as one at the start of `text`: all of a quotation, an escape, or a character.
fn leading_piece(text: &str) -> &str {
    let mut chars = text.chars();
    match chars.next() {
        Some('\\') => drop(chars.next()),
        Some(quote @ ('\'' | '"')) => {
            while let Some(c) = chars.next().filter(|&c| c != quote) {
                if c == '\\' && quote == '"' {
                    chars.next();
                }
            }
        }
        _ => {}
    }
    &text[..text.len() - chars.as_str().len()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        for (command, words) in [
            (r"C:\Python313\python.exe bots\new.py", &[r"C:\Python313\python.exe", r"bots\new.py"][..]),
            (r".\.venv\Scripts\python ..\_old\(2)\бот.py", &[r".\.venv\Scripts\python", r"..\_old\(2)\бот.py"]),
            (r"\\host\share\bot.exe --in=C:\runs\ -v", &[r"\\host\share\bot.exe", r"--in=C:\runs\", "-v"]),
            (r#""C:\My Bots\bot.exe" "C:\My Runs\" -v"#, &[r"C:\My Bots\bot.exe", r"C:\My Runs\", "-v"]),
            (r#""\\host\my share\bot.exe" 'D:\a b\'"#, &[r"\\host\my share\bot.exe", r"D:\a b\"]),
        ] {
            assert_eq!(split(command).unwrap(), words, "{command}");
        }
    }

    #[test]
    fn a_shells_quoting_means_what_it_does_there() {
        for command in [
            r"python3 my\ bot.py it\'s \$HOME a\&b",
            r"C:\\bots\\bot.exe \\\\host\\share",
            r#""C:\\My Bots\\bot.exe" 'it'\''s'"#,
            r#"sh -c "printf 'a\n' >&2; echo \"\$x\" | tee""#,
            r#"cmd /c "C:\bots\bot.exe \"a b\" -v""#,
            r"sh -c 'tr -d \n | sed s/\\./x/'",
            "sh 'open",
        ] {
            assert_eq!(split(command), shlex::split(command), "{command}");
        }
    }

    #[test]
    fn words_that_were_quoted_for_a_shell_come_back() {
        let (mut rng, marks) = (Rng::new(1), ["a", "C:", "\\", "\\", " ", "\"", "'", "$", ".", "é"]);
        for _ in 0..20_000 {
            let words = [(); 2].map(|()| String::from_iter((0..rng.below(7)).map(|_| marks[rng.below(marks.len())])));
            let command = shlex::try_join(words.iter().map(String::as_str)).unwrap();
            assert_eq!(split(&command).unwrap(), words, "{command}");
        }
    }
}
