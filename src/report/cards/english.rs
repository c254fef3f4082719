//! Rules and flags as English sentences.

use crate::catalog::{
    Action, CardTest, Catalog, Change, Factor, Flag, Kind, ModeKind, Role, Rule, Script, Step, Test, Variable,
    VariableSource, Verb, Verdict, Who,
};

/// Tells the rules of one race, effect or card.
#[derive(Clone, Copy)]
pub struct English<'a> {
    pub catalog: &'a Catalog,
    /// What `"amount"` stands for in these rules. `None` is told as "N".
    pub amount: Option<i32>,
}

/// A verb's number: `None` is the excess damage, which only a battle knows.
struct Quantity {
    size: Option<String>,
    negative: bool,
}

impl English<'_> {
    /// One sentence for each flag, and one for each run of rules with the same step and conditions.
    pub fn sentences(self, flags: &[Flag], rules: &[Rule]) -> Vec<String> {
        let runs = rules.chunk_by(|one, next| {
            let is_change = |rule: &Rule| matches!(rule.action, Action::Change { .. });
            (one.step, &one.when, &one.unless) == (next.step, &next.when, &next.unless)
                && is_change(one)
                && is_change(next)
        });
        flags.iter().map(|&flag| flag_sentence(flag).to_owned()).chain(runs.map(|run| self.sentence(run))).collect()
    }

    fn sentence(self, run: &[Rule]) -> String {
        let mut opening = self.moment(run[0].step).to_owned();
        for (word, tests) in [("if", &run[0].when), ("unless", &run[0].unless)] {
            if !tests.is_empty() {
                opening += &format!(", {word} {}", series(tests.iter().map(|test| self.test(test)), "and"));
            }
        }
        let mut deeds: Vec<String> = Vec::new();
        for rule in run {
            match rule.action {
                Action::Script(id) => return format!("{opening}: {}", self.script(self.catalog.script(id))),
                Action::Change { to, change, variable } => deeds.push(self.change(to, change, variable)),
            }
        }
        // "it heals and it loses" reads better without the second "it".
        if let Some(subject) = ["it ", "the foe "].into_iter().find(|subject| deeds[0].starts_with(subject)) {
            for deed in deeds.iter_mut().skip(1).take_while(|deed| deed.starts_with(subject)) {
                deed.drain(..subject.len());
            }
        }
        format!("{opening}, {}.", series(deeds, "and"))
    }

    pub fn moment(self, step: Step) -> &'static str {
        match (step, self.catalog.mode()) {
            (Step::Reveal, ModeKind::Clash) => "When it is revealed",
            (Step::Reveal, ModeKind::Field) => "When a fight begins",
            (Step::Before, _) => "Before damage",
            (Step::Damage, _) => "As damage is dealt",
            (Step::After, ModeKind::Clash) => "After its round",
            (Step::After, ModeKind::Field) => "After a fight",
            (Step::Summon, _) => "When it is summoned",
            (Step::TurnEnd, _) => "After each of your moves",
            (Step::Death, _) => "When it falls",
        }
    }

    /// What a script says of itself in its opening comment, else its one line of code, else its file.
    pub fn script(self, script: &Script) -> String {
        let lines = || script.source.lines().map(str::trim).filter(|line| !line.is_empty());
        let opening = script.source.trim_start().lines().map(str::trim);
        let comment: Vec<&str> =
            opening.map_while(|line| line.strip_prefix("//")).map(|line| line.trim_matches(['/', '!', ' '])).collect();
        if !comment.is_empty() {
            return comment.join(" ").replace("`amount`", &self.amount_text());
        }
        let what = match lines().collect::<Vec<_>>()[..] {
            [line] if line.chars().count() <= 80 => format!("`{}`", line.trim_end_matches(';')),
            _ if script.inline => "its script".to_owned(),
            _ => script.file.clone(),
        };
        if script.source.contains("amount") {
            format!("Runs {what} with amount {}.", self.amount_text())
        } else {
            format!("Runs {what}.")
        }
    }

    fn test(self, test: &Test) -> String {
        match test {
            Test::Card(who, test) => format!("{} {}", subject(*who), self.card_test(test)),
            Test::Result(verdicts) => {
                let word = |verdict: &Verdict| match verdict {
                    Verdict::Won => "won",
                    Verdict::Lost => "lost",
                    Verdict::Tie => "tied",
                };
                format!("it {}", series(verdicts.iter().map(word), "or"))
            }
            Test::Role(roles) => {
                let word = |role: &Role| if *role == Role::Attacker { "the attacker" } else { "the defender" };
                format!("it is {}", series(roles.iter().map(word), "or"))
            }
        }
    }

    fn card_test(self, test: &CardTest) -> String {
        let catalog = self.catalog;
        let kind = |kind: &Kind| if *kind == Kind::Monster { "a monster" } else { "magic" };
        let (verb, choices) = match test {
            CardTest::Id(ids) => ("is", series(ids.iter().map(|&id| &catalog.cards[id].name), "or")),
            CardTest::Kind(kinds) => ("is", series(kinds.iter().map(kind), "or")),
            CardTest::Race(ids) => ("is", series(ids.iter().map(|&id| with_article(&catalog.races[id].name)), "or")),
            CardTest::Element(ids) => ("is", series(ids.iter().map(|&id| &catalog.elements[id].name), "or")),
            CardTest::Effect(ids) => ("has", series(ids.iter().map(|&id| &catalog.effects[id].name), "or")),
        };
        format!("{verb} {choices}")
    }

    fn change(self, to: Who, change: Change, variable: Option<Variable>) -> String {
        let who = subject(to);
        let whose = if to == Who::Me { "its" } else { "the foe's" };
        let quantity = self.quantity(change.number, variable);
        let effect = || &self.catalog.effects[change.effect()].name;
        match change.verb {
            Verb::AddAttack => format!("{who} {}", quantity.gained("attack")),
            Verb::AddDefense => format!("{who} {}", quantity.gained("defense")),
            Verb::AddMaxHp => format!("{who} {}", quantity.gained("max hp")),
            Verb::AddHp => format!("{who} {} {}", if quantity.negative { "loses" } else { "heals" }, quantity.of("hp")),
            Verb::Stack => format!("{who} {}", quantity.gained(effect())),
            Verb::AddDamage => format!("{who} {}", quantity.dealt()),
            Verb::Carry if to == Who::Me => format!("your next card {}", quantity.dealt()),
            Verb::Carry => format!("the opponent's next card {}", quantity.dealt()),
            Verb::ScaleAttack => format!("{whose} attack {}", scaled_attack(change.factor())),
            Verb::ScaleDamage => format!("{who} deals {}", scaled_damage(change.factor())),
            Verb::SetElement => format!("{who} becomes {}", self.catalog.elements[change.element()].name),
            Verb::Grant => format!("{who} gains {}", effect()),
            Verb::RemoveEffect => format!("{who} loses {}", effect()),
            Verb::ClearEffects => format!("{who} loses all its effects"),
            Verb::Leave => format!("{who} leaves the battle"),
            Verb::Lose => format!("{who} loses the round"),
            Verb::Summon => format!("{who} enters the field"),
            Verb::Withdraw => format!("{who} goes back to reserve"),
        }
    }

    fn amount_text(self) -> String {
        self.amount.map_or("N".to_owned(), |amount| amount.to_string())
    }

    fn quantity(self, number: i32, variable: Option<Variable>) -> Quantity {
        let known = |number: i32| Quantity { size: Some(number.unsigned_abs().to_string()), negative: number < 0 };
        match variable {
            None => known(number),
            Some(Variable { source: VariableSource::Amount, negated }) => match self.amount {
                Some(amount) => known(if negated { -amount } else { amount }),
                None => Quantity { size: Some(self.amount_text()), negative: negated },
            },
            Some(Variable { source: VariableSource::Excess, negated }) => Quantity { size: None, negative: negated },
        }
    }
}

