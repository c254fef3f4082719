//! Slowing down someone who guesses passwords.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, StatusCode};
use sha2::{Digest, Sha256};

use super::error::{ApiError, Reply};
use super::locked;
use crate::league::name;

const MOST_FAILURES: u32 = 5;
/// For one name, over all forwarded addresses: a proxy that passes the header on lets a guesser make those up.
const MOST_FORWARDED_FAILURES: u32 = 50;
/// How long after the latest failure they are all forgotten.
const MEMORY: Duration = Duration::from_secs(60);

/// A name, whether or not anyone has it, as tried from one address. So a guesser locks out nobody elsewhere.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attempt {
    name_hash: [u8; 32],
    network: IpAddr,
    /// Whether the address is only what a proxy says.
    is_forwarded: bool,
}

impl Attempt {
    /// `proxy` is one that is trusted besides those on this machine.
    pub fn new(name: &str, peer: IpAddr, headers: &HeaderMap, proxy: Option<IpAddr>) -> Attempt {
        let peer = peer.to_canonical();
        let is_proxy = peer.is_loopback() || proxy.is_some_and(|proxy| proxy.to_canonical() == peer);
        let forwarded = forwarded_for(headers).filter(|_| is_proxy);
        let network = match forwarded.unwrap_or(peer).to_canonical() {
            // One machine may use any address of its /64.
            IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
            address => address,
        };
        Attempt { name_hash: Sha256::digest(name::key(name)).into(), network, is_forwarded: forwarded.is_some() }
    }
}

/// The last address is the one that the nearest proxy added. Those before it are the caller's own word.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let header = headers.get_all("x-forwarded-for").iter().next_back()?;
    let last = str::from_utf8(header.as_bytes().rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    last.parse().or_else(|_| last.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}

/// An entry costs its maker a password check and lasts a minute, which bounds their number.
#[derive(Default)]
pub struct Throttle(Mutex<HashMap<Attempt, Failures>>);

struct Failures {
    count: u32,
    forgotten_at: Instant,
}

impl Throttle {
    pub fn admit(&self, attempt: Attempt, now: Instant) -> Reply<()> {
        let all = locked(&self.0);
        let is_remembered = |failures: &&Failures| now < failures.forgotten_at;
        let own = all.get(&attempt).filter(is_remembered).filter(|failures| failures.count >= MOST_FAILURES);
        let alike = all.iter().filter(|(other, _)| other.is_forwarded && other.name_hash == attempt.name_hash);
        let forwarded = alike.map(|(_, failures)| failures).filter(is_remembered);
        let are_too_many = attempt.is_forwarded
            && forwarded.clone().map(|failures| failures.count).sum::<u32>() >= MOST_FORWARDED_FAILURES;
        let obstacle = own.or_else(|| forwarded.filter(|_| are_too_many).min_by_key(|failures| failures.forgotten_at));
        let Some(failures) = obstacle else { return Ok(()) };
        let pause = Duration::from_secs((failures.forgotten_at - now).as_secs_f64().ceil() as u64);
        let reason = format!("too many failed logins for this name; try again in {} s", pause.as_secs());
        Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, reason).retry_after(pause))
    }

    pub fn note(&self, attempt: Attempt, succeeded: bool, now: Instant) {
        let mut all = locked(&self.0);
        all.retain(|_, failures| now < failures.forgotten_at);
        let earlier = all.remove(&attempt).map_or(0, |failures| failures.count);
        if !succeeded {
            all.insert(attempt, Failures { count: earlier + 1, forgotten_at: now + MEMORY });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn attempt(name: &str, from: &str) -> Attempt {
        Attempt::new(name, from.parse().unwrap(), &HeaderMap::new(), None)
    }

    fn forwarded(peer: &str, header: &str) -> Attempt {
        let headers = HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), header.parse().unwrap())]);
        Attempt::new("ann", peer.parse().unwrap(), &headers, "192.0.2.80".parse().ok())
    }

    #[test]
    fn only_a_trusted_proxy_names_the_caller_and_only_by_what_it_added() {
        for (peer, header, caller) in [
            ("127.0.0.1", "192.0.2.1", "192.0.2.1"),
            ("::ffff:192.0.2.80", "192.0.2.9, 192.0.2.1:4711", "192.0.2.1"),
            ("::1", "[2001:db8::1]:4711", "2001:db8::"),
            ("192.0.2.2", "192.0.2.1", "192.0.2.2"),
            ("127.0.0.1", "192.0.2.1, unknown", "127.0.0.1"),
        ] {
            assert_eq!(forwarded(peer, header).network.to_string(), caller);
        }
    }

    #[test]
    fn made_up_addresses_buy_only_so_many_guesses() {
        let (throttle, now) = (Throttle::default(), Instant::now());
        let guesses = (0..200).map(|host| forwarded("127.0.0.1", &format!("192.0.2.{host}")));
        let admitted = guesses.filter(|&guess| throttle.admit(guess, now).is_ok());
        assert_eq!(admitted.map(|guess| throttle.note(guess, false, now)).count(), 50);
        assert!(throttle.admit(attempt("ann", "127.0.0.1"), now).is_ok());
        assert!(throttle.admit(forwarded("127.0.0.1", "192.0.2.1"), now + MEMORY).is_ok());
    }

    #[test]
    fn five_failures_lock_one_name_at_one_network_for_a_minute() {
        let (throttle, now) = (Throttle::default(), Instant::now());
        for host in 0..MOST_FAILURES {
            let guess = attempt("ann", &format!("2001:db8::{host}"));
            assert!(throttle.admit(guess, now).is_ok());
            throttle.note(guess, false, now);
        }
        assert!(throttle.admit(attempt("ANN", "2001:db8::99"), now + MEMORY / 2).is_err());
        assert!(throttle.admit(attempt("ann", "2001:db8::99"), now + MEMORY).is_ok());
        assert!(throttle.admit(attempt("ann", "2001:db8:1::"), now).is_ok());
        assert!(throttle.admit(attempt("bob", "2001:db8::1"), now).is_ok());
    }

    #[test]
    fn a_success_or_a_quiet_minute_forgets_the_failures() {
        let (throttle, now, ann) = (Throttle::default(), Instant::now(), attempt("ann", "127.0.0.1"));
        for succeeded in [false, false, false, false, true, false] {
            throttle.note(ann, succeeded, now);
        }
        assert!(throttle.admit(ann, now).is_ok());
        throttle.note(attempt("bob", "127.0.0.1"), true, now + MEMORY);
        assert!(locked(&throttle.0).is_empty());
    }
}
