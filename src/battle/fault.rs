//! Why a battle had to stop without a result.

/// A script or an outside bot failed, or a limit was passed. It is never scored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    /// Who failed: "card `leech`", "bot `exec:./bot`".
    pub culprit: String,
    /// The script's file, and the line in it.
    pub place: Option<(String, u32)>,
    pub reason: String,
}

impl Fault {
    #[cold]
    pub fn new(culprit: String, place: Option<(String, u32)>, reason: String) -> Fault {
        Fault(Box::new(Details { culprit, place, reason }))
    }
}

impl std::ops::Deref for Fault {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.place {
            Some((file, line)) => write!(f, "{} failed at {file}:{line}: {}", self.culprit, self.reason),
            None => write!(f, "{} failed: {}", self.culprit, self.reason),
        }
    }
}

impl std::error::Error for Fault {}
