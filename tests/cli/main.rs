//! Tests that run the real binary, in one test program so that it links once.

mod authoring;
mod bots;
mod league;
mod look;
mod measure;
#[cfg(feature = "net")]
mod net;
mod porting;
mod sandbox;
mod saving;
mod shipped;
mod workbench;
