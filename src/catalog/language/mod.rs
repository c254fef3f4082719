//! The words of the card language, each with one row of facts. The loader, the lints, the schema, the script
//! bindings and card text are all made from these rows.

mod bodies;
mod flag;
mod property;
mod selector;
mod site;
mod step;
mod verb;

pub use bodies::{Bodies, Body};
pub use flag::Flag;
pub use property::{Property, Topic, Type};
pub use selector::{Group, Selector, Whose};
pub use site::{Need, Needs, Owner, Site};
pub use step::Step;
pub use verb::{Argument, Change, Form, Layer, Reach, Verb};
