//! Slowing down someone who guesses passwords.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use sha2::{Digest, Sha256};

use super::error::{ApiError, Reply};
use super::locked;
use crate::league::name;

const MOST_FAILURES: u32 = 5;
/// How long after the latest failure they are all forgotten.
const MEMORY: Duration = Duration::from_secs(60);

/// A name, whether or not anyone has it, as tried from one address. So a guesser locks out nobody elsewhere.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attempt {
    name_hash: [u8; 32],
    network: IpAddr,
}

impl Attempt {
    pub fn new(name: &str, from: IpAddr) -> Attempt {
        let network = match from.to_canonical() {
            // One machine may use any address of its /64.
            IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
            address => address,
        };
        Attempt { name_hash: Sha256::digest(name::key(name)).into(), network }
    }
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
        match locked(&self.0).get(&attempt) {
            Some(failures) if failures.count >= MOST_FAILURES && now < failures.forgotten_at => {
                let pause = Duration::from_secs((failures.forgotten_at - now).as_secs_f64().ceil() as u64);
                let reason = format!("too many failed logins for this name; try again in {} s", pause.as_secs());
                Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, reason).retry_after(pause))
            }
            _ => Ok(()),
        }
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
        Attempt::new(name, from.parse().unwrap())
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
