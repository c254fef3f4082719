//! A fingerprint of a set's content. It is taken from the checked catalog, so tests, comments, the
//! layout of files and the names of the set and its script files do not count.

use sha2::{Digest, Sha256};

use crate::catalog::{Action, Card, CardTest, Catalog, Id, Keyword, MagicAction, Rule, Test};

pub fn content_hash(catalog: &Catalog) -> String {
    let scripts = catalog.scripts.iter().map(|script| Sha256::digest(script.source.trim_end()).into()).collect();
    let mut hash = Fingerprint { state: Sha256::new(), scripts };
    let (rules, economy) = (catalog.rules, catalog.economy);
    hash.words(&[catalog.mode()]).words(&[rules.elements]);
    hash.numbers(rules.shape.parts().iter().map(|part| part.count as i64).chain([rules.hand as i64]));
    hash.numbers([rules.max_rounds, rules.strong.thousandths(), rules.weak.thousandths()]);
    hash.numbers([economy.start_credits, economy.pack_price, economy.pack_size, economy.win_credits]);
    hash.numbers([economy.start_elo, economy.win_elo, economy.loss_elo]).ids(economy.starter);
    for (id, element) in catalog.elements.iter() {
        hash.texts(["element", catalog.elements.spelling(id), &element.name]).texts(element.color.as_deref());
        hash.ids(element.strong.iter().copied()).ids(element.weak.iter().copied());
    }
    for (id, race) in catalog.races.iter() {
        hash.texts(["race", catalog.races.spelling(id), &race.name, &race.description]);
        hash.words(&race.flags).rules(&race.rules);
    }
    for (id, effect) in catalog.effects.iter() {
        hash.texts(["effect", catalog.effects.spelling(id), &effect.name, &effect.description]);
        hash.words(&effect.flags).numbers([effect.amount]).rules(&effect.rules);
    }
    for (id, card) in catalog.cards.iter() {
        hash.texts(["card", catalog.cards.spelling(id)]).card(card);
    }
    for (id, deck) in catalog.decks.iter() {
        hash.texts(["deck", catalog.decks.spelling(id), &deck.name, &deck.description]).ids(deck.cards.iter().copied());
    }
    hash.state.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Every list is closed by a mark, so that no two catalogs give the same bytes.
struct Fingerprint {
    state: Sha256,
    scripts: Vec<[u8; 32]>,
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

    fn card(&mut self, card: &Card) {
        self.words(&[card.kind]).texts([card.name.as_str(), &card.description]).texts(card.image.as_deref());
        self.numbers(card.price).ids(card.element).ids(card.race);
        self.numbers([card.collectible.into(), card.attack, card.hp, card.defense, card.amount]);
        self.ids(card.effects.iter().map(|effect| effect.id));
        for effect in &card.effects {
            self.numbers(effect.amount);
        }
        self.rules(&card.rules);
        match card.action {
            None => self.texts(None),
            Some(MagicAction::Clash { script, step }) => self.words(&[step]).script(script),
            Some(MagicAction::Field { script, target, position }) => {
                self.words(&[target]).numbers(position).script(script)
            }
        };
    }

    fn rules(&mut self, rules: &[Rule]) {
        self.numbers([rules.len() as i64]);
        for rule in rules {
            self.words(&[rule.step]).numbers([rule.when.len() as i64, rule.unless.len() as i64]);
            rule.when.iter().chain(&rule.unless).for_each(|test| self.test(test));
            match rule.action {
                Action::Script(script) => self.texts(["script"]).script(script),
                Action::Change { to, change, variable } => {
                    self.words(&[change.verb]).words(&[to]).numbers([change.number]).ids([change.effect()]);
                    self.texts(variable.map(|variable| variable.to_string()).as_deref())
                }
            };
        }
    }

    fn test(&mut self, test: &Test) {
        match test {
            Test::Result(verdicts) => self.texts(["result"]).words(verdicts),
            Test::Role(roles) => self.texts(["role"]).words(roles),
            Test::Card(who, CardTest::Id(ids)) => self.texts([who.word(), "id"]).ids(ids.iter().copied()),
            Test::Card(who, CardTest::Kind(kinds)) => self.texts([who.word(), "kind"]).words(kinds),
            Test::Card(who, CardTest::Race(ids)) => self.texts([who.word(), "race"]).ids(ids.iter().copied()),
            Test::Card(who, CardTest::Element(ids)) => self.texts([who.word(), "element"]).ids(ids.iter().copied()),
            Test::Card(who, CardTest::Effect(ids)) => self.texts([who.word(), "effect"]).ids(ids.iter().copied()),
        };
    }
}
