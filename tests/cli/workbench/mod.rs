//! `check`, `test`, `init` and `schema`, and how a folder and a set are chosen.

mod check;
mod files;
mod init;
#[cfg(target_os = "linux")]
mod loading;
mod reference;
#[cfg(target_os = "linux")]
mod runaways;
mod selection;
mod test;
