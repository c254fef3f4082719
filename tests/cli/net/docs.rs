use super::server::Server;
use crate::sandbox::{Run, Sandbox};

const PAGE: &str = include_str!("../../../docs/server.md");

#[cfg(unix)]
#[test]
fn the_curl_walk_through_runs() {
    let section = PAGE.split("\n## ").find(|section| section.starts_with("With curl")).unwrap();
    let script: String = section.split("```").filter_map(|block| block.strip_prefix("sh\n")).collect();
    let flags = section.lines().find_map(|line| line.strip_prefix("$ duelsmith serve")).unwrap();
    let sandbox = Sandbox::empty();
    let server = Server::start(&sandbox, flags);
    assert_eq!(script.matches("http://").count(), 1);
    sandbox.write("walk.sh", script.replace("http://127.0.0.1:25575", &server.url));
    let mut shell = sandbox.program("sh");
    shell.args(["-eu", "walk.sh"]).env("no_proxy", "127.0.0.1");
    let run = Run::of(shell, "").succeeds().prints(r#""buyer":"bob""#).prints(r#""rank":1"#);
    assert!(!run.stdout.contains("\"error\"") && run.stderr.is_empty(), "{run:?}");
    assert!(sandbox.json(&format!("history {flags}"))["battles"][0]["rounds"].as_u64().unwrap() > 2);
}

#[test]
fn the_page_names_every_route_and_flag() {
    let sandbox = Sandbox::empty();
    let document = Server::start(&sandbox, "").stranger().get("/openapi.json").ok();
    for path in document["paths"].as_object().unwrap().keys() {
        assert!(PAGE.contains(&format!("{path}`")), "{path}");
    }
    for command in ["serve", "join"] {
        let help = sandbox.run(&format!("{command} --help")).succeeds().stdout;
        let own = help.split("Options of every command").next().unwrap();
        for flag in own.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(PAGE.contains(flag), "{flag}");
        }
    }
}
