//! Which proxy the environment asks for, by curl's conventions.

use std::net::IpAddr;

use ipnet::IpNet;
use ureq::{Proxy, ProxyProtocol};

use super::Address;

/// `variable` looks one up in the environment. An error is a message that never repeats the proxy's password.
pub fn for_address(address: &Address, variable: impl Fn(&str) -> Option<String>) -> Result<Option<Proxy>, String> {
    let first = |names: &[&'static str]| {
        names.iter().find_map(|&name| Some((name, variable(name).filter(|value| !value.trim().is_empty())?)))
    };
    let exempts = |(_, list): (_, String)| list.split([',', ' ']).any(|entry| covers(entry, address.host()));
    // A proxy would take this machine to mean itself.
    if address.is_this_machine() || first(&["no_proxy", "NO_PROXY"]).is_some_and(exempts) {
        return Ok(None);
    }
    // Not `HTTP_PROXY`, which a web server fills from a request's header for the programs that it runs.
    let own: &[_] = if address.is_encrypted() { &["https_proxy", "HTTPS_PROXY"] } else { &["http_proxy"] };
    let Some((name, url)) = first(own).or_else(|| first(&["all_proxy", "ALL_PROXY"])) else { return Ok(None) };
    match Proxy::new(url.trim()) {
        Ok(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => Ok(Some(proxy)),
        _ => Err(format!(
            "`{name}` is not the URL of an HTTP or HTTPS proxy; change it, or go without it by setting no_proxy={}",
            address.host()
        )),
    }
}

/// An entry of `no_proxy` is `*`, an address, a network, or a domain with all that is under it.
fn covers(entry: &str, host: &str) -> bool {
    let entry = entry.trim_matches(['[', ']']).trim_start_matches("*.").trim_matches('.').to_lowercase();
    entry == "*"
        || match host.parse::<IpAddr>() {
            Ok(host) => entry.parse() == Ok(host) || entry.parse().is_ok_and(|network: IpNet| network.contains(&host)),
            Err(_) => host.strip_suffix(&entry).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')),
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chosen proxy's host. `environment` is `NAME=VALUE;…`.
    fn chosen(url: &str, environment: &str) -> Result<Option<String>, String> {
        let variable = |name: &str| {
            environment.split(';').find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
        };
        Ok(for_address(&url.parse().unwrap(), variable)?.map(|proxy| proxy.host().to_owned()))
    }

    #[test]
    fn each_scheme_has_its_own_variables() {
        for (url, environment, proxy) in [
            ("http://cards.example", "HTTPS_PROXY=a;https_proxy=b;HTTP_PROXY=c", None),
            ("https://cards.example", "http_proxy=a;HTTP_PROXY=b", None),
            ("http://cards.example", "ALL_PROXY=a;http_proxy=b:3128", Some("b")),
            ("https://cards.example", "all_proxy=a;HTTPS_PROXY=b;https_proxy=http://c", Some("c")),
            ("https://cards.example", "https_proxy=;ALL_PROXY=a", Some("a")),
            ("https://127.0.0.1", "https_proxy=a", None),
        ] {
            assert_eq!(chosen(url, environment).unwrap().as_deref(), proxy, "{url} with {environment}");
        }
    }

    #[test]
    fn no_proxy_names_domains_addresses_and_networks() {
        for (host, list, is_exempt) in [
            ("cards.example", "*", true),
            ("Duel.Cards.example.", "other.example, cards.EXAMPLE", true),
            ("cards.example", ".cards.example", true),
            ("postcards.example", "cards.example,", false),
            ("192.0.2.7", "192.0.2.0/24", true),
            ("192.0.2.7", "2.7,192.0.3.0/24", false),
            ("[2001:db8::1]", "2001:db8:0::1", true),
        ] {
            let proxy = chosen(host, &format!("http_proxy=a;NO_PROXY={list}")).unwrap();
            assert_eq!(proxy.is_none(), is_exempt, "{host} in {list}");
        }
    }

    #[test]
    fn a_proxy_that_cannot_be_used_is_not_passed_over() {
        for url in ["socks5://ann:secret@a", "http://ann:secret@a b"] {
            let error = chosen("cards.example", &format!("all_proxy={url}")).unwrap_err();
            assert!(error.contains("`all_proxy`") && !error.contains("secret"), "{error}");
        }
    }
}
