//! The league over HTTP, and its client. The server calls the use cases of `league` and holds no rule.

pub mod client;
pub mod server;
pub mod wire;

pub const DEFAULT_PORT: u16 = 25575;
