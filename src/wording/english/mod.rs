//! Rules as English sentences, made from the templates in the language's tables.
//!
//! | In a template | Becomes |
//! |---|---|
//! | `{who}`, `{object}` | what the verb is aimed at, as the subject or not |
//! | `{side}`, `{you}`, `{it}`, `{other}` | its player; the rule's own; the event's card; the verb's other card |
//! | `{heard}`, `{player}`, `{another}` | in an opening: the cards that are heard; their player; "a" or "another" |
//! | `{me}` | in an opening: "it", or for a player "you" |
//! | any of these as `{who:attack}` | "its attack" |
//! | `[gain]`, `[gain\|lose]`, `[its]` | the form that agrees with the subject; the second for a negative number |
//! | `{number:hp}`, `{more:hp}`, `{count:card}`, `{value}` | "3 hp", "3 less hp", "3 cards", "3"; an effect needs no noun |
//! | `{scaled}`, `{times:damage}` | "doubles", "double damage" |
//! | `{what}`, `{a}` | what the verb names, the latter with an article |
//! | `{event}`, `{home}` | what can be cancelled; where a card goes back to |

mod constants;
mod grammar;
mod groups;
mod speaker;
#[cfg(test)]
mod tests;

use constants::Constants;
use grammar::{Person, Phrase, agreeing, conjugated, plural, with_article};
pub use grammar::{capitalised, series};
use speaker::Speaker;

use crate::catalog::{
    Action, Argument, Body, Card, CardId, Catalog, Change, ElementId, Factor, Flag, Form, Id, Kind, Owner, Quantity,
    Reach, Rule, Script, Selection, Selector, Step, Target, Topic, Whose, Zone,
};

/// Tells the rules of one race, effect, card or player.
#[derive(Clone, Copy)]
pub struct English<'a> {
    catalog: &'a Catalog,
    owner: Owner<'a>,
    known: Constants<'a>,
    me: Body,
}

/// The parts of a change, for a template to draw on.
struct Deed<'a> {
    to: &'a Selection,
    change: Change,
    number: &'a Quantity,
    other: Option<Selector>,
    /// How many rules in a row make it.
    times: usize,
}

