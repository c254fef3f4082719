//! From `join`'s flags to a client that is logged in.

use super::Args;
use crate::cli::league::{read_new_password, read_password};
use crate::cli::play::console;
use crate::cli::{Context, Failure, Outcome};
use crate::content::read_text;
use crate::net::client::{Address, Client, Error, Transport, Trusted};

const CERTIFICATE_BYTES: usize = 4 << 20;

pub fn log_in(context: &Context, args: &Args) -> Outcome<Client> {
    let output = context.output;
    let transport = transport(args)?;
    let name = args.user.clone().map_or_else(ask_name, Ok)?;
    if transport.address.is_exposed() {
        output.warn("the connection is not encrypted, so use a password that you use nowhere else");
    }
    let password = match args.register {
        true => read_new_password(args.password_stdin)?,
        false => read_password(args.password_stdin, "Password: ")?,
    };
    if args.register && transport.register(&name, &password, |news| output.note(news))? {
        output.note(&format!("Registered {name}."));
    }
    transport.log_in(&name, &password, move |news| output.note(news)).map_err(|error| match error {
        Error::Refused { status: 401, .. } if args.register => {
            Failure::refused(format!("the name `{name}` is taken, and that is not its password; choose another name"))
        }
        Error::Refused { status: 401, reason, .. } => {
            Failure::refused(format!("{reason}; if you are new here, add --register"))
        }
        error => error.into(),
    })
}

fn transport(args: &Args) -> Outcome<Transport> {
    // Not left to clap, whose error would repeat a password in the URL.
    let address: Address = args.url.parse().map_err(Failure::usage)?;
    let Some(path) = &args.ca_cert else { return Transport::new(address, None).map_err(Failure::refused) };
    let refuse = |flaw: String| Failure::refused(format!("--ca-cert: {} {flaw}", path.display()));
    if !address.is_encrypted() {
        return Err(Failure::usage(format!(
            "--ca-cert is for https, and {address} is not; start the URL with https://"
        )));
    }
    let pem = read_text(path, CERTIFICATE_BYTES).map_err(|error| refuse(error.to_string()))?;
    Transport::new(address, Some(Trusted::from_pem(&pem).map_err(refuse)?)).map_err(Failure::refused)
}

fn ask_name() -> Outcome<String> {
    let typed = console::is_interactive().then(|| console::read("Name: ")).flatten();
    typed.filter(|name| !name.is_empty()).ok_or_else(|| Failure::usage("say who you are with --user NAME"))
}
