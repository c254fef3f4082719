//! A server's address as people give it.

use std::net::IpAddr;

use ureq::http::Uri;

use crate::net::DEFAULT_PORT;

/// Displays as a URL without a `/` at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    url: String,
    is_encrypted: bool,
    host: String,
}

impl Address {
    pub fn is_encrypted(&self) -> bool {
        self.is_encrypted
    }

    /// In lower case, without brackets or a `.` at its end.
    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn is_this_machine(&self) -> bool {
        // The resolver also takes `127.1` for 127.0.0.1.
        let is_short_form =
            self.host.starts_with("127.") && self.host.split('.').all(|part| part.parse::<u32>().is_ok());
        match self.host.parse().map(|address: IpAddr| address.to_canonical()) {
            // `serve --bind 0.0.0.0` prints that address, and connecting to it reaches this machine.
            Ok(address) => address.is_loopback() || address.is_unspecified(),
            Err(_) => is_short_form || self.host.rsplit('.').next() == Some("localhost"),
        }
    }

    /// Whether others on the network could read what is sent there.
    pub fn is_exposed(&self) -> bool {
        !self.is_encrypted && !self.is_this_machine()
    }
}

impl std::str::FromStr for Address {
    type Err = String;

    /// A bare host means plain HTTP on the server's usual port.
    fn from_str(text: &str) -> Result<Address, String> {
        let refuse = |flaw: &str| format!("{flaw}; write it as http://HOST:{DEFAULT_PORT} or https://HOST");
        let (text, has_scheme) = (text.trim(), text.contains("://"));
        if text.contains('@') {
            return Err("the URL has a user in it; give that with --user, and the password when asked".to_owned());
        }
        let uri: Option<Uri> = if has_scheme { text.parse().ok() } else { format!("http://{text}").parse().ok() };
        let uri = uri.filter(|uri| uri.host().is_some_and(|host| !host.is_empty()));
        let uri = uri.ok_or_else(|| refuse("the URL is malformed"))?;
        let (scheme, host) = (uri.scheme_str().unwrap_or_default().to_lowercase(), uri.host().unwrap_or_default());
        if scheme != "http" && scheme != "https" {
            return Err(refuse("the URL is neither http nor https"));
        }
        if uri.query().is_some() || text.contains('#') {
            return Err(refuse("the URL has a `?` or a `#` in it"));
        }
        let port = match uri.port_u16() {
            Some(port) => format!(":{port}"),
            None if uri.authority().is_some_and(|all| all.as_str() != host) => {
                return Err(refuse("the URL's port is not a number up to 65535"));
            }
            None if has_scheme => String::new(),
            None => format!(":{DEFAULT_PORT}"),
        };
        Ok(Address {
            url: format!("{scheme}://{host}{port}{}", uri.path().trim_end_matches('/')),
            is_encrypted: scheme == "https",
            host: host.trim_matches(['[', ']']).trim_end_matches('.').to_lowercase(),
        })
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.url)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_completed() {
        for (text, url, is_exposed) in [
            ("localhost", "http://localhost:25575", false),
            (" 127.0.0.1:80/ ", "http://127.0.0.1:80", false),
            ("[::1]", "http://[::1]:25575", false),
            ("0.0.0.0", "http://0.0.0.0:25575", false),
            ("Duel.Localhost.", "http://Duel.Localhost.:25575", false),
            ("127.example", "http://127.example:25575", true),
            ("HTTP://cards.example", "http://cards.example", true),
            ("https://cards.example/duel/", "https://cards.example/duel", false),
        ] {
            let address: Address = text.parse().unwrap();
            assert_eq!((address.to_string().as_str(), address.is_exposed()), (url, is_exposed));
        }
    }

    #[test]
    fn others_are_refused_without_being_repeated() {
        for text in ["", "ftp://x", "http://", "x:99999", "x:port", "x/?a", "a b", "http://ann:secret@x", ":1"] {
            assert!(!text.parse::<Address>().expect_err(text).contains("secret"));
        }
    }
}