impl Quantity {
    fn of(&self, noun: &str) -> String {
        match &self.size {
            Some(size) => format!("{size} {noun}"),
            None => format!("{noun} equal to the excess damage"),
        }
    }

    fn gained(&self, noun: &str) -> String {
        format!("{} {}", if self.negative { "loses" } else { "gains" }, self.of(noun))
    }

    fn dealt(&self) -> String {
        match &self.size {
            Some(size) => format!("deals {size} {} damage", if self.negative { "less" } else { "more" }),
            None => format!("deals the excess damage {}", if self.negative { "less" } else { "on top" }),
        }
    }
}

fn flag_sentence(flag: Flag) -> &'static str {
    match flag {
        Flag::MagicImmune => "Enemy magic cannot change it.",
        Flag::Guard => "While it is on the field, the enemy must attack a guard.",
        Flag::Stunned => "It cannot attack.",
    }
}

fn subject(who: Who) -> &'static str {
    if who == Who::Me { "it" } else { "the foe" }
}

fn scaled_attack(factor: Factor) -> String {
    match factor.thousandths() {
        0 => "drops to 0".to_owned(),
        500 => "is halved".to_owned(),
        2_000 => "doubles".to_owned(),
        _ => format!("is multiplied by {factor}"),
    }
}

fn scaled_damage(factor: Factor) -> String {
    match factor.thousandths() {
        0 => "no damage".to_owned(),
        500 => "half damage".to_owned(),
        2_000 => "double damage".to_owned(),
        _ => format!("× {factor} damage"),
    }
}

fn with_article(noun: &str) -> String {
    let is_vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']);
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

/// "a", "a or b", "a, b or c".
fn series(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
