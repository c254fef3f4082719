//! One request and its reply. Whatever answers is a stranger: replies are bounded in size and time, and a
//! redirect is never followed, since the password or the token would go along.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;
use ureq::http::{Method, Request, header};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};

use super::Address;
use crate::net::wire::Complaint;

const MOST_REPLY_BYTES: u64 = 128 << 20;
const MOST_REASON_CHARACTERS: usize = 2000;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection that stays silent for this long counts as dropped.
const SILENCE: Duration = Duration::from_secs(25);
const BODY_TIMEOUT: Duration = Duration::from_secs(300);
/// Less than a server waits before it closes an idle connection.
const IDLE_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The server's own answer.
    #[error("{reason}")]
    Refused { status: u16, reason: String, battle: Option<i64> },
    /// The request may or may not have arrived.
    #[error("cannot reach {address}: {cause}")]
    Unreachable { address: Address, cause: String },
    #[error("{address} {flaw}")]
    Unusable { address: Address, flaw: String },
}

pub struct Transport {
    agent: Agent,
    pub address: Address,
}

impl Transport {
    /// `authorities` is PEM, with certificates to trust in place of the public ones.
    pub fn new(address: Address, authorities: Option<&str>) -> Result<Transport, String> {
        #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is far lighter to build than aws-lc")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let roots = authorities.map_or(Ok(RootCerts::WebPki), certificates)?;
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(roots).build();
        let config = Agent::config_builder()
            .tls_config(tls)
            .user_agent(concat!("duelsmith/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_age(IDLE_TIMEOUT)
            .timeout_resolve(Some(CONNECT_TIMEOUT))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_per_read(Some(SILENCE))
            .timeout_per_write(Some(SILENCE))
            .timeout_global(Some(BODY_TIMEOUT));
        // A proxy from the environment would take `localhost` to mean itself.
        let config = if address.is_this_machine() { config.proxy(None) } else { config };
        Ok(Transport { agent: config.build().new_agent(), address })
    }

    /// A `body` of null is none.
    pub fn send<T: DeserializeOwned>(
        &self,
        method: &Method,
        path: &str,
        token: Option<&str>,
        body: &Value,
    ) -> Result<T, Error> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.address));
        if let Some(token) = token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let sent = match body {
            Value::Null if method != Method::POST => request.body(()).map(|request| self.agent.run(request)),
            _ => {
                let text = if body.is_null() { String::new() } else { body.to_string() };
                request
                    .header(header::CONTENT_TYPE, "application/json")
                    .body(text)
                    .map(|request| self.agent.run(request))
            }
        };
        let sent = sent.map_err(|_| self.unusable("gave a token that cannot be sent back"))?;
        let mut response = sent.map_err(|error| self.failure(error))?;
        let bytes = response.body_mut().with_config().limit(MOST_REPLY_BYTES).read_to_vec();
        let (status, bytes) = (response.status(), bytes.map_err(|error| self.failure(error))?);
        if status.is_success() {
            return serde_json::from_slice(&bytes).map_err(|error| self.garbled(error));
        }
        Err(match (status.as_u16(), serde_json::from_slice(&bytes), response.headers().get(header::LOCATION)) {
            (300..400, _, Some(target)) => {
                let target = shortened(&String::from_utf8_lossy(target.as_bytes()));
                self.unusable(format!("redirects to {target}; if you trust that server, join it instead"))
            }
            (status, Ok(Complaint { error, battle }), _) => {
                Error::Refused { status, reason: shortened(&error), battle }
            }
            (502..=504, ..) => self.unreachable(format!("its proxy answers {status}")),
            _ => self.unusable(format!("answers {status}, as no duelsmith server does; check the address")),
        })
    }

    fn failure(&self, error: ureq::Error) -> Error {
        let insecure = |cause: &dyn std::fmt::Display| {
            let help = "a server without a TLS proxy is http://, and --ca-cert trusts a private certificate authority";
            self.unusable(format!("offers no secure connection ({cause}); {help}"))
        };
        match error {
            ureq::Error::Rustls(cause) => insecure(&cause),
            ureq::Error::Io(cause) if cause.get_ref().is_some_and(|inner| inner.is::<rustls::Error>()) => {
                insecure(&cause)
            }
            ureq::Error::Io(cause) if cause.kind() == ErrorKind::ConnectionRefused => {
                self.unreachable("nothing listens there; check the address, and that `duelsmith serve` is running")
            }
            ureq::Error::Io(cause) => self.unreachable(cause),
            ureq::Error::Timeout(_) | ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => {
                self.unreachable(error)
            }
            _ => self.garbled(error),
        }
    }

    pub fn garbled(&self, cause: impl ToString) -> Error {
        let cause = shortened(&cause.to_string());
        self.unusable(format!("does not answer as a duelsmith server does ({cause}); check the address"))
    }

    pub fn unusable(&self, flaw: impl Into<String>) -> Error {
        Error::Unusable { address: self.address.clone(), flaw: flaw.into() }
    }

    fn unreachable(&self, cause: impl ToString) -> Error {
        Error::Unreachable { address: self.address.clone(), cause: cause.to_string() }
    }
}

fn certificates(pem: &str) -> Result<RootCerts, String> {
    let mut found = Vec::new();
    for item in parse_pem(pem.as_bytes()) {
        if let PemItem::Certificate(certificate) = item.map_err(|error| format!("is not PEM: {error}"))? {
            found.push(certificate);
        }
    }
    if found.is_empty() {
        Err("has no `BEGIN CERTIFICATE` in it".to_owned())
    } else {
        Ok(RootCerts::new_with_certs(&found))
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(MOST_REASON_CHARACTERS).collect()
}
