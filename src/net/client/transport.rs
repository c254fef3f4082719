//! One request and its reply. Whatever answers is a stranger: replies are bounded in size and time, and a
//! redirect is never followed, since the password or the token would go along.

use std::io::ErrorKind;
use std::time::{Duration, SystemTime};

use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;
use ureq::http::{HeaderMap, Method, Request, header};
use ureq::tls::TlsConfig;
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{ConnectProxyConnector, Connector, TcpConnector};

use super::{Address, Trusted, proxy, tls};
use crate::net::wire::Complaint;
use crate::store;

const MOST_REPLY_BYTES: u64 = 128 << 20;
const MOST_REASON_CHARACTERS: usize = 2000;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection that stays silent for this long counts as dropped. A server may wait for an opponent or a
/// password check, and then for its database, and still make the change.
const SILENCE: Duration = store::PATIENCE.saturating_add(Duration::from_secs(15));
const BODY_TIMEOUT: Duration = Duration::from_secs(300);
/// Less than a server waits before it closes an idle connection.
const IDLE_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The server's own answer.
    #[error("{reason}")]
    Refused { status: u16, reason: String, battle: Option<i64> },
    /// The server or its proxy has turned the request away for now.
    #[error("{address} is busy: {reason}")]
    Busy { address: Address, status: u16, reason: String, retry_after: Option<Duration> },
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
    /// `trusted` takes the place of the public certificate authorities.
    pub fn new(address: Address, trusted: Option<Trusted>) -> Result<Transport, String> {
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(tls::provider()).build();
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
            .timeout_global(Some(BODY_TIMEOUT))
            .proxy(proxy::for_address(&address, |name| std::env::var(name).ok())?)
            .build();
        let agent = match trusted {
            None => config.new_agent(),
            Some(trusted) => {
                let connector = ().chain(ConnectProxyConnector::default()).chain(TcpConnector::default());
                Agent::with_parts(config, connector.chain(trusted), DefaultResolver::default())
            }
        };
        Ok(Transport { agent, address })
    }

    /// A `body` of null is none.
    pub fn send<T: DeserializeOwned>(
        &self,
        method: &Method,
        path: &str,
        token: Option<&str>,
        body: &Value,
    ) -> Result<T, Error> {
        serde_json::from_slice(&self.fetch(method, path, token, body)?).map_err(|error| self.garbled(error))
    }

    /// The body of a successful reply.
    fn fetch(&self, method: &Method, path: &str, token: Option<&str>, body: &Value) -> Result<Vec<u8>, Error> {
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
            return Ok(bytes);
        }
        let retry_after = retry_after(response.headers());
        let busy = |reason| Error::Busy { address: self.address.clone(), status: status.as_u16(), reason, retry_after };
        Err(match (status.as_u16(), serde_json::from_slice(&bytes), response.headers().get(header::LOCATION)) {
            (300..400, _, Some(target)) => {
                let target = shortened(&String::from_utf8_lossy(target.as_bytes()));
                self.unusable(format!("redirects to {target}; if you trust that server, join it instead"))
            }
            (429, Ok(Complaint { error, .. }), _) => busy(shortened(&error)),
            // A server that is stopping names no time.
            (503, Ok(Complaint { error, .. }), _) if retry_after.is_some() => busy(shortened(&error)),
            (429 | 503, Err(_), _) => busy(format!("its proxy answers {status}")),
            (status, Ok(Complaint { error, battle }), _) => {
                Error::Refused { status, reason: shortened(&error), battle }
            }
            (502 | 504, ..) => self.unreachable(format!("its proxy answers {status}")),
            _ => self.unusable(format!("answers {status}, as no duelsmith server does; check the address")),
        })
    }

    fn failure(&self, error: ureq::Error) -> Error {
        let insecure = |cause: &dyn std::fmt::Display| {
            let help = "a server without a TLS proxy is http://, and --ca-cert trusts a private certificate authority or a \
                        self-signed certificate";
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
            ureq::Error::ConnectProxyFailed(cause) => self.unreachable(format!("your {cause}")),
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

/// `Retry-After` is a number of seconds or a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(header::RETRY_AFTER)?.to_str().ok()?.trim();
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    text.parse().map(Duration::from_secs).ok().or_else(|| httpdate::parse_http_date(text).ok().map(until))
}

fn shortened(text: &str) -> String {
    text.chars().take(MOST_REASON_CHARACTERS).collect()
}
