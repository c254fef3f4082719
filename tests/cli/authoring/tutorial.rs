//! Follows `docs/tutorial.md`: saves each block marked `file=`, and runs each command of a `console` block.

use crate::sandbox::{Run, Sandbox};

const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");

#[test]
fn the_tutorial_does_what_it_says() {
    let sandbox = Sandbox::empty();
    let (mut here, mut commands) = (String::new(), 0);
    for block in TUTORIAL.replace("\r\n", "\n").split("```").skip(1).step_by(2) {
        let (label, body) = block.split_once('\n').unwrap();
        if let Some((_, file)) = label.split_once(" file=") {
            sandbox.write(&format!("{here}{file}"), body);
            continue;
        }
        for step in format!("\n{body}").split("\n$ ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
            match line.strip_prefix("cd ") {
                Some(folder) => here += &format!("{folder}/"),
                None => run(&sandbox, &here, line, shown),
            }
            commands += 1;
        }
    }
    assert_eq!(commands, TUTORIAL.matches("\n$ ").count());
}

/// The command must fail if an error is shown, and else succeed. Output that is shown must be what it prints.
fn run(sandbox: &Sandbox, here: &str, line: &str, shown: &str) {
    let (line, appended_to) = line.split_once(" >> ").map_or((line, None), |(line, file)| (line, Some(file)));
    let mut command = sandbox.command(line.strip_prefix("duelsmith ").unwrap());
    command.current_dir(sandbox.path(here));
    let run = Run::of(command, "").exits(shown.starts_with("error").into());
    if let Some(file) = appended_to.map(|file| format!("{here}{file}")) {
        sandbox.write(&file, sandbox.read(&file) + run.stdout.as_str());
    }
    assert!(shown.is_empty() || matches(shown, &run.stdout), "`{line}` printed:\n{}", run.stdout);
}

/// `…` stands for anything, and spacing does not count.
fn matches(shown: &str, printed: &str) -> bool {
    let [shown, printed] = [shown, printed].map(|text| format!("^{}$", text.split_whitespace().collect::<String>()));
    let mut pieces = shown.split('…');
    pieces.try_fold(printed.as_str(), |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
}
