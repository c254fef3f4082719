use crate::sandbox::Sandbox;

const REFERENCE: &str = include_str!("../../../docs/cli.md");

#[test]
fn the_reference_lists_every_command() {
    let sandbox = Sandbox::empty();
    let (mut pending, mut commands) = (vec![String::new()], Vec::new());
    while let Some(command) = pending.pop() {
        let help = sandbox.run(&format!("{command} --help")).succeeds().stdout;
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        let below: Vec<_> = names.filter(|name| *name != "help").map(|name| format!("{command} {name}")).collect();
        if below.is_empty() { commands.push(command) } else { pending.extend(below) }
    }
    assert!(commands.contains(&" card import".to_owned()), "{commands:?}");
    commands.retain(|command| ["`", " "].iter().all(|end| !REFERENCE.contains(&format!("`{}{end}", command.trim()))));
    assert_eq!(commands, [""; 0]);
}
