//! Scripts as a designer meets them: in a set, played by the rules.

mod faults;
mod language;
mod library;
mod limits;
mod names;

use std::sync::Arc;

use crate::battle::Fault;
use crate::content::Draft;
use crate::content::testing::fixtures;
use crate::game::{Fact, Game, Hands, PlayError};

const SHARED: &str = r#"
    element = { fire.strong = ["grass"], grass = {} }
    race = { elf = {}, golem.flags = ["magic-immune"] }
    effect = { buff.amount = 15, Slow-Burn = {}, ward.flags = ["magic-immune"] }
"#;

const CLASH: &str = r#"
    set.mode = "clash"
    [card]
    ogre = { kind = "monster", race = "elf", element = "grass", attack = 30, effects = ["buff"], name = "Old Ogre" }
    imp = { kind = "monster", element = "fire", attack = 10, tags = ["big"] }
    idol = { kind = "monster", race = "golem", element = "fire", attack = 5 }
    ghost = { kind = "monster", element = "fire", attack = 1, rules = [{ on = "after", leave = true }] }
"#;

const FIELD: &str = r#"
    set.mode = "field"
    [card]
    ogre = { kind = "monster", race = "elf", element = "grass", attack = 30, hp = 90, defense = 4, effects = ["buff"] }
    imp = { kind = "monster", element = "fire", attack = 10, hp = 20, tags = ["big"] }
    idol = { kind = "monster", race = "golem", element = "fire", attack = 5, hp = 50 }
    doom = { kind = "magic", target = "foe", code = "target.leave();" }
"#;

const SIEGE: &str = r#"
    set.mode = "siege"
    rules.draws = 0
    [card]
    ogre = { kind = "monster", cost = 0, race = "elf", element = "grass", attack = 30, hp = 90, effects = ["buff"] }
    imp = { kind = "monster", cost = 1, element = "fire", attack = 10, hp = 20, tags = ["big"] }
"#;

/// A battle in which the card `hero` runs the script under test.
#[derive(Clone)]
struct Trial {
    set: String,
    decks: [&'static str; 2],
    moves: &'static str,
}

impl Trial {
    /// `hero`, a fire magic card of attack 20, meets an ogre.
    fn clash(step: &str) -> Trial {
        let hero = format!("kind = 'magic', element = 'fire', attack = 20, on = '{step}', script = 'trial.rhai'");
        Trial::new(CLASH, &hero).with(["hero imp", "ogre idol"], "play a1, play b1")
    }

    /// `hero` is cast on an ogre.
    fn cast() -> Trial {
        Trial::new(FIELD, "kind = 'magic', target = 'foe', script = 'trial.rhai'")
            .with(["imp idol hero", "ogre imp"], "summon a1, summon b1, cast a3 b1")
    }

    /// `hero` is cast on three monsters.
    fn cast_on_three() -> Trial {
        Trial::new(FIELD, "kind = 'magic', target = ['foe', 'ally', 'ally'], script = 'trial.rhai'")
            .with(["imp idol hero", "ogre imp"], "summon a1, summon b1, summon a2, summon b2, cast a3 b1 a1 a2")
    }

    /// `hero`, a fire monster of attack 20, has the script as a rule, and attacks an ogre, or to be hurt is attacked by one.
    fn field(step: &str) -> Trial {
        let rules = format!("rules = [{{ on = '{step}', script = 'trial.rhai' }}]");
        let trial = Trial::new(FIELD, &format!("kind = 'monster', element = 'fire', attack = 20, hp = 40, {rules}"));
        match step.contains("hurt") {
            true => trial.with(["ogre imp", "hero imp"], "summon a1, summon b1, attack a1 b1"),
            false => trial.with(["hero imp", "ogre imp"], "summon a1, summon b1, attack a1 b1"),
        }
    }

    /// `hero` has the script as a rule, and attacks an ogre.
    fn siege() -> Trial {
        let hero =
            "kind = 'monster', cost = 1, attack = 20, hp = 40, rules = [{ on = 'after', script = 'trial.rhai' }]";
        Trial::new(SIEGE, hero).with(["hero imp", "ogre imp"], "summon a1, end, summon b1, end, attack a1 b1")
    }

    fn new(mode: &str, hero: &str) -> Trial {
        Trial {
            set: format!("{SHARED}{mode}hero = {{ amount = 7, numbers.bite = 3, {hero} }}\n"),
            decks: [""; 2],
            moves: "",
        }
    }

    fn with(self, decks: [&'static str; 2], moves: &'static str) -> Trial {
        Trial { decks, moves, ..self }
    }

    fn draft(&self, script: &str) -> Draft {
        let files = [("cards/test/set.toml", &*self.set), ("scripts/trial.rhai", script)];
        Draft::read(&fixtures().with_files(files.map(|(path, text)| (path.to_owned(), text.to_owned()))), "test")
    }

    /// Whether reading the script is enough to see that it faults.
    fn is_objected_to(&self, script: &str) -> bool {
        let catalog = self.draft(script).catalog().unwrap();
        super::lint::check(&catalog).iter().any(|(_, _, finding)| finding.weight == super::lint::Weight::Fault)
    }

    fn play(&self, script: &str) -> Result<Game, Stop> {
        let catalog = Arc::new(self.draft(script).catalog().map_err(|problems| Stop::AtLoad(problems.to_string()))?);
        let [a, b] = self.decks.map(|deck| Vec::from_iter(deck.split(' ').map(|id| catalog.cards.find(id).unwrap())));
        let mut referee = super::referee(&catalog);
        let mut game = Game::start(&mut referee, [&a, &b], 0, Hands::Open).map_err(Stop::Fault)?;
        match game.script(&mut referee, &Vec::from_iter(self.moves.split(", "))) {
            Ok(()) => Ok(game),
            Err(PlayError::Fault(fault)) => Err(Stop::Fault(fault)),
            Err(illegal) => panic!("{illegal}"),
        }
    }

    #[track_caller]
    fn game(&self, script: &str) -> Game {
        self.play(script).unwrap_or_else(|stop| panic!("{script}\n{stop}"))
    }

    /// The printed lines, joined by `|`.
    #[track_caller]
    fn prints(&self, script: &str) -> String {
        let events = self.game(script).events(None).into_iter();
        let lines =
            events.filter_map(|event| if let Fact::Print { line, .. } = event.fact { Some(line) } else { None });
        lines.collect::<Vec<_>>().join("|")
    }

    #[track_caller]
    fn assert_values(&self, cases: &[(&str, &str)]) {
        for (expression, value) in cases {
            assert_eq!(self.prints(&format!("print({{ {expression} }});")), *value, "{expression}");
        }
    }

    #[track_caller]
    fn stop(&self, script: &str) -> Stop {
        self.play(script).err().unwrap_or_else(|| panic!("nothing stopped {script:.200}"))
    }

    #[track_caller]
    fn fault(&self, script: &str) -> Fault {
        match self.stop(script) {
            Stop::Fault(fault) => fault,
            at_load => panic!("{script:.200}\n{at_load}"),
        }
    }

    /// Each script is a fault whose reason has these words in it.
    #[track_caller]
    fn assert_faults(&self, cases: &[(&str, &str)]) {
        for (script, words) in cases {
            let fault = self.fault(script);
            assert!(fault.reason.contains(words), "{script:.200}\n{fault}");
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("at load: {0}")]
    AtLoad(String),
    #[error(transparent)]
    Fault(Fault),
}
