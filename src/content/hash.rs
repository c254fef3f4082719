//! Fingerprints of a set. They are taken from the checked catalog, so tests, comments, `meta`, the layout of
//! files and the names of the set and its script files do not count. What a set leaves at its default is mostly
//! left out, so that a new key of the format changes no set's fingerprint.

use sha2::{Digest, Sha256};

use crate::catalog::{
    Action, Body, Card, CardTest, Catalog, Choice, Id, Keyword, Measure, Numbers, Quantity, Resources, Rule, Selection,
    Target, TargetSide, Test, Whose,
};
use crate::order::Order;
use crate::text::fold;

pub fn content_hash(catalog: &Catalog) -> String {
    fingerprint(catalog, true)
}

/// Of only what can change a game, or which decks meet: no texts, pictures, prices or economy.
pub fn play_hash(catalog: &Catalog) -> String {
    fingerprint(catalog, false)
}

fn fingerprint(catalog: &Catalog, has_looks: bool) -> String {
    let scripts = catalog.scripts.iter().map(|script| Sha256::digest(script.source.trim_end()).into()).collect();
    let has_names = has_looks || catalog.scripts.iter().any(|script| script.source.contains("name"));
    let mut hash = Fingerprint { state: Sha256::new(), scripts, has_looks, has_names };
    let (rules, economy) = (catalog.rules, &catalog.economy);
    let look = |text| if has_looks { text } else { "" };
    hash.words(&[catalog.mode()]).words(&[rules.elements]);
    hash.numbers(rules.shape.parts().iter().map(|part| part.count as i64).chain([rules.hand as i64]));
    hash.numbers([rules.max_rounds, rules.strong.thousandths(), rules.weak.thousandths()]);
    if has_looks {
        hash.numbers([economy.start_credits, economy.pack_price, economy.pack_size, economy.win_credits]);
        hash.numbers([economy.start_elo, economy.win_elo, economy.loss_elo]).ids(economy.starter);
    }
    // A key at its default adds nothing, so that sets which do not use it keep their hashes.
    if rules.copies > 1 {
        hash.texts(["copies"]).numbers([rules.copies as i64]);
    }
    if catalog.mode().has_mana() {
        hash.resources(rules.resources);
    }
    for (rarity, weight) in economy.rarities.iter().filter(|_| has_looks) {
        hash.texts(["rarities", rarity]).numbers([*weight]);
    }
    for (id, element) in catalog.elements.iter() {
        hash.texts(["element", catalog.elements.spelling(id), look(&element.name)]);
        hash.texts(element.color.as_deref().filter(|_| has_looks));
        hash.ids(element.strong.iter().copied()).ids(element.weak.iter().copied());
    }
    for (id, race) in catalog.races.iter() {
        hash.texts(["race", catalog.races.spelling(id), look(&race.name), look(&race.description)]);
        hash.words(&race.flags).rules(&race.rules).named_numbers(&race.numbers);
    }
    for (id, effect) in catalog.effects.iter() {
        hash.texts(["effect", catalog.effects.spelling(id), look(&effect.name), look(&effect.description)]);
        hash.words(&effect.flags).numbers([effect.amount]).rules(&effect.rules).named_numbers(&effect.numbers);
        hash.mark("hidden", effect.is_hidden);
    }
    for (id, card) in catalog.cards.iter() {
        hash.texts(["card", catalog.cards.spelling(id)]).card(card, catalog.mode().body_of(card.kind));
    }
    for player in catalog.players.iter().filter(|player| **player != Card::blank(player.kind, &player.name)) {
        hash.texts(["player", &player.name]).card(player, Body::Player);
    }
    if let Some(library) = catalog.library {
        hash.texts(["library"]).script(library);
    }
    for tag in catalog.tags.spellings() {
        hash.texts(["tag", &if has_looks { tag.to_owned() } else { fold(tag) }]);
    }
    for (id, deck) in catalog.decks.iter() {
        hash.texts(["deck", catalog.decks.spelling(id), look(&deck.name), look(&deck.description)]);
        hash.ids(deck.cards.iter().copied());
    }
    hash.state.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Every list is closed by a mark, so that no two catalogs give the same bytes.
struct Fingerprint {
    state: Sha256,
    scripts: Vec<[u8; 32]>,
    has_looks: bool,
    /// A script can read a card's name.
    has_names: bool,
}

impl Fingerprint {
    fn numbers(&mut self, numbers: impl IntoIterator<Item = impl Into<i64>>) -> &mut Self {
        numbers
            .into_iter()
            .map(Into::into)
            .chain([i64::MIN])
            .for_each(|number| self.state.update(number.to_le_bytes()));
        self
    }

    fn texts<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) -> &mut Self {
        for text in texts {
            self.state.update((text.len() as u64).to_le_bytes());
            self.state.update(text);
        }
        self.numbers(None::<i64>)
    }

    fn ids(&mut self, ids: impl IntoIterator<Item = impl Id>) -> &mut Self {
        self.numbers(ids.into_iter().map(|id| id.index() as i64))
    }

    fn words(&mut self, words: &[impl Keyword]) -> &mut Self {
        self.texts(words.iter().map(|keyword| keyword.word()))
    }

    fn script(&mut self, script: impl Id) -> &mut Self {
        self.state.update(self.scripts[script.index()]);
        self
    }

    /// Opens a part that is left out unless it `is_there`.
    fn mark(&mut self, name: &str, is_there: bool) -> Option<&mut Self> {
        is_there.then(|| self.texts(["+", name]))
    }

    fn resources(&mut self, resources: Resources) {
        let Resources {
            second_hand,
            draws,
            max_hand,
            life,
            max_life,
            start_mana,
            mana_growth,
            max_mana,
            lanes,
            lane_size,
            open_decks,
        } = resources;
        self.numbers([second_hand, draws, max_hand, lanes, lane_size].map(|count| count as i64));
        self.numbers([life, max_life, start_mana, mana_growth, max_mana, open_decks.into()]);
    }

    fn cost(&mut self, cost: i32) {
        if let Some(hash) = self.mark("cost", cost != 0) {
            hash.numbers([cost]);
        }
    }

    fn named_numbers(&mut self, numbers: &Numbers) -> &mut Self {
        let mut sorted = numbers.0.clone();
        sorted.order();
        for (name, number) in &sorted {
            self.texts(["number", name]).numbers([*number]);
        }
        self
    }

    fn card(&mut self, card: &Card, body: Body) {
        let (name, has_looks) = (if self.has_names { card.name.as_str() } else { "" }, self.has_looks);
        self.words(&[card.kind]).texts([name, if has_looks { &card.description } else { "" }]);
        self.texts(card.image.as_deref().filter(|_| has_looks));
        self.numbers(card.price.filter(|_| has_looks)).ids(card.element).ids(card.race);
        self.numbers([card.collectible.into(), card.attack, card.hp, card.defense, card.amount]);
        self.ids(card.effects.iter().map(|effect| effect.id));
        for effect in &card.effects {
            self.numbers(effect.amount);
        }
        if let Some(rarity) = card.rarity.as_deref().filter(|_| has_looks) {
            self.texts(["rarity", rarity]);
        }
        self.rules(&card.rules);
        // A spell's one plain target goes with its script.
        let plain = match &card.targets[..] {
            [target] if body == Body::Spell && target.is_plain() => Some(target),
            _ => None,
        };
        if body == Body::Spell {
            self.words(&[plain.map_or(TargetSide::None, |target| target.side)]);
            self.numbers(plain.and_then(|target| target.position));
            let digest = card.script.map_or_else(|| Sha256::digest("").into(), |(id, _)| self.scripts[id.index()]);
            self.state.update(digest);
        } else if let Some((script, step)) = card.script {
            self.words(&[step]).script(script);
        } else {
            self.texts(None);
        }
        self.targets(if plain.is_some() { &[] } else { &card.targets });
        self.named_numbers(&card.numbers).choices("option", &card.options).choices("ability", &card.abilities);
        self.mark("trap", card.is_trap);
        self.cost(card.cost);
        if let Some(hash) = self.mark("flags", !card.flags.is_empty()) {
            hash.words(&card.flags);
        }
        if let Some(hash) = self.mark("tags", !card.tags.is_empty()) {
            hash.ids(card.tags.iter().copied());
        }
    }

    fn choices(&mut self, noun: &str, choices: &[Choice]) -> &mut Self {
        for choice in choices {
            let looks = [&choice.id, &choice.name, &choice.description].map(String::as_str);
            let shown = if self.has_looks { &looks[..] } else { &[] };
            self.texts([noun]).texts(shown.iter().copied()).cost(choice.cost);
            self.targets(&choice.targets);
        }
        self
    }

    fn targets(&mut self, targets: &[Target]) {
        for target in targets {
            self.texts(["target", target.side.word(), target.zone.word()]).numbers(target.position);
            self.filter(&target.filter).mark("players", target.has_players);
        }
    }

    fn rules(&mut self, rules: &[Rule]) -> &mut Self {
        self.numbers([rules.len() as i64]);
        for rule in rules {
            self.words(&[rule.step]).numbers([rule.when.len() as i64, rule.unless.len() as i64]);
            rule.when.iter().chain(&rule.unless).for_each(|test| self.test(test));
            self.action(&rule.action);
            if let Some(hash) = self.mark("of", rule.of != [Whose::Me]) {
                hash.words(&rule.of);
            }
            if let Some(choice) = rule.choice {
                self.texts(["choice"]).numbers([choice]);
            }
            if let Some(lasts) = &rule.lasts {
                self.texts(["lasts"]).quantity(lasts);
            }
        }
        self
    }

    fn action(&mut self, action: &Action) {
        let (to, change, number, other) = match action {
            Action::Change { to, change, number, other } => (to, change, number, other),
            Action::Script(script) => {
                self.texts(["script"]).script(*script);
                return;
            }
        };
        let (fixed, rest) = match number {
            Some(Quantity::Fixed(number)) => (*number, None),
            other => (change.number, other.as_ref()),
        };
        self.words(&[change.verb]).words(&to.selectors).numbers([fixed]).numbers([change.subject]);
        match rest {
            Some(quantity) => self.quantity(quantity),
            None => self.texts(None),
        };
        if let Some(hash) = self.mark("where", !(to.filter.is_empty() && to.except.is_empty())) {
            hash.filter(&to.filter).filter(&to.except);
        }
        if let Some(other) = other {
            self.texts(["other", other.word()]);
        }
    }

    fn quantity(&mut self, quantity: &Quantity) -> &mut Self {
        match quantity {
            Quantity::Fixed(number) => self.texts(["fixed"]).numbers([*number]),
            Quantity::Amount => self.texts(["amount"]),
            Quantity::Named(name) => self.texts(["named", name]),
            Quantity::Battle(property) => self.words(&[*property]),
            Quantity::Of(selector, measure) => self.texts(["of", selector.word()]).measure(*measure),
            Quantity::Count(cards) => {
                let Selection { selectors, filter, except } = &**cards;
                self.texts(["count"]).words(selectors).filter(filter).filter(except)
            }
            Quantity::Negated(inner) => match **inner {
                Quantity::Amount => self.texts(["-amount"]),
                Quantity::Battle(property) => self.texts([format!("-{property}").as_str()]),
                _ => self.texts(["-"]).quantity(inner),
            },
            Quantity::Product(factors) => self.texts(["times"]).quantity(&factors[0]).quantity(&factors[1]),
            Quantity::Quotient(inner, divisor) => self.texts(["divided"]).quantity(inner).numbers([*divisor]),
        }
    }

    fn measure(&mut self, measure: Measure) -> &mut Self {
        self.words(&[measure.property]).ids(measure.effect)
    }

    fn test(&mut self, test: &Test) {
        match test {
            Test::Result(verdicts) => self.texts(["result"]).words(verdicts),
            Test::Role(roles) => self.texts(["role"]).words(roles),
            Test::Card(selector, test) => self.card_test(selector.word(), test),
            Test::Number(left, comparison, right) => self.words(&[*comparison]).quantity(left).quantity(right),
        };
    }

    fn filter(&mut self, tests: &[CardTest]) -> &mut Self {
        tests.iter().fold(self.numbers([tests.len() as i64]), |hash, test| hash.card_test("", test))
    }

    fn card_test(&mut self, who: &str, test: &CardTest) -> &mut Self {
        match test {
            CardTest::Id(ids) => self.texts([who, "id"]).ids(ids.iter().copied()),
            CardTest::Kind(kinds) => self.texts([who, "kind"]).words(kinds),
            CardTest::Race(ids) => self.texts([who, "race"]).ids(ids.iter().copied()),
            CardTest::Element(ids) => self.texts([who, "element"]).ids(ids.iter().copied()),
            CardTest::Effect(ids) => self.texts([who, "effect"]).ids(ids.iter().copied()),
            CardTest::Tag(ids) => self.texts([who, "tag"]).ids(ids.iter().copied()),
            CardTest::Flag(flags) => self.texts([who, "flag"]).words(flags),
            CardTest::Side(side) => self.texts([who, "side"]).words(&[*side]),
            CardTest::Zone(zones) => self.texts([who, "zone"]).words(zones),
            CardTest::Number(measure, comparison, number) => {
                self.texts([who, comparison.word()]).measure(*measure).quantity(number)
            }
            CardTest::Extreme(measure, extreme) => self.texts([who, extreme.word()]).measure(*measure),
        }
    }
}
