//! The words for cards, tests and numbers within one sentence. "It" is used only while it can mean one card.

use super::English;
use super::constants::Constants;
use super::grammar::{Person, Phrase, conjugated, plural, series, spaced, with_article};
use super::groups::{Noun, both_sides, census_words, is_a_pile, is_whole, places, relative};
use crate::catalog::{
    Body, CardTest, Comparison, EffectId, Group, Kind, Measure, ModeKind, Owner, Quantity, Role, Rule, Selection,
    Selector, Step, Target, TargetSide, Test, Verdict, Whose, Zone,
};

pub struct Speaker<'a> {
    english: English<'a>,
    known: Constants<'a>,
    pub rule: &'a Rule,
    pronoun: Pronoun,
    /// The foe is never "it", so it leaves the pronoun to the card whose rule this is, as a subject at least.
    is_foe_nearer: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pronoun {
    /// No card has been named yet.
    Free,
    Means(Selector),
    Ambiguous,
}

impl<'a> Speaker<'a> {
    pub fn new(english: English<'a>, rule: &'a Rule, has_opening: bool) -> Speaker<'a> {
        let speaker = Speaker { english, known: english.known, rule, pronoun: Pronoun::Free, is_foe_nearer: false };
        let pronoun = match has_opening && !speaker.is_about_a_player() {
            true if speaker.heard_players().contains(&true) => Pronoun::Ambiguous,
            true if rule.is_listener() => Pronoun::Means(Selector::It),
            true if english.me != Body::Player => Pronoun::Means(Selector::Me),
            _ => Pronoun::Free,
        };
        Speaker { pronoun, ..speaker }
    }

    fn mode(&self) -> ModeKind {
        self.english.catalog.mode()
    }

    /// Whether the rule hears its own side, and the other.
    pub fn heard_sides(&self) -> [bool; 2] {
        let has = |wanted: &[Whose]| self.rule.of.iter().any(|whose| *whose == Whose::Any || wanted.contains(whose));
        [has(&[Whose::Me, Whose::Ally, Whose::Player]), has(&[Whose::Foe, Whose::Opponent])]
    }

    /// Whether it hears what happens to its own player, and to the other, in a step that cards have too.
    fn heard_players(&self) -> [bool; 2] {
        let has = |whose| self.rule.of.contains(&whose);
        let is_mine = self.english.me == Body::Player && self.rule.step.comes_to_players(self.mode());
        [has(Whose::Player) || (is_mine && has(Whose::Me)), has(Whose::Opponent)]
    }

    fn hears_cards(&self) -> bool {
        self.rule.of.iter().any(|whose| match whose {
            Whose::Me => self.english.me != Body::Player || !self.rule.step.comes_to_players(self.mode()),
            Whose::Ally | Whose::Foe | Whose::Any => true,
            Whose::Player | Whose::Opponent => false,
        })
    }

    /// Whether `it` can only be a player.
    fn is_about_a_player(&self) -> bool {
        self.rule.step.is_of_a_side() || !self.hears_cards()
    }

    pub fn heard_player(&self) -> Phrase {
        Phrase::one(player_of(self.heard_sides()))
    }

    /// The cards and players whose events the rule hears.
    pub fn heard(&self) -> String {
        let players = Some(self.heard_players()).filter(|sides| sides.contains(&true)).map(player_of);
        series(players.map(str::to_owned).into_iter().chain(self.hears_cards().then(|| self.heard_cards())), "or")
    }

    fn heard_cards(&self) -> String {
        let (noun, is_a_fighter) = (self.fighter(), self.english.me == Body::Fighter);
        let has_me = self.rule.of.contains(&Whose::Me);
        let has_allies = self.rule.of.iter().any(|whose| matches!(whose, Whose::Ally | Whose::Any));
        let leaves_me_out = is_a_fighter && !has_me;
        let has_foes = self.rule.of.iter().any(|whose| matches!(whose, Whose::Foe | Whose::Any));
        match (has_allies, has_foes) {
            (true, true) if leaves_me_out => format!("another {noun}"),
            (true, true) => format!("any {noun}"),
            (true, false) if leaves_me_out => "another ally".to_owned(),
            (true, false) => format!("one of your {}", plural(noun)),
            (false, false) => "this card".to_owned(),
            (false, _) if has_me && is_a_fighter => format!("this card or an enemy {noun}"),
            (false, _) => format!("an enemy {noun}"),
        }
    }

    fn fighter(&self) -> &'static str {
        if self.mode().has_lines() { "monster" } else { "card" }
    }

    /// Of two words for the same card or player, the one that is told.
    fn resolved(&self, selector: Selector) -> Selector {
        match (selector, self.is_about_a_player(), self.heard_sides()) {
            (Selector::It, true, [true, false]) => Selector::Player,
            (Selector::It, true, [false, true]) => Selector::Opponent,
            (Selector::It, false, _) if !self.rule.is_listener() => self.resolved(Selector::Me),
            (Selector::Me, ..) if self.english.me == Body::Player => Selector::Player,
            _ => selector,
        }
    }

    pub fn subject(&mut self, selector: Selector) -> Phrase {
        self.mention(selector, true)
    }

    fn mention(&mut self, selector: Selector, is_subject: bool) -> Phrase {
        let (selector, step) = (self.resolved(selector), self.rule.step);
        let name = match selector {
            // A player can have an effect too.
            Selector::Me if matches!(self.english.owner, Owner::Effect(..)) => "the bearer".to_owned(),
            Selector::Target if step.has_foe() => "the other fighter".to_owned(),
            Selector::Target if self.targets().len() > 1 => "the first target".to_owned(),
            _ => selector.row().phrases[0].replace(
                "{one}",
                if self.is_about_a_player() {
                    "player"
                } else if self.heard_players().contains(&true) {
                    "monster or player"
                } else if step.subjects(self.mode()).has(Body::Spell) {
                    "card"
                } else {
                    self.fighter()
                },
            ),
        };
        let is_a_player = matches!(selector, Selector::Player | Selector::Opponent)
            || (selector == Selector::It && self.is_about_a_player());
        // On its own card, a fighter needs no introduction.
        let is_known = selector == Selector::Me && self.english.me == Body::Fighter;
        match self.pronoun {
            _ if is_a_player => {}
            _ if selector == Selector::Foe => self.is_foe_nearer = true,
            Pronoun::Means(meant) if meant == selector && !is_subject && self.is_foe_nearer => {}
            Pronoun::Means(meant) if meant == selector => return self.it(selector),
            Pronoun::Free if is_known => return self.it(selector),
            Pronoun::Free => self.pronoun = Pronoun::Means(selector),
            Pronoun::Means(_) | Pronoun::Ambiguous => self.pronoun = Pronoun::Ambiguous,
        }
        Phrase::one(name)
    }

    fn it(&mut self, selector: Selector) -> Phrase {
        (self.pronoun, self.is_foe_nearer) = (Pronoun::Means(selector), false);
        Phrase::one("it")
    }

    /// Those of the move that the rule is part of.
    fn targets(&self) -> &'a [Target] {
        let card = self.english.card().filter(|_| self.rule.step.is_move() && !self.rule.is_listener());
        card.map_or(&[], |card| card.targets_of(self.rule.step, self.rule.choice))
    }

    fn aimed_at(&self, selector: Selector) -> Option<&'a Target> {
        let index =
            [Selector::Target, Selector::SecondTarget, Selector::ThirdTarget].iter().position(|it| *it == selector);
        self.targets().get(index?)
    }

    /// Whether it is on the side of the rule's card, if that is certain.
    fn is_own(&self, to: &Selection) -> Option<bool> {
        let is_own = |&selector: &Selector| match self.resolved(selector) {
            Selector::Me | Selector::Player => Some(true),
            Selector::Foe | Selector::Opponent => Some(false),
            Selector::It => Some(self.heard_sides()).filter(|[own, other]| own != other).map(|[own, _]| own),
            selector => match self.aimed_at(selector).map(|target| target.side) {
                Some(side) => (side != TargetSide::Any).then_some(side == TargetSide::Ally),
                None => selector.row().group.map(|group| group.is_own),
            },
        };
        let first = is_own(&to.selectors[0]);
        first.filter(|_| to.selectors.iter().all(|selector| is_own(selector) == first))
    }

    /// Those that its cards are taken from, if any are named.
    pub fn zones(&self, to: &Selection) -> Vec<Zone> {
        let of_targets = to.selectors.iter().filter_map(|&selector| Some(self.aimed_at(selector)?.zone));
        let tested = to.filter.iter().flat_map(|test| if let CardTest::Zone(zones) = test { &zones[..] } else { &[] });
        of_targets.chain(tested.copied()).collect()
    }

    pub fn is_a_spell(&self, to: &Selection) -> bool {
        to.selectors.iter().any(|&selector| match self.resolved(selector) {
            Selector::Me => self.english.me == Body::Spell,
            Selector::It => self.rule.step.subjects(self.mode()).has(Body::Spell),
            _ => false,
        })
    }

    /// The player of what a verb is aimed at.
    pub fn holder(&mut self, to: &Selection) -> Phrase {
        let plain = to.plain().filter(|selector| selector.is_single());
        let is_a_player = plain == Some(Selector::It) && self.is_about_a_player();
        let players = to.selectors.iter().all(|&it| matches!(self.resolved(it), Selector::Player | Selector::Opponent));
        match self.is_own(to).map(|is_own| Phrase::one(if is_own { "you" } else { "the opponent" })) {
            _ if is_a_player || players => self.selection(to, true),
            Some(player) if plain.is_some() => player,
            Some(player) => {
                Phrase { text: format!("for {}, {}", self.selection(to, false).text, player.text), ..player }
            }
            None => Phrase::one(self.selection(to, false).owning("owner")),
        }
    }

    /// One at a time, as in "each enemy monster", or in an aura all at once.
    pub fn selection(&mut self, to: &Selection, is_subject: bool) -> Phrase {
        self.cards(to, is_subject, self.rule.step == Step::Aura)
    }

    fn cards(&mut self, to: &Selection, is_subject: bool, is_plural: bool) -> Phrase {
        let mut parts = Vec::new();
        let everyone = both_sides(to);
        for &selector in &to.selectors {
            match selector.row().group {
                None => parts.push(self.single(selector, to, is_subject)),
                Some(group) if everyone.is_some() && is_whole(group) => {}
                Some(group) => parts.push(self.group(to, Some((selector, group)), group.has_me, is_plural)),
            }
        }
        parts.extend(everyone.map(|has_me| self.group(to, None, has_me, is_plural)));
        match &parts[..] {
            [_] => parts.remove(0),
            _ => Phrase { text: series(parts.iter().map(|part| &part.text), "and"), person: Person::Many },
        }
    }

    fn single(&mut self, selector: Selector, to: &Selection, is_subject: bool) -> Phrase {
        let Phrase { mut text, person } = self.mention(selector, is_subject);
        let pronoun = if person == Person::You { "you" } else { "it" };
        for (word, tests) in [("if", &to.filter), ("unless", &to.except)].into_iter().filter(|it| !it.1.is_empty()) {
            let predicates = tests.iter().map(|test| conjugated(&self.predicate(test), person));
            text += &format!(" ({word} {pronoun} {})", series(predicates, "and"));
        }
        Phrase { text, person }
    }

    /// Without a `selector`, the cards of both sides.
    fn group(&mut self, to: &Selection, selector: Option<(Selector, Group)>, has_me: bool, is_plural: bool) -> Phrase {
        self.pronoun = Pronoun::Ambiguous;
        let (noun, group) = (self.noun(&to.filter), selector.map(|(_, group)| group));
        let is_random = group.is_some_and(|group| group.is_random);
        let is_plural = is_plural && !is_random;
        let is_among_them = self.english.me != Body::Player && group.is_none_or(|group| group.is_own);
        let other = if is_among_them && !has_me { "other" } else { "" };
        // "Each monster" alone would take in those in reserve.
        let is_the_field = group.is_none() && to.zones().is_empty() && self.mode().has_lines();
        let place = places(
            self.mode(),
            if is_the_field { &[Zone::Field] } else { &noun.zones },
            group.map(|group| group.is_own),
        );
        let template = match selector.filter(|_| !noun.zones.iter().any(|&zone| is_a_pile(zone))) {
            Some((selector, _)) => selector.row().phrases[usize::from(is_plural)].to_owned(),
            None if is_random => spaced(["a random", other, "{one}"]),
            None if is_plural => spaced(["all", other, "{many}"]),
            None => spaced(["each", other, "{one}"]),
        };
        let (word, person) =
            if template.contains("{many}") { (&noun.many, Person::Many) } else { (&noun.one, Person::One) };
        let head = template.replace("{many}", "{one}").replace("{one}", word);
        let text = spaced([&*head, &place, &relative(&noun.traits, person), &self.exception(&to.except)]);
        Phrase { text, person: if is_plural { Person::Many } else { Person::One } }
    }

    fn exception(&mut self, tests: &[CardTest]) -> String {
        if tests.is_empty() {
            return String::new();
        }
        let noun = self.noun(tests);
        let (head, place) = (if noun.is_plain { "those" } else { &noun.many }, places(self.mode(), &noun.zones, None));
        format!("({})", spaced(["except", head, &place, &relative(&noun.traits, Person::Many)]))
    }

    pub fn target(&mut self, target: &Target) -> String {
        self.pronoun = Pronoun::Ambiguous;
        let tests: Vec<CardTest> = target.filter.iter().cloned().chain([CardTest::Zone(vec![target.zone])]).collect();
        let (noun, side) =
            (self.noun(&tests), (target.side != TargetSide::Any).then_some(target.side == TargetSide::Ally));
        let head = match side.filter(|_| !is_a_pile(target.zone)) {
            None => noun.one,
            Some(is_own) => match noun.one.strip_suffix(self.fighter()) {
                Some(adjectives) => format!("{adjectives}{}", target.side),
                None => format!("{} {}", if is_own { "allied" } else { "enemy" }, noun.one),
            },
        };
        let place = if target.zone == Zone::Field { String::new() } else { places(self.mode(), &noun.zones, side) };
        let position = target.position.map(|position| format!("at position {position}")).unwrap_or_default();
        let article = if target.position.is_some() && side.is_some() { "the" } else { "any" };
        let players = match side {
            _ if !target.has_players => "",
            None => "or player",
            Some(true) => "or you",
            Some(false) => "or the opponent",
        };
        spaced([article, &head, players, &place, &position, &relative(&noun.traits, Person::One)])
    }

    fn noun(&mut self, tests: &[CardTest]) -> Noun {
        let catalog = self.english.catalog;
        // In a filter, "its" would seem to mean the card that is tested.
        if tests.iter().any(|test| matches!(test, CardTest::Number(.., bound) if self.known.value(bound).is_none())) {
            self.pronoun = Pronoun::Ambiguous;
        }
        let (mut adjectives, mut zones, mut traits) = (Vec::new(), Vec::new(), Vec::new());
        let (mut races, mut kind, mut names) = (Vec::new(), None, String::new());
        for test in tests {
            match test {
                CardTest::Race(ids) => races = ids.iter().map(|&id| catalog.races[id].name.as_str()).collect(),
                CardTest::Kind(kinds) => kind = if let [only] = kinds[..] { Some(only) } else { None },
                CardTest::Id(ids) => names = series(ids.iter().map(|&id| &catalog.cards[id].name), "or"),
                CardTest::Element(ids) => {
                    adjectives.push(series(ids.iter().map(|&id| &catalog.elements[id].name), "or"))
                }
                CardTest::Tag(ids) => adjectives.push(series(ids.iter().map(|&id| catalog.tags.spelling(id)), "or")),
                CardTest::Zone(named) if named == &[Zone::Dead] => adjectives.insert(0, Zone::Dead.to_string()),
                CardTest::Zone(named) => zones.clone_from(named),
                CardTest::Effect(_)
                | CardTest::Flag(_)
                | CardTest::Side(_)
                | CardTest::Number(..)
                | CardTest::Extreme(..) => traits.push(self.predicate(test)),
            }
        }
        let is_plain = adjectives.is_empty() && races.is_empty() && kind.is_none() && names.is_empty();
        let general = match kind {
            Some(Kind::Monster) => "monster",
            Some(Kind::Magic) => "magic card",
            None if zones.iter().any(|&zone| is_a_pile(zone)) => "card",
            None => self.fighter(),
        };
        let heads = if races.is_empty() { vec![general] } else { races };
        let named = if names.is_empty() { names } else { format!("named {names}") };
        let [one, many] = [series(&heads, "or"), series(heads.iter().map(|head| plural(head)), "and")]
            .map(|head| spaced(adjectives.iter().map(String::as_str).chain([&*head, &named])));
        Noun { one, many, is_plain, zones, traits }
    }

    pub fn condition(&mut self, tests: &[Test]) -> String {
        let mut clauses: Vec<String> = Vec::new();
        for test in tests {
            let clause = if self.is_secret(test) { "a hidden condition holds".to_owned() } else { self.test(test) };
            if !clauses.contains(&clause) {
                clauses.push(clause);
            }
        }
        series(clauses, "and")
    }

    fn is_secret(&self, test: &Test) -> bool {
        let is_hidden = |&effect: &EffectId| self.english.catalog.effects[effect].is_hidden;
        match test {
            Test::Card(_, CardTest::Effect(effects)) => effects.iter().any(is_hidden),
            Test::Card(_, CardTest::Number(measure, ..)) => measure.effect.iter().any(is_hidden),
            _ => false,
        }
    }

    fn test(&mut self, test: &Test) -> String {
        match test {
            Test::Card(who, test) => {
                let subject = self.subject(*who);
                format!("{} {}", subject.text, conjugated(&self.predicate(test), subject.person))
            }
            Test::Result(verdicts) => {
                let word = |verdict: &Verdict| match verdict {
                    Verdict::Won => "won",
                    Verdict::Lost => "lost",
                    Verdict::Tie => "tied",
                };
                format!("{} {}", self.subject(Selector::It).text, series(verdicts.iter().map(word), "or"))
            }
            Test::Role(roles) => {
                let word = |role: &Role| if *role == Role::Attacker { "the attacker" } else { "the defender" };
                format!("{} is {}", self.subject(Selector::It).text, series(roles.iter().map(word), "or"))
            }
            Test::Number(number, comparison, bound) => match (number, self.known.value(bound)) {
                (Quantity::Count(counted), Some(bound)) if let Some(words) = census_words(counted) => {
                    self.census(counted, words, *comparison, bound)
                }
                _ => {
                    format!("{} is {}", self.value(number), self.compared(*comparison, bound).trim_start_matches("of "))
                }
            },
        }
    }

    /// "you have at least 3 other Goblins".
    fn census(
        &mut self,
        counted: &Selection,
        [opening, other]: [&str; 2],
        comparison: Comparison,
        bound: i64,
    ) -> String {
        let size = match (comparison, bound) {
            (Comparison::Exactly | Comparison::AtMost, 0) | (Comparison::Below, 1) => "no".to_owned(),
            (Comparison::Exactly, _) => format!("exactly {bound}"),
            (Comparison::AtLeast, _) => format!("at least {bound}"),
            (Comparison::AtMost, _) => format!("at most {bound}"),
            (Comparison::Above, _) => format!("more than {bound}"),
            (Comparison::Below, _) => format!("fewer than {bound}"),
        };
        let noun = self.noun(&counted.filter);
        let (word, person) = if size.ends_with(" 1") { (&noun.one, Person::One) } else { (&noun.many, Person::Many) };
        if person == Person::One {
            self.pronoun = Pronoun::Ambiguous;
        }
        let (opening, place) = (conjugated(opening, person), places(self.mode(), &noun.zones, None));
        spaced([
            &*opening,
            &size,
            other,
            word,
            &place,
            &relative(&noun.traits, person),
            &self.exception(&counted.except),
        ])
    }

    /// With its verb in brackets.
    fn predicate(&mut self, test: &CardTest) -> String {
        let catalog = self.english.catalog;
        let kind = |kind: &Kind| if *kind == Kind::Monster { "a monster" } else { "magic" };
        let (verb, rest) = match test {
            CardTest::Id(ids) => ("be", series(ids.iter().map(|&id| &catalog.cards[id].name), "or")),
            CardTest::Kind(kinds) => ("be", series(kinds.iter().map(kind), "or")),
            CardTest::Race(ids) => ("be", series(ids.iter().map(|&id| with_article(&catalog.races[id].name)), "or")),
            CardTest::Element(ids) => ("be", series(ids.iter().map(|&id| &catalog.elements[id].name), "or")),
            CardTest::Effect(ids) => ("have", series(ids.iter().map(|&id| self.effect(id)), "or")),
            CardTest::Tag(ids) => {
                ("be", with_article(&series(ids.iter().map(|&id| catalog.tags.spelling(id)), "or")) + " card")
            }
            CardTest::Flag(flags) => return series(flags.iter().map(|flag| flag.row().phrases[0]), "or"),
            CardTest::Side(TargetSide::Ally) => ("be", "on your side".to_owned()),
            CardTest::Side(_) => ("be", "on the opponent's side".to_owned()),
            CardTest::Zone(zones) => ("be", places(self.mode(), zones, None)),
            CardTest::Number(measure, comparison, bound) => {
                ("have", format!("{} {}", self.measure(*measure), self.compared(*comparison, bound)))
            }
            CardTest::Extreme(measure, end) => ("have", format!("the {end} {}", self.measure(*measure))),
        };
        format!("[{verb}] {rest}")
    }

    fn effect(&self, id: EffectId) -> &'a str {
        let effect = &self.english.catalog.effects[id];
        if effect.is_hidden { "a hidden mark" } else { &effect.name }
    }

    fn measure(&self, Measure { property, effect }: Measure) -> &'a str {
        match effect.map(|effect| &self.english.catalog.effects[effect]) {
            Some(effect) if effect.is_hidden => "hidden count",
            Some(effect) => &effect.name,
            None => property.row().noun,
        }
    }

    fn compared(&mut self, comparison: Comparison, bound: &Quantity) -> String {
        let (is_known, bound) = (self.known.value(bound).is_some(), self.value(bound));
        match comparison {
            Comparison::Exactly if is_known => bound,
            Comparison::AtLeast if is_known => format!("{bound} or more"),
            Comparison::AtMost if is_known => format!("{bound} or less"),
            Comparison::Exactly => format!("equal to {bound}"),
            Comparison::AtLeast => format!("of at least {bound}"),
            Comparison::AtMost => format!("of at most {bound}"),
            Comparison::Above | Comparison::Below => format!("{comparison} {bound}"),
        }
    }

    /// How long the rule's changes to these cards hold.
    pub fn duration(&mut self, to: Option<&Selection>) -> Option<String> {
        let (turns, step) = (self.rule.lasts.as_ref()?, self.rule.step);
        let is_own_turn =
            (step.is_move() || step.is_of_a_side()) && step != Step::Start && self.heard_sides() == [true, false];
        let is_one = self.known.value(turns).is_some_and(|turns| turns <= 1);
        let whose = match to.and_then(|to| self.is_own(to)) {
            _ if self.mode().has_sealed_picks() && is_one => {
                return Some("until the end of the round".into());
            }
            _ if self.mode().has_sealed_picks() => {
                return Some(format!("for {}", self.so_many(turns, "rounds")));
            }
            Some(true) if is_one && is_own_turn => "the",
            Some(true) => "your",
            Some(false) => "the opponent's",
            None if to.is_some() => "its owner's",
            None => "the changed side's",
        };
        Some(match self.known.plain_size(turns) {
            _ if is_one => format!("until the end of {whose} turn"),
            Some(size) => format!("for {size} of {whose} turns"),
            None => format!("for as many of {whose} turns as {}", self.value(turns)),
        })
    }

    fn so_many(&mut self, number: &Quantity, nouns: &str) -> String {
        self.known
            .plain_size(number)
            .map_or_else(|| format!("as many {nouns} as {}", self.value(number)), |size| format!("{size} {nouns}"))
    }

    /// "3 hp", "2 hp for each enemy monster", "hp equal to its attack". The sign is left to the verb.
    pub fn so_much(&mut self, number: &Quantity, noun: &str) -> String {
        self.counted(number, noun).unwrap_or_else(|| match self.size(number) {
            size if size == THAT_AMOUNT => format!("that much {noun}"),
            size => format!("{noun} equal to {size}"),
        })
    }

    pub fn so_much_more(&mut self, number: &Quantity, noun: &str) -> String {
        let is_less = self.known.is_negative(number);
        let more = format!("{} {noun}", if is_less { "less" } else { "more" });
        self.counted(number, &more).unwrap_or_else(|| match self.size(number) {
            size if size == THAT_AMOUNT => format!("that much {more}"),
            size if size.starts_with("the excess") && size.ends_with(noun) => {
                format!("{size} {}", if is_less { "less" } else { "on top" })
            }
            size if is_less => format!("{noun} reduced by {size}"),
            size => format!("extra {noun} equal to {size}"),
        })
    }

    /// Where a figure can stand before the noun.
    fn counted(&mut self, number: &Quantity, noun: &str) -> Option<String> {
        let (size, each) = match number {
            Quantity::Count(each) => ("1".to_owned(), each),
            Quantity::Product(factors) if let Quantity::Count(each) = &factors[0] => {
                (self.known.plain_size(&factors[1])?, each)
            }
            _ => return Some(format!("{} {noun}", self.known.plain_size(number)?)),
        };
        Some(format!("{size} {noun} for {}", self.cards(each, false, false).text))
    }

    pub fn value(&mut self, number: &Quantity) -> String {
        match self.known.value(number) {
            Some(number) => number.to_string(),
            None => format!("{}{}", if self.known.is_negative(number) { "minus " } else { "" }, self.size(number)),
        }
    }

    /// Without its sign.
    fn size(&mut self, number: &Quantity) -> String {
        match (number, self.known.plain_size(number)) {
            (Quantity::Battle(property), _) => property.row().noun.to_owned(),
            (Quantity::Of(who, measure), _) => self.mention(*who, false).owning(self.measure(*measure)),
            (Quantity::Count(counted), _) => format!("the number of {}", self.cards(counted, false, true).text),
            (Quantity::Negated(inner), None) => self.size(inner),
            (Quantity::Product(factors), None) => match self.known.plain_size(&factors[1]).as_deref() {
                Some("1") => self.size(&factors[0]),
                Some("2") => format!("twice {}", self.size(&factors[0])),
                Some(times) => format!("{times} times {}", self.size(&factors[0])),
                None => format!("{} times {}", self.size(&factors[0]), self.size(&factors[1])),
            },
            (Quantity::Quotient(inner, 1), None) => self.size(inner),
            (Quantity::Quotient(inner, 2), None) => format!("half {}", self.size(inner)),
            (Quantity::Quotient(inner, divisor), None) => format!("{} divided by {divisor}", self.size(inner)),
            (_, size) => size.unwrap_or_default(),
        }
    }
}

/// Of the rule's own side, and of the other.
fn player_of(sides: [bool; 2]) -> &'static str {
    match sides {
        [true, true] => "a player",
        [true, false] => "you",
        [false, _] => "the opponent",
    }
}

const THAT_AMOUNT: &str = "that amount";
