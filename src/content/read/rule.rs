//! Rules: a step, conditions and one verb.

use super::Reader;
use super::bodies::Setting;
use super::fields::{Field, Fields, Form};
use crate::catalog::{
    Action, Argument, Bodies, Body, Card, Change, Id, Keyword, Kind, Owner, Quantity, Reach, Role, Rule, Selection,
    Selector, Step, Topic, Verb, Verdict, Whose, limits,
};
use crate::content::Place;
use crate::content::format::{PLAYER_FLAGS, Part, RULE_FRAME, Shape};

const AIM: [&str; 3] = ["to", "where", "except"];

impl Reader<'_> {
    /// The `rules` of `owner`, or of its option or ability with this step and index, without the wrong ones.
    pub fn rule_list(&mut self, fields: &Fields, owner: Option<Owner>, choice: Option<(Step, u8)>) -> Vec<Rule> {
        let items = self.optional(fields, "rules", Self::items).unwrap_or_default();
        items.into_iter().filter_map(|item| self.rule(item, owner, choice)).collect()
    }

    pub fn check_rule_count(&mut self, card: &Card, place: &Place) {
        if card.rules.len() > limits::RULES {
            let message = format!("this has {} rules in all, and the limit is {}", card.rules.len(), limits::RULES);
            self.error(place, message, "move some into an effect or a script");
        }
    }

    fn rule(&mut self, item: Field, owner: Option<Owner>, choice: Option<(Step, u8)>) -> Option<Rule> {
        let (place, (given, choice)) = (&item.node.place, choice.unzip());
        let fields = self.table(item.node, &Form { what: "this rule", place, keys: Part::Rule.keys(), kind: None });
        let timing = self.timing(&fields, place, owner, given);
        let site = owner.zip(timing.as_ref()).map(|(owner, (step, of))| {
            owner.site_at(self.mode, *step, of.iter().any(|&whose| whose != Whose::Me), choice)
        });
        let setting = Setting { site, owner, is_in_a_filter: false };
        let [when, unless] = ["if", "unless"]
            .map(|slot| fields.get(slot).map(|field| self.condition(field, setting)).unwrap_or_default());
        let action = self.action(&fields, place, setting);
        let lasts = fields.get("lasts").and_then(|field| self.duration(field, action.as_ref(), setting));
        let (step, of) = timing?;
        Some(Rule { step, of, choice, when, unless, lasts, action: action? })
    }

    fn duration(&mut self, field: Field, action: Option<&Action>, setting: Setting) -> Option<Quantity> {
        if setting.site.is_some_and(|site| site.step == Step::Aura) {
            let help = "remove `lasts`, or choose an event with `on`";
            return self.refuse(field.key_place, "an aura holds for as long as its card is in play", help);
        }
        if let Some(Action::Change { change: Change { verb, .. }, .. }) = action
            && verb.row().layer.is_none()
        {
            let can_last = |verb: &&Verb| verb.row().layer.is_some() && verb.needs().exist_in(self.mode);
            let verbs: Vec<&str> = Verb::ALL.iter().filter(can_last).map(|verb| verb.word()).collect();
            let help = format!("remove `lasts`; it goes with {}", verbs.join(", "));
            return self.refuse(field.key_place, format!("`{verb}` cannot be undone, so it takes no `lasts`"), help);
        }
        self.quantity(field, setting)
    }

    fn action(&mut self, fields: &Fields, rule: &Place, setting: Setting) -> Option<Action> {
        let mut verbs = fields.iter().filter(|field| RULE_FRAME.iter().all(|key| key.name != field.name));
        let Some(field) = verbs.next() else {
            let known = Verb::ALL.iter().filter(|verb| verb.needs().exist_in(self.mode)).map(|verb| verb.word());
            let help = format!("add `script`, `code` or one of {}", known.collect::<Vec<_>>().join(", "));
            return if fields.is_flawed { None } else { self.refuse(rule, "this rule has no verb", help) };
        };
        for extra in verbs {
            let message =
                format!("a rule has exactly one verb, and this one has `{}` and `{}`", field.name, extra.name);
            self.error(extra.key_place, message, "write one rule for each verb");
        }
        let Some(verb) = Verb::parse(field.name) else {
            self.forbid_aim(fields, "a script", "the script names its cards itself");
            return self.script(field).map(Action::Script);
        };
        let is_allowed = self.allows(setting, verb.needs(), verb.word(), field.key_place);
        let to = match verb.row().reach {
            Reach::Event => {
                self.forbid_aim(fields, &format!("`{verb}`"), "it acts on the event, which `if.it` can test");
                Some(Selection::of(Selector::Me))
            }
            _ => self.selection(fields, "to", setting),
        };
        // A misspelled `to` would be taken for none.
        if let Some(to) = to.as_ref().filter(|_| is_allowed && !fields.is_flawed) {
            self.check_aim(verb, to, fields.get("to").map_or(field.key_place, |to| &to.node.place), setting);
        }
        let (mut change, mut number, mut other) = (Change::bare(verb), None, None);
        match verb.argument() {
            Argument::Nothing if self.switch(field)? => {}
            Argument::Nothing => {
                let help = "write `true`, or remove the rule";
                return self.refuse(&field.node.place, format!("`{verb} = false` does nothing"), help);
            }
            Argument::Factor => change = change.with_factor(self.factor(field)?),
            Argument::Named(topic) => {
                change = change.naming(self.named(topic, field)?);
                self.check_named(topic, change, to.as_ref()?, field, setting);
            }
            Argument::Number => number = Some(self.quantity(field, setting)?),
            Argument::EffectAndNumber => {
                let entry = self.effect_and_amount(field)?;
                let effect = self.find(&self.index.effects, &entry.key, &entry.place);
                number = Some(self.quantity(Field::of(entry, Shape::Quantity), setting)?);
                change = change.naming(effect?.index());
            }
            Argument::Other => other = Some(self.other(verb, field, to.as_ref(), setting)?),
        }
        Some(Action::Change { to: to?, change, number, other })
    }

    fn forbid_aim(&mut self, fields: &Fields, what: &str, reason: &str) {
        if let Some(field) = AIM.into_iter().find_map(|slot| fields.get(slot)) {
            self.error(field.key_place, format!("{what} takes no `{}`", field.name), format!("remove it; {reason}"));
        }
    }

    fn check_aim(&mut self, verb: Verb, to: &Selection, place: &Place, setting: Setting) {
        let Some(site) = setting.site else { return };
        let wanted = verb.bodies(self.mode);
        for &selector in &to.selectors {
            let bodies = setting.bodies(selector, to.zones());
            let (message, help) = match verb.row().reach {
                Reach::Body(_) if !bodies.overlaps(wanted) => {
                    let (wants, is) = (self.nouns(wanted), self.nouns(bodies));
                    let help = match setting.instead(wanted) {
                        Some(Selector::Player) if self.mode.has_mana() => {
                            "say whom with `to`: \"player\", \"opponent\", \"allies\", \"foes\", or with a `target` \"target\"".to_owned()
                        }
                        Some(Selector::Allies) if site.is_cast() && site.targets == 0 => {
                            "give the card a `target` and write `to = \"target\"`, or write `to = \"foes\"`".to_owned()
                        }
                        Some(Selector::Allies) => "write `to = \"allies\"`, or `to = \"foes\"`".to_owned(),
                        Some(other) => format!("write `to = \"{other}\"`"),
                        None => "aim at a hand, as in `to = \"random-foe\", where.zone = \"hand\"`".to_owned(),
                    };
                    let which = if selector.is_single() { "" } else { "each of " };
                    (format!("`{verb}` works on {wants}, and here {which}`{selector}` is {is}"), help)
                }
                Reach::Meeting => {
                    let [one, other] = match site.is_listener {
                        true => [Selector::It, Selector::Target],
                        false => [Selector::Me, Selector::Foe],
                    };
                    if [one, other, Selector::It].contains(&selector) {
                        continue;
                    }
                    let help = format!("write `to = \"{one}\"`, or `to = \"{other}\"`");
                    (format!("`{verb}` works on one of the two cards that meet, not on `{selector}`"), help)
                }
                Reach::Body(_) | Reach::Side | Reach::Event => continue,
            };
            self.error(place, message, help);
        }
    }

    /// The index of what the field names.
    fn named(&mut self, topic: Topic, field: Field) -> Option<usize> {
        let index = self.index;
        Some(match topic {
            Topic::Card | Topic::CardName => self.card_id(field)?.index(),
            Topic::Race => self.id(&index.races, field)?.index(),
            Topic::Element => self.id(&index.elements, field)?.index(),
            Topic::Effect => self.id(&index.effects, field)?.index(),
            Topic::Tag => self.tag(field)?.index(),
            Topic::Flag => self.flag(field)? as usize,
            Topic::Kind => self.word::<Kind>(field)? as usize,
            Topic::Zone => self.zone(field)? as usize,
            Topic::Result => self.word::<Verdict>(field)? as usize,
            Topic::Role => self.word::<Role>(field)? as usize,
        })
    }

    /// Whether what a verb is aimed at can become the card, or have the flag, that it names.
    fn check_named(&mut self, topic: Topic, change: Change, to: &Selection, field: Field, setting: Setting) {
        let (verb, place) = (change.verb, &field.node.place);
        let is_player = |&selector: &Selector| setting.bodies(selector, &[]) == Bodies::of(&[Body::Player]);
        if topic == Topic::Card
            && let (Reach::Body(wanted), Some(kind)) = (verb.row().reach, self.index.kinds[change.card().index()])
            && !wanted.contains(&self.mode.body_of(kind))
        {
            let (wants, id) = (self.nouns(Bodies::of(wanted)), self.index.cards.spelling(change.card()));
            let message = format!("`{verb}` takes {wants}, and `{id}` is {}", self.mode.body_of(kind).noun());
            self.error(place, message, format!("name {wants}"));
        } else if topic == Topic::Flag
            && !PLAYER_FLAGS.contains(&change.flag().word())
            && to.selectors.iter().any(is_player)
        {
            let message = format!("a player cannot have the flag `{}`", change.flag());
            self.error(place, message, "aim it at monsters, as in `to = \"allies\"`");
        }
    }

    /// The other fighter that a verb takes.
    fn other(&mut self, verb: Verb, field: Field, to: Option<&Selection>, setting: Setting) -> Option<Selector> {
        let (selector, place) = (self.selector(field, setting)?, &field.node.place);
        let (bodies, fighter) = (setting.bodies(selector, &[]), self.nouns(Bodies::of(&[Body::Fighter])));
        let is_aimed_at_it = selector.is_single() && to.is_some_and(|to| to.selectors == [selector]);
        if selector.row().group.is_some_and(|group| !group.is_random) {
            let help = "name a single card, or one by chance such as `random-foe`";
            self.refuse(place, format!("`{verb}` takes one card, and `{selector}` is a group"), help)
        } else if !bodies.any_of(&[Body::Fighter]) {
            let message = format!("`{verb}` takes {fighter}, and here `{selector}` is {}", self.nouns(bodies));
            let other = setting
                .instead(Bodies::of(&[Body::Fighter]))
                .filter(|it| it.is_single())
                .unwrap_or(Selector::RandomFoe);
            self.refuse(place, message, format!("write `{verb} = \"{other}\"`"))
        } else if is_aimed_at_it && verb.row().reach != Reach::Side {
            let help = format!("`to` is the card that does it, and `{verb}` names the other one");
            self.refuse(place, format!("`{verb}` takes another card, and it is aimed at `{selector}` too"), help)
        } else {
            Some(selector)
        }
    }
}