impl<'a> English<'a> {
    pub fn of(catalog: &'a Catalog, owner: Owner<'a>) -> English<'a> {
        let me = match owner {
            Owner::Race(..) | Owner::Effect(..) => Body::Fighter,
            Owner::Card(_, card) => catalog.mode().body_of(card.kind),
            Owner::Player(_) => Body::Player,
        };
        let known = Constants { amount: owner.card().map(|card| card.amount), numbers: owner.numbers() };
        English { catalog, owner, known, me }
    }

    pub fn with_amount(self, amount: Option<i32>) -> English<'a> {
        English { known: Constants { amount, ..self.known }, ..self }
    }

    /// For an effect, which a fighter or a player may have.
    pub fn on(self, bearer: Body) -> English<'a> {
        English { me: bearer, ..self }
    }

    /// Its flags, and the rules that belong to no option or ability.
    pub fn sentences(self) -> Vec<String> {
        self.flags().into_iter().chain(self.own_rules()).collect()
    }

    pub fn flags(self) -> Vec<String> {
        let sentence = |flag: &Flag| match self.me {
            Body::Player => format!("You {}.", conjugated(flag.row().phrases[0], Person::You)),
            Body::Fighter | Body::Spell => flag.row().text.to_owned(),
        };
        self.owner.flags().iter().map(sentence).collect()
    }

    pub fn own_rules(self) -> Vec<String> {
        let mut sentences = self.rules(self.owner.rules().iter().filter(|rule| rule.choice.is_none()));
        if let Some(first) = sentences.first_mut().filter(|_| self.is_trap()) {
            first.insert_str(0, "Trap: ");
        }
        sentences
    }

    /// One sentence for each run of rules that differ only in their changes.
    pub fn rules(self, rules: impl Iterator<Item = &'a Rule>) -> Vec<String> {
        let told: Vec<&Rule> = rules.filter(|rule| !self.is_bookkeeping(rule)).collect();
        let runs = told.chunk_by(|one, next| {
            let is_change = |rule: &Rule| matches!(rule.action, Action::Change { .. });
            (one.step, &one.of, &one.when, &one.unless, &one.lasts)
                == (next.step, &next.of, &next.when, &next.unless, &next.lasts)
                && is_change(one)
                && is_change(next)
        });
        runs.map(|run| self.sentence(run)).collect()
    }

    /// A magic card's script, with its step unless that is the usual one.
    pub fn card_script(self) -> Option<String> {
        let rule = self.card()?.script_rule()?;
        let Action::Script(script) = rule.action else { return None };
        Some(if rule.step == Step::Before { self.script(self.catalog.script(script)) } else { self.sentence(&[&rule]) })
    }

    /// "any ally", "the foe at position 2", "any dead ally and any enemy Goblin".
    pub fn aim(self, targets: &[Target]) -> String {
        let rule = Rule::new(Step::Cast, Action::Script(<_>::default()));
        let one = |target| Speaker::new(self, &rule, false).target(target);
        if targets.is_empty() { "no target".to_owned() } else { series(targets.iter().map(one), "and") }
    }

    fn card(self) -> Option<&'a Card> {
        self.owner.card()
    }

    fn is_trap(self) -> bool {
        self.card().is_some_and(|card| card.is_trap)
    }

    fn is_bookkeeping(self, rule: &Rule) -> bool {
        matches!(rule.action, Action::Change { change, .. }
            if change.verb.row().form == Form::Effect && self.catalog.effects[change.effect()].is_hidden)
    }

    fn sentence(self, run: &[&Rule]) -> String {
        let rule = run[0];
        let is_the_move =
            rule.choice.is_some() || (rule.step == Step::Cast && self.me == Body::Spell && !rule.is_listener());
        let is_an_aura = rule.step == Step::Aura;
        let has_opening = !is_the_move && (!is_an_aura || matches!(rule.action, Action::Script(_)));
        let mut speaker = Speaker::new(self, rule, has_opening);
        let mut clauses = Vec::from_iter(has_opening.then(|| self.opening(rule, &mut speaker)));
        for (word, tests) in [(if is_an_aura { "while" } else { "if" }, &rule.when), ("unless", &rule.unless)] {
            clauses.extend((!tests.is_empty()).then(|| format!("{word} {}", speaker.condition(tests))));
        }
        if let Action::Script(id) = rule.action {
            let lasting = speaker.duration(None).map(|time| format!(" The changes last {time}."));
            let script = self.script(self.catalog.script(id)) + lasting.as_deref().unwrap_or_default();
            return if clauses.is_empty() { script } else { format!("{}: {script}", capitalised(&clauses.join(", "))) };
        }
        clauses.push(self.deeds(run, &mut speaker));
        capitalised(&clauses.join(", ")) + "."
    }

    fn opening(self, rule: &Rule, speaker: &mut Speaker) -> String {
        let row = rule.step.row();
        let openings = match self.catalog.mode() {
            mode if mode.has_sealed_picks() => row.sealed_openings,
            mode if mode.has_mana() => row.mana_openings,
            _ => row.openings,
        };
        let is_heard = if rule.step.is_of_a_side() { speaker.heard_sides() == [true; 2] } else { rule.is_listener() };
        let opening = self.fill(openings[usize::from(is_heard)], speaker, None, None).0;
        if self.is_trap() { opening.replace("Whenever", "When").replace("whenever", "when") } else { opening }
    }

    fn deeds(self, run: &[&Rule], speaker: &mut Speaker) -> String {
        let (mut deeds, mut subject) = (Vec::new(), None);
        for alike in run.chunk_by(|one, next| one.action == next.action) {
            let (rule, times) = (alike[0], alike.len());
            let Action::Change { to, change, number, other } = &rule.action else { continue };
            let deed = Deed {
                to,
                change: *change,
                number: number.as_ref().unwrap_or(&Quantity::Fixed(0)),
                other: *other,
                times,
            };
            let template = change.verb.row().text[usize::from(rule.step == Step::Aura)];
            let (lead, predicate) = template.split_once(' ').unwrap_or_default();
            // "it heals and it loses" reads better without the second "it". Chance picks anew for each change.
            let is_one = !to.selectors.iter().any(|selector| selector.row().group.is_some_and(|group| group.is_random));
            let own = (is_one
                && (lead == "{who}" || (lead == "{side}" && to.plain().is_some_and(Selector::is_single))))
            .then_some((lead, to));
            let text = match subject.filter(|&(known, _)| Some(known) == own) {
                Some((_, person)) => self.fill(predicate, speaker, Some(&deed), Some(person)).0,
                None => {
                    let (text, person) = self.fill(template, speaker, Some(&deed), None);
                    subject = own.filter(|_| deeds.is_empty()).map(|own| (own, person));
                    text
                }
            };
            let text = match times {
                _ if times == 1 || (template.contains("{a}") && change.verb.row().reach == Reach::Side) => text,
                2 => format!("{text} (twice)"),
                _ => format!("{text} ({times} times)"),
            };
            deeds.push((text, speaker.duration(Some(to))));
        }
        let shared = deeds.first().and_then(|first| first.1.clone().filter(|_| deeds.iter().all(|it| it.1 == first.1)));
        let timed = |text: String, time: Option<String>| time.map_or(text.clone(), |time| format!("{text} {time}"));
        let deeds = deeds.into_iter().map(|(text, time)| timed(text, time.filter(|_| shared.is_none())));
        timed(series(deeds, "and"), shared.clone())
    }

    /// The text, and the person of its subject. It goes from left to right, as "it" depends on what came before.
    fn fill(
        self,
        template: &str,
        speaker: &mut Speaker,
        deed: Option<&Deed>,
        subject: Option<Person>,
    ) -> (String, Person) {
        let (mut text, mut rest, mut subject) = (String::new(), template, subject);
        while let Some((before, mark)) = rest.find(['{', '[']).map(|at| rest.split_at(at)) {
            let (slot, after) = mark[1..].split_once(['}', ']']).unwrap_or_default();
            let (name, noun) = slot.split_once(':').unwrap_or((slot, ""));
            let person = subject.unwrap_or(Person::One);
            text += before;
            text += &if mark.starts_with('[') {
                let (usual, opposite) = slot.split_once('|').unwrap_or((slot, slot));
                agreeing(
                    if deed.is_some_and(|deed| self.known.is_negative(deed.number)) { opposite } else { usual },
                    person,
                )
            } else if let Some(party) = self.party(name, speaker, deed) {
                subject.get_or_insert(party.person);
                if noun.is_empty() { party.text } else { party.owning(noun) }
            } else {
                deed.and_then(|deed| self.detail((name, noun), speaker, deed, person)).unwrap_or(format!("{{{slot}}}"))
            };
            rest = after;
        }
        (text + rest, subject.unwrap_or(Person::One))
    }

    /// The cards or players that a slot stands for.
    fn party(self, slot: &str, speaker: &mut Speaker, deed: Option<&Deed>) -> Option<Phrase> {
        Some(match slot {
            "heard" => Phrase::one(speaker.heard()),
            "player" => speaker.heard_player(),
            "me" => Phrase::one(if self.me == Body::Player { "you" } else { "it" }),
            "another" => {
                let is_magic = self.card().is_some_and(|card| card.kind == Kind::Magic && !card.is_trap);
                let is_one_of_them = is_magic && speaker.heard_sides()[0] && !speaker.rule.of.contains(&Whose::Me);
                Phrase::one(if is_one_of_them { "another" } else { "a" })
            }
            "you" => Phrase::one("you"),
            "it" => speaker.subject(Selector::It),
            "who" => speaker.selection(deed?.to, true),
            "object" => speaker.selection(deed?.to, false),
            "side" => speaker.holder(deed?.to),
            "other" => speaker.selection(&Selection::of(deed?.other?), false),
            _ => return None,
        })
    }

    fn detail(self, (slot, noun): (&str, &str), speaker: &mut Speaker, deed: &Deed, person: Person) -> Option<String> {
        let what = self.what(deed.change, speaker.rule.step, person);
        let noun = if noun.is_empty() { &what } else { noun };
        Some(match slot {
            "number" => speaker.so_much(deed.number, noun),
            "more" => speaker.so_much_more(deed.number, noun),
            "count" => match speaker.so_much(deed.number, noun).split_once(' ') {
                Some(("1", rest)) => format!("a {rest}"),
                Some((size, rest)) => {
                    format!("{size} {rest}").replacen(noun, &plural(noun), 1).replace("that much", "that many")
                }
                None => return None,
            },
            "value" => speaker.value(deed.number),
            "scaled" => scaled(deed.change.factor()),
            "times" => times(deed.change.factor(), noun),
            "what" => what,
            "a" if deed.times > 1 && deed.change.verb.row().reach == Reach::Side => {
                format!("{} {}", deed.times, plural(&what))
            }
            "a" => with_article(&what),
            "event" => speaker.rule.step.row().event.to_owned(),
            "home" => {
                let is_magic = speaker.zones(deed.to).contains(&Zone::Used) || speaker.is_a_spell(deed.to);
                if is_magic || !self.catalog.mode().has_reserve() { "its owner's hand" } else { "reserve, as printed" }
                    .to_owned()
            }
            _ => return None,
        })
    }

    /// The name of what a change names.
    fn what(self, change: Change, step: Step, person: Person) -> String {
        let (catalog, index) = (self.catalog, usize::from(change.subject));
        match change.verb.argument() {
            Argument::Named(Topic::Effect) | Argument::EffectAndNumber => catalog.effects[change.effect()].name.clone(),
            Argument::Named(Topic::Element) => catalog.elements[ElementId::from_index(index)].name.clone(),
            Argument::Named(Topic::Card) => catalog.cards[CardId::from_index(index)].name.clone(),
            Argument::Named(Topic::Flag) => {
                conjugated(change.flag().row().phrases[usize::from(step != Step::Aura)], person)
            }
            Argument::Named(topic) => topic.spelling(catalog, index as i64).to_owned(),
            Argument::Nothing | Argument::Number | Argument::Factor | Argument::Other => String::new(),
        }
    }

    /// What a script says of itself in its opening comment, else its one line of code, else its file.
    fn script(self, script: &Script) -> String {
        let lines = || script.as_written().lines().map(str::trim).filter(|line| !line.is_empty());
        let opening = script.as_written().trim_start().lines().map(str::trim);
        let comment: Vec<&str> =
            opening.map_while(|line| line.strip_prefix("//")).map(|line| line.trim_matches(['/', '!', ' '])).collect();
        let amount = ("amount".to_owned(), self.known.amount_text());
        let named = self.known.numbers.0.iter().map(|(name, number)| (format!("numbers.{name}"), number.to_string()));
        let numbers = [amount].into_iter().chain(named);
        if !comment.is_empty() {
            return numbers.fold(comment.join(" "), |text, (name, number)| text.replace(&format!("`{name}`"), &number));
        }
        let what = match lines().collect::<Vec<_>>()[..] {
            [line] if line.chars().count() <= 80 => format!("`{}`", line.trim_end_matches(';')),
            _ if script.inline => "its script".to_owned(),
            _ => script.file.clone(),
        };
        let read = numbers.filter(|(name, _)| script.as_written().contains(name));
        match series(read.map(|(name, number)| format!("{} {number}", name.trim_start_matches("numbers."))), "and") {
            read if read.is_empty() => format!("Runs {what}."),
            read => format!("Runs {what} with {read}."),
        }
    }
}

fn scaled(factor: Factor) -> String {
    match factor.thousandths() {
        0 => "drops to 0".to_owned(),
        500 => "is halved".to_owned(),
        2_000 => "doubles".to_owned(),
        _ => format!("is multiplied by {factor}"),
    }
}

fn times(factor: Factor, noun: &str) -> String {
    match factor.thousandths() {
        0 => format!("no {noun}"),
        500 => format!("half {noun}"),
        2_000 => format!("double {noun}"),
        _ => format!("× {factor} {noun}"),
    }
}
