//! `join` and `serve` with a proxy between them. Every proxy is a stand-in on the loopback address.

use std::collections::HashSet;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde_json::json;

use super::join::join;
use super::server::{PASSWORD, Server};
use super::stand_in::{Request, reply, stand_in};
use crate::sandbox::{FIXTURES, Run, Sandbox};

const NOBODY_CAME: &str = "no opponent came";

fn turned_away(status: u16, retry_after: &str) -> String {
    reply(status, "<h1>Slow down</h1>").replacen("\r\n", &format!("\r\nRetry-After: {retry_after}\r\n"), 1)
}

#[test]
fn a_rate_limit_on_any_route_costs_no_battle_and_doubles_no_purchase() {
    for refusal in [reply(429, "<h1>Slow down</h1>"), reply(503, ""), reply(429, json!({ "error": "busy" }))] {
        let sandbox = Sandbox::with_set("ref-field");
        sandbox.edit("cards/ref-field/set.toml", "[element]", "[rules]\nmax_rounds = 6\n[element]");
        let server = Server::start(&sandbox, "");
        let (bob, url, mut limited) = (server.user("bob"), server.url.clone(), HashSet::new());
        let limiter = stand_in(move |request| {
            if limited.insert((request.method.clone(), request.path.clone())) {
                return refusal.clone();
            }
            let (status, body) = request.forward(&url);
            reply(status, body)
        });
        std::thread::spawn(move || bob.play_out(&format!("/battles/{}", bob.send("POST", "/battles", "").ok()["id"])));
        let played = join(&limiter, "--user ann --register --packs 1 --player random --json", "").succeeds().json();
        assert_eq!(played["state"]["rounds"], 6);
        assert_eq!(sandbox.json("user show ann")["credits"], 8);
    }
}

#[test]
fn the_time_that_a_refusal_names_is_waited_unless_it_is_too_long() {
    let in_seconds: fn() -> String = || "2".to_owned();
    let as_date: fn() -> String = || httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(3));
    for retry_after in [in_seconds, as_date] {
        let mut refused_at = None;
        let limiter = stand_in(move |_| match refused_at.replace(Instant::now()) {
            None => turned_away(429, &retry_after()),
            Some(then) => reply(400, json!({ "error": format!("waited: {}", then.elapsed().as_secs() >= 2) })),
        });
        join(&limiter, "--user ann", "").exits(1).says("waited: true");
    }
    join(&stand_in(|_| turned_away(503, "86400")), "--user ann", "").exits(1).says("is busy");
}

#[test]
fn a_purchase_whose_reply_is_lost_is_made_once_and_reported() {
    for lost in [String::new(), reply(503, ""), reply(504, "")] {
        let sandbox = Sandbox::with_set("ref-field");
        let server = Server::start(&sandbox, "");
        let url = server.url.clone();
        let flaky = stand_in(move |request| {
            let (status, body) = request.forward(&url);
            if request.path.starts_with("/transactions") { lost.clone() } else { reply(status, body) }
        });
        join(&flaky, "--user ann --register --packs 1 --wait 0.1", "").says("Bought 1 pack").says(NOBODY_CAME);
        assert_eq!(sandbox.json("user show ann")["credits"], 8);
    }
}

/// With no other variable about proxies set.
fn join_with(variable: &str, proxy: &str, url: &str) -> Run {
    let home = Sandbox::empty();
    let mut command = home.command(&format!("join {url} --user ann --register --password-stdin --wait 0.1"));
    command.env_clear().env(variable, proxy);
    Run::of(command, &format!("{PASSWORD}\n"))
}

#[test]
fn the_environments_proxy_is_for_other_machines_only() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    let proxy = stand_in(|_| reply(418, ""));
    for variable in ["HTTPS_PROXY", "http_proxy"] {
        join_with(variable, &proxy, &server.url.replace("127.0.0.1", "[::ffff:127.0.0.1]")).says(NOBODY_CAME);
    }
    // The name goes to the proxy as it is, and is never looked up.
    join_with("http_proxy", &proxy, "http://cards.invalid").exits(1).says("responded 418");
    join_with("HTTPS_PROXY", &proxy, "https://cards.invalid").exits(1).says("responded 418");
}

#[test]
fn wrong_passwords_through_a_proxy_lock_out_only_whoever_sent_them() {
    let sandbox = Sandbox::with_set("ref-clash");
    let server = Server::start(&sandbox, "");
    server.user("ann");
    let log_in = |forwarded_for: &str, password: &str| {
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let request = agent.post(format!("{}/sessions", server.url)).header("X-Forwarded-For", forwarded_for);
        request.send_json(json!({ "username": "ann", "password": password })).unwrap().status().as_u16()
    };
    let guesses = [1, 2, 3, 4, 5, 6].map(|claim| log_in(&format!("192.0.2.{claim}, 192.0.2.66"), "a guess"));
    assert_eq!(guesses, [401, 401, 401, 401, 401, 429]);
    assert_eq!(log_in("192.0.2.1", PASSWORD), 200);
}

fn certificate(name: &str) -> String {
    format!("{FIXTURES}/tls/{name}.pem")
}

/// Presents a certificate, and passes requests on to `url`. Returns its own URL.
fn tls_proxy(name: &str, url: &str) -> String {
    #[expect(deprecated, reason = "it is the provider that the program uses")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let chain = vec![CertificateDer::from_pem_file(certificate(name)).unwrap()];
    let key = PrivateKeyDer::from_pem_file(certificate("key")).unwrap();
    let config = rustls::ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions().unwrap();
    let config = Arc::new(config.with_no_client_auth().with_single_cert(chain, key).unwrap());
    let (listener, url) = (TcpListener::bind("127.0.0.1:0").unwrap(), url.to_owned());
    let own_url = format!("https://{}", listener.local_addr().unwrap());
    let serve = move |socket: TcpStream| {
        let mut stream = rustls::StreamOwned::new(rustls::ServerConnection::new(Arc::clone(&config)).unwrap(), socket);
        let Some((status, body)) = Request::read(&mut stream).map(|request| request.forward(&url)) else { return };
        let _ = stream.write_all(reply(status, body).as_bytes()).and_then(|()| stream.flush());
    };
    std::thread::spawn(move || listener.incoming().flatten().for_each(serve));
    own_url
}

#[test]
fn ca_cert_trusts_an_authority_or_the_servers_own_certificate_and_nothing_else() {
    let sandbox = Sandbox::with_set("ref-field");
    let server = Server::start(&sandbox, "");
    server.user("ann");
    for (presented, trusted, words) in [
        ("self-signed", "self-signed", NOBODY_CAME),
        ("nameless", "nameless", NOBODY_CAME),
        ("issued", "authority", NOBODY_CAME),
        ("issued", "issued", NOBODY_CAME),
        ("expired", "expired", "expired"),
        ("other-host", "other-host", "not valid for name"),
        ("self-signed", "nameless", "offers no secure connection"),
        ("self-signed", "authority", "offers no secure connection"),
        ("issued", "self-signed", "offers no secure connection"),
    ] {
        let flags = format!("--user ann --wait 0.1 --ca-cert '{}'", certificate(trusted));
        join(&tls_proxy(presented, &server.url), &flags, "").exits(1).says(words);
    }
    join(&tls_proxy("self-signed", &server.url), "--user ann", "").exits(1).says("--ca-cert");
}
