//! What a card, race or effect does, in plain English: its description, or else sentences made from its rules.

use super::english::English;
use super::grants::usual_bearer;
use crate::catalog::{Body, Card, CardEffect, CardId, Catalog, Choice, EffectId, Kind, Owner, RaceId, Step, Zone};

pub struct Passage {
    /// The race, effect, option or ability that it tells of.
    pub label: Option<String>,
    pub text: String,
    /// A description on a card with no rules of its own.
    pub is_flavor: bool,
}

impl Passage {
    /// The label as it stands before the text.
    pub fn lead(&self) -> String {
        let colon = if self.text.is_empty() { "" } else { ": " };
        self.label.as_ref().map(|label| format!("{label}{colon}")).unwrap_or_default()
    }

    pub fn whole(&self) -> String {
        self.lead() + self.text.as_str()
    }

    fn plain(text: String) -> Passage {
        Passage { label: None, text, is_flavor: false }
    }
}

/// The card's own text, without that of its race and effects. Empty for a plain card.
pub fn card_text(catalog: &Catalog, card: &Card) -> String {
    card_passages(catalog, card).iter().map(Passage::whole).collect::<Vec<_>>().join(" ")
}

/// Like [`card_text`], for where there is no type line: any targets are told, and at the end. It has no flavour.
pub fn text_and_aim(catalog: &Catalog, card: &Card) -> String {
    let aim = aim_sentence(catalog, card).filter(|_| card.description.trim().is_empty());
    passages(catalog, card, None)
        .iter()
        .filter(|passage| !passage.is_flavor)
        .map(Passage::whole)
        .chain(aim)
        .collect::<Vec<_>>()
        .join(" ")
}

fn aim_sentence(catalog: &Catalog, card: &Card) -> Option<String> {
    let noun = if card.targets.len() == 1 { "Target" } else { "Targets" };
    let is_aimed = !card.targets.is_empty() && card.options.is_empty();
    is_aimed.then(|| format!("{noun}: {}.", english_of(catalog, card).aim(&card.targets)))
}

/// A description stands for the card's rules and script, and for its options and abilities unless they have their own.
pub fn card_passages(catalog: &Catalog, card: &Card) -> Vec<Passage> {
    passages(catalog, card, aim_sentence(catalog, card).filter(|_| short_aim(catalog, card).is_none()))
}

fn passages(catalog: &Catalog, card: &Card, aim: Option<String>) -> Vec<Passage> {
    let (english, description) = (english_of(catalog, card), card.describe().trim().to_owned());
    let is_described = !description.is_empty();
    let own =
        described_or(description, || aim.into_iter().chain(english.own_rules()).chain(english.card_script()).collect());
    let own = Passage { is_flavor: card.rules.is_empty() && card.script.is_none(), ..Passage::plain(own) };
    let mut passages = vec![Passage::plain(english.flags().join(" ")), own];
    for step in [Step::Cast, Step::Use] {
        if !is_described || card.choices(step).iter().any(|choice| !choice.description.trim().is_empty()) {
            passages.extend(choice_passages(catalog, card, step, false));
        }
    }
    passages.retain(|passage| !passage.whole().is_empty());
    passages
}

/// Its abilities for `use`, and otherwise its options. With `exact`, each is told by its rules.
pub fn choice_passages(catalog: &Catalog, card: &Card, step: Step, exact: bool) -> Vec<Passage> {
    let (english, choices) = (english_of(catalog, card), card.choices(step));
    let passage = |(at, choice): (usize, &Choice)| {
        let lead = match step {
            Step::Use if choices.len() == 1 => "Use".to_owned(),
            Step::Use => format!("Use ({})", at + 1),
            _ => format!("({})", at + 1),
        };
        let aim = (!choice.targets.is_empty()).then(|| format!(", on {}", english.aim(&choice.targets)));
        let text = if exact {
            english.rules(card.rules_of_choice(step, at)).join(" ")
        } else {
            choice_text(catalog, card, step, at)
        };
        let cost = match choice.cost {
            0 => String::new(),
            cost if step == Step::Use => format!(" for {cost} mana"),
            cost => format!(" for {cost} more mana"),
        };
        let label = format!("{lead} {}{cost}{}", choice.name, aim.unwrap_or_default());
        Passage { label: Some(label), text, is_flavor: false }
    };
    let heading = if card.kind == Kind::Monster { "When it is summoned, choose one:" } else { "Choose one:" };
    let heading = (step != Step::Use && !choices.is_empty()).then(|| Passage::plain(heading.to_owned()));
    heading.into_iter().chain(choices.iter().enumerate().map(passage)).collect()
}

pub fn choice_text(catalog: &Catalog, card: &Card, step: Step, index: usize) -> String {
    let description = card.fill(&card.choices(step)[index].description);
    described_or(description, || english_of(catalog, card).rules(card.rules_of_choice(step, index)))
}

/// For a card of the set, or one of its players.
pub fn english_of<'a>(catalog: &'a Catalog, card: &'a Card) -> English<'a> {
    let is_a_player = catalog.players.iter().any(|player| std::ptr::eq(player, card));
    // Card text names no card by this id.
    English::of(catalog, if is_a_player { Owner::Player(card) } else { Owner::Card(CardId::default(), card) })
}

pub fn race_text(catalog: &Catalog, id: RaceId) -> String {
    let race = &catalog.races[id];
    described_or(race.describe(), || English::of(catalog, Owner::Race(id, race)).sentences())
}

/// Without an `amount`, it says "N" for it.
pub fn effect_text(catalog: &Catalog, id: EffectId, amount: impl Into<Option<i32>>) -> String {
    effect_text_on(catalog, id, amount.into(), usual_bearer(catalog, id))
}

pub fn effect_text_on(catalog: &Catalog, id: EffectId, amount: Option<i32>, bearer: Body) -> String {
    let effect = &catalog.effects[id];
    let open = || effect.numbers.fill(&effect.description.replace("{amount}", "N"));
    let description = amount.map_or_else(open, |amount| effect.describe(amount));
    described_or(description, || {
        English::of(catalog, Owner::Effect(id, effect)).with_amount(amount).on(bearer).sentences()
    })
}

/// "Silence", or "Buff 15" for an effect with an amount.
pub fn effect_label(catalog: &Catalog, effect: CardEffect) -> String {
    let name = &catalog.effects[effect.id].name;
    match catalog.amount_of(effect) {
        0 => name.clone(),
        amount => format!("{name} {amount}"),
    }
}

/// Those of a card that players see.
pub fn shown_effects<'a>(catalog: &'a Catalog, card: &'a Card) -> impl Iterator<Item = CardEffect> + 'a {
    card.effects.iter().copied().filter(|effect| !catalog.effects[effect.id].is_hidden)
}

/// How magic is cast from a hand, where a few words tell it: "on any ally", "no target", "trap".
pub fn short_aim(catalog: &Catalog, card: &Card) -> Option<String> {
    match &card.targets[..] {
        _ if card.kind != Kind::Magic || !catalog.mode().has_lines() || !card.options.is_empty() => None,
        _ if card.is_trap => Some("trap".to_owned()),
        [] => Some(english_of(catalog, card).aim(&[])),
        [only] if only.filter.is_empty() && matches!(only.zone, Zone::Field | Zone::Dead | Zone::Reserve) => {
            Some(format!("on {}", english_of(catalog, card).aim(&card.targets)))
        }
        _ => None,
    }
}

pub fn described_or(description: String, sentences: impl FnOnce() -> Vec<String>) -> String {
    if description.trim().is_empty() { sentences().join(" ") } else { description.trim().to_owned() }
}
