//! `serve`.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use serde_json::json;

use crate::cli::league::{open_store, store_path};
use crate::cli::players::seconds;
use crate::cli::{Context, Failure, Outcome};
use crate::net::DEFAULT_PORT;
use crate::net::server::{LogEntry, Server, Settings};
use crate::text::counted;

#[derive(Debug, clap::Args)]
#[command(after_help = "Players connect with `duelsmith join URL`. GET /openapi.json describes every route.")]
pub struct Args {
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "IP", default_value = "127.0.0.1", value_parser = ip_address)]
    bind: IpAddr,
    /// The port; 0 picks a free one
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
    /// A second port, for battles. Both answer every route, and it may be the same one
    #[arg(long, value_name = "PORT", default_value_t = DEFAULT_PORT + 1)]
    battle_port: u16,
    /// Let nobody register; add users with `user add` and `user passwd`
    #[arg(long)]
    closed: bool,
    /// How long a player has for a move before they forfeit
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    turn_timeout: Duration,
    /// How long one request waits for an opponent
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    match_timeout: Duration,
    /// How long a connection may be idle, or take over a request's head or body
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = seconds)]
    idle_timeout: Duration,
    /// How long a login lasts
    #[arg(long, value_name = "SECONDS", default_value_t = 86_400, value_parser = clap::value_parser!(u32).range(1..))]
    token_lifetime: u32,
    /// Take X-Forwarded-For from a proxy at this address, as from one on this machine
    #[arg(long, value_name = "IP", value_parser = ip_address)]
    trusted_proxy: Option<IpAddr>,
}

fn ip_address(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.trim_matches(['[', ']']).parse().map_err(|_| "give an IP address such as 0.0.0.0, and the port with --port")
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let output = context.output;
        output.refuse_csv("serve")?;
        context.refuse_patch("serve")?;
        let (draft, database) = (context.draft()?, store_path(context)?);
        let (catalog, files) = (context.checked(&draft)?, draft.files()?);

        let mut server = Server::new()?;
        let mut listen = |flag, port| {
            let address = SocketAddr::new(self.bind, port);
            server.listen(address).map_err(|error| cannot_listen(flag, address, &error))
        };
        let main = listen("--port", self.port)?;
        let battles = if self.battle_port == main.port() { main } else { listen("--battle-port", self.battle_port)? };
        let (set, folder) = (catalog.id.clone(), draft.folder().to_string());
        let log = move |entry| match entry {
            LogEntry::Battle(line) => output.note(&line),
            LogEntry::Failure(line) => output.error(&line),
        };
        let server = server.prepare(catalog, files, &open_store(context)?, self.settings(), log);
        let server = server.map_err(Failure::refused)?;

        let (url, battle_url) = (format!("http://{main}"), format!("http://{battles}"));
        let database = database.display().to_string();
        let result =
            json!({ "url": url, "battle_url": battle_url, "set": set, "folder": folder, "database": database });
        output.result(&result, || {
            let second = if battles == main { String::new() } else { format!(" and {battle_url}") };
            format!("Listening on {url}{second}\nSet `{set}` from {folder}, with the database {database}")
        })?;
        self.advise(context, main);
        output.note(&match server.run() {
            0 => "Stopped.".to_owned(),
            running => format!("Stopped, which cut off {} without a result.", counted(running as u64, "battle")),
        });
        Ok(())
    }

    fn settings(&self) -> Settings {
        let Args { closed, turn_timeout, match_timeout, idle_timeout, token_lifetime, trusted_proxy, .. } = *self;
        Settings {
            closed,
            turn_timeout,
            match_timeout,
            idle_timeout,
            token_seconds: token_lifetime,
            proxy: trusted_proxy,
        }
    }

    fn advise(&self, context: &Context, address: SocketAddr) {
        let place =
            if self.bind.is_unspecified() { format!("THIS-HOST:{}", address.port()) } else { address.to_string() };
        let register = if self.closed { "" } else { " --register" };
        context.output.note(&format!("To play: duelsmith join {place} --user NAME{register}"));
        if self.bind.is_loopback() {
            context.output.note("Only this machine can connect; --bind 0.0.0.0 lets others in. Ctrl-C stops.");
        } else {
            context.output.warn("passwords travel unencrypted; beyond a network that you trust, use a TLS proxy");
        }
    }
}

fn cannot_listen(flag: &str, address: SocketAddr, error: &io::Error) -> Failure {
    let (ip, port) = (address.ip(), address.port());
    Failure::refused(match error.kind() {
        ErrorKind::AddrInUse => {
            format!(
                "port {port} is in use on {ip}; stop the program that has it, or name another with {flag} (0 picks one)"
            )
        }
        ErrorKind::AddrNotAvailable => {
            format!("--bind: {ip} is no address of this machine; 0.0.0.0 stands for them all")
        }
        ErrorKind::PermissionDenied => format!("{flag}: this user may not listen on port {port}; try one above 1023"),
        _ => format!("cannot listen on {address}: {error}"),
    })
}
