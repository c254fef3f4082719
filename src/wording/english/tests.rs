use super::grammar::plural;
use crate::catalog::{Keyword, Selector, Step, Verb};
use crate::content::testing::from_toml;
use crate::report::cards::{Rulebook, card_text, draw_card};

const SET: &str = "
element.fire = {}
race = { goblin.name = 'Goblin', elf.name = 'Elf' }
effect = { poison.name = 'Poison', tally.hidden = true }
";

fn text(mode: &str, husk: &str, keys: &str) -> String {
    let husk = format!("card.husk = {{ kind = 'monster', name = 'Husk', attack = 1, tags = ['undead'], {husk} }}");
    let catalog = from_toml(&format!("set.mode = '{mode}'{SET}{husk}\ncard.x = {{ numbers.bite = 3, {keys} }}"));
    card_text(&catalog, &catalog.cards[catalog.find_card("x").unwrap()])
}

/// `cases` has a line of TOML and then a line of text for each.
#[track_caller]
fn check(cases: &str, text: impl Fn(&str) -> String) {
    let lines: Vec<&str> = cases.trim().lines().map(str::trim).collect();
    let wrong = lines.chunks(2).map(|case| (case, text(case[0]))).filter(|(case, text)| case[1] != text);
    let wrong: Vec<String> =
        wrong.map(|(case, text)| format!("{}\n  wanted {}\n  got    {text}", case[0], case[1])).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn monster(keys: &str) -> String {
    text("field", "hp = 1", &format!("kind = 'monster', attack = 1, hp = 1, {keys}"))
}

fn monster_rules(rules: &str) -> String {
    monster(&format!("rules = [{rules}]"))
}

#[test]
fn every_word_has_its_english() {
    for verb in Verb::ALL {
        assert_eq!(verb.row().text.map(str::is_empty), [false, verb.row().layer.is_none()], "{verb}");
    }
    assert!(Step::ALL.iter().all(|step| !step.row().openings[0].is_empty()));
    assert!(Selector::ALL.iter().all(|selector| !selector.row().phrases[1].is_empty()));
}

#[test]
fn events_name_their_cards_without_doubt() {
    let cases = "
    { on = 'enter', of = 'ally', if.it.race = 'goblin', to = 'it', add_defense = 3 }
    Whenever another ally enters, if it is a Goblin, it gains 3 defense.
    { on = 'died', of = 'any', add_attack = 2 }, { on = 'died', of = 'any', add_hp = 'bite' }
    Whenever another monster dies, this card gains 2 attack and heals 3 hp.
    { on = 'died', of = 'foe', add_attack = 'it.attack' }
    Whenever an enemy monster dies, this card gains attack equal to that monster's attack.
    { on = 'cast', of = 'ally', add_attack = 5 }
    Whenever you cast a magic card, this card gains 5 attack.
    { on = 'before_cast', of = 'foe', if.round.at_most = 3, cancel = true }
    Whenever the opponent is about to cast a magic card, if the round's number is 3 or less, the cast is cancelled.
    { on = 'hurt', to = 'cause', add_hp = '-points' }
    Whenever it is hurt, the source loses that much hp.
    { on = 'before_hurt', of = ['me', 'ally'], if.cause.kind = 'magic', add_points = -2 }
    Whenever one of your monsters is about to take damage, if the source is magic, that monster takes 2 less damage.
    { on = 'after', to = 'foe', add_hp = { value = '-me.attack', divided_by = 2 } }
    After a fight, the foe loses hp equal to half this card's attack.
    { on = 'after', of = 'ally', if.result = 'won', to = 'target', grant = 'poison' }
    After another ally fights, if it won, the other fighter gains Poison.
    { on = 'turn_start', of = 'any', to = 'it', draw = 1 }
    At the start of each turn, that player draws a card.
    { on = 'turn_end', of = 'foe', to = 'random-foe', add_hp = -1 }, { on = 'turn_end', of = 'foe', to = 'random-foe', add_flag = 'stunned' }
    After each of the opponent's moves, a random enemy monster loses 1 hp and a random enemy monster becomes stunned.
    { on = 'hurt', if.cause.side = 'foe', add_attack = 1 }, { on = 'hurt', if.cause.side = 'foe', add_attack = 1 }
    Whenever it is hurt, if the source is on the opponent's side, this card gains 1 attack (twice).
    { on = 'died', spawn = 'husk' }, { on = 'died', spawn = 'husk' }
    When it dies, you create 2 Husks.
    { on = 'died', spawn = 'husk' }, { on = 'died', draw = 2 }
    When it dies, you create a Husk and draw 2 cards.
    { on = 'enter', if.count = { of = 'allies', where.tag = 'undead', at_least = 3 }, win = true }
    When it enters, if you have at least 3 undead monsters, you win the battle.
    { on = 'enter', to = ['other-allies', 'foes'], where.attack = 'highest', except.race = 'elf', leave = true }
    When it enters, each other monster on the field with the highest attack (except Elves) leaves the battle.
    { on = 'enter', to = 'random-foe', where.zone = 'hand', discard = true }
    When it enters, a random card in the opponent's hand is discarded.
    { on = 'enter', to = 'allies', where = { zone = 'dead', id = 'husk' }, revive = true }
    When it enters, each of your dead monsters named Husk returns to the field.
    { on = 'enter', to = 'foes', where.attack.below = 'me.attack', set_attack = 1 }
    When it enters, the attack of each enemy monster with attack below this card's attack becomes 1.";
    check(cases, monster_rules);
}

#[test]
fn auras_and_durations() {
    let cases = "
    { on = 'aura', to = 'other-allies', where.race = 'goblin', add_attack = 10 }
    Your other Goblins have 10 more attack.
    { on = 'aura', to = 'neighbours', add_flag = 'guard' }, { on = 'aura', to = 'neighbours', add_defense = -1 }
    Adjacent monsters have guard and have 1 less defense.
    { on = 'aura', if.me.hp.below = 10, add_attack = { count = 'foes', where.effect = 'poison', times = 'bite' } }
    While it has hp below 10, it has 3 more attack for each enemy monster with Poison.
    { on = 'aura', unless.count = { of = ['other-allies', 'foes'], at_least = 1 }, scale_attack = 2 }
    Unless there is at least 1 other monster, this card has double attack.
    { on = 'aura', if.me.hp.below = 'me.max_hp', add_attack = 3 }
    While it has hp below its max hp, it has 3 more attack.
    { on = 'aura', to = 'foes', clear_effects = true }
    Enemy monsters have no effects.
    { on = 'summon', add_attack = 20, lasts = 1 }, { on = 'summon', add_flag = 'stealth', lasts = 1 }
    When it is summoned, it gains 20 attack and gains stealth until the end of the turn.
    { on = 'hurt', add_attack = 20, lasts = 1 }
    Whenever it is hurt, it gains 20 attack until the end of your turn.
    { on = 'after', to = 'foe', scale_attack = 0.5, lasts = 'bite' }
    After a fight, the foe's attack is halved for 3 of the opponent's turns.";
    check(cases, monster_rules);
}

#[test]
fn bookkeeping_is_left_out() {
    let rules = "{ on = 'after', stack.tally = 1 }, { on = 'after', if.me.stacks.tally = 2, transform = 'husk' }";
    assert_eq!(monster_rules(rules), "After a fight, if a hidden condition holds, it turns into a Husk.");
}

#[test]
fn targets_options_and_traps() {
    let cases = "
    rules = [{ draw = 2 }]
    You draw 2 cards.
    target = 'foe', rules = [{ if.target.race = 'goblin', to = 'target', take_control = true }]
    If the target is a Goblin, you take control of it.
    target = { side = 'ally', zone = 'dead', race = 'elf' }, rules = [{ to = 'target', revive = true }]
    Target: any allied dead Elf. The target returns to the field.
    target = { side = 'foe', zone = 'hand' }, rules = [{ to = 'target', discard = true }]
    Target: any card in the opponent's hand. The target is discarded.
    target = ['ally', { side = 'ally', zone = 'reserve' }], rules = [{ to = 'target', withdraw = true }, { to = 'target2', summon = true }]
    Targets: any ally and any ally in reserve. The first target goes back to reserve and the second target enters the field.
    options = { burn = { name = 'Burn', target = 'any', rules = [{ to = 'target', add_hp = '-bite' }] }, rest = { description = 'Draw {bite}.', code = 'me.draw(numbers.bite);' } }
    Choose one: (1) Burn, on any monster: The target loses 3 hp. (2) rest: Draw 3.
    trap = true, rules = [{ on = 'before_attack', of = 'foe', to = 'it', leave = true }]
    Trap: When an enemy monster is about to attack, it leaves the battle.
    target = 'none', code = 'me.draw(numbers.bite);'
    Runs `me.draw(numbers.bite)` with bite 3.";
    check(cases, |keys| text("field", "hp = 1", &format!("kind = 'magic', {keys}")));
    let cases = "
    target = 'foe', rules = [{ on = 'summon', strike = 'target' }]
    Target: any foe. When it is summoned, it attacks the target.
    flags = ['stealth'], abilities.snipe = { name = 'Snipe', target = 'foe', rules = [{ to = 'target', add_hp = -1 }, { add_attack = 1 }] }
    It cannot be attacked. Use Snipe, on any foe: The target loses 1 hp and this card gains 1 attack.
    description = 'Shoots.', abilities.snipe.rules = [{ add_attack = 1 }]
    Shoots.";
    check(cases, monster);
}

#[test]
fn where_picks_are_sealed_there_are_rounds_and_cards() {
    let cases = "
    { on = 'captured', spawn_copy = 'me', to = 'opponent' }
    When it is captured, the opponent creates a copy of it.
    { on = 'turn_start', to = 'other-allies', add_attack = 2, lasts = 1 }
    At the start of each round, each of your other cards gains 2 attack until the end of the round.
    { on = 'after', if.foe.race = 'goblin', if.result = 'won', carry = 'excess' }
    After its round, if the foe is a Goblin and it won, your next card deals the excess damage on top.";
    check(cases, |rules| text("clash", "", &format!("kind = 'monster', attack = 1, rules = [{rules}]")));
}

#[test]
fn with_mana_there_are_costs_whole_turns_and_players_with_hp() {
    let card = |keys: &str| text("siege", "hp = 1, cost = 1", &format!("cost = 1, {keys}"));
    let cases = "
    { on = 'turn_end', add_max_mana = 1 }, { on = 'turn_end', of = 'foe', to = 'opponent', add_mana = -2 }
    At the end of your turn, you gain 1 max mana. At the end of the opponent's turn, the opponent loses 2 mana.
    { on = 'aura', to = 'allies', where = { zone = 'hand', race = 'elf' }, add_cost = -1 }
    All Elves in your hand cost 1 less mana.
    { on = 'enter', to = 'foes', where.zone = 'hand', set_cost = 9 }
    When it enters, the cost of each card in the opponent's hand becomes 9.
    { on = 'hurt', of = 'player', add_attack = 'points' }
    Whenever you are hurt, it gains that much attack.
    { on = 'healed', of = 'opponent', to = 'it', add_hp = -1 }
    Whenever the opponent is healed, the opponent loses 1 hp.
    { on = 'hurt', of = ['player', 'opponent'], to = 'it', draw = 1 }
    Whenever a player is hurt, that player draws a card.
    { on = 'before_hurt', of = ['player', 'ally'], add_points = -1 }
    Whenever you or another ally is about to take damage, that monster or player takes 1 less damage.
    { on = 'after', if.result = 'won', extra_attack = true }
    After a fight, if it won, it can attack once more this turn.
    { on = 'died', return_to_hand = true }, { on = 'died', spawn_in_hand = 'husk' }
    When it dies, it goes back to its owner's hand and you get a Husk in hand.
    { on = 'summon', if.player.hand_size.at_most = 2, to = 'random-ally', where.zone = 'used', return_to_hand = true }
    When it is summoned, if you have hand size 2 or less, a random card among your used cards goes back to its owner's hand.";
    check(cases, |rules| card(&format!("kind = 'monster', attack = 1, hp = 1, rules = [{rules}]")));
    let cases = "
    target = [{ side = 'any', players = true }, { side = 'ally', players = true }], rules = [{ to = 'target2', set_hp = 'target.hp' }]
    Targets: any monster or player and any ally or you. The second target's hp becomes the first target's hp.
    options = { a.rules = [{ draw = 1 }], b = { cost = 2, target = { side = 'foe', players = true }, rules = [{ to = 'target', add_hp = -3 }] } }
    Choose one: (1) a: You draw a card. (2) b for 2 more mana, on any foe or the opponent: The target loses 3 hp.";
    check(cases, |keys| card(&format!("kind = 'magic', {keys}")));
}

#[test]
fn a_players_own_events_are_told_to_them() {
    let set = "set.mode = 'siege'
        card.x = { kind = 'monster', cost = 1, attack = 1, hp = 1 }
        player.first.rules = [{ on = 'hurt', draw = 1 }, { on = 'empty_deck', add_hp = -1 }]";
    let page = Rulebook::of(&from_toml(set)).for_people(false).replace('\n', " ");
    for part in ["Whenever you are hurt, you draw a card.", "and so has the second player on having to draw"] {
        assert!(page.contains(part), "{page}");
    }
}

#[test]
fn the_rules_page_tells_of_players_and_of_what_the_set_uses() {
    let page = |more: &str| {
        let set = format!("set.mode = 'field'{SET}card.x = {{ kind = 'monster', attack = 1, hp = 1 }}\n{more}");
        Rulebook::of(&from_toml(&set)).for_people(false)
    };
    let plain = page("");
    assert!(!plain.contains("\n- ") && !plain.contains("second") && !plain.contains("tally"), "{plain}");
    let rich = page(
        "player.second.rules = [{ on = 'start', spawn = 'x' }, { on = 'aura', to = 'allies', add_flag = 'guard' }]",
    );
    for part in ["second", "At the start of the battle, you create", "- A card that is created", "- Guard: While"] {
        assert!(rich.contains(part), "{rich}");
    }
    assert!(!rich.contains("trap") && !rich.contains("first "), "{rich}");
}

#[test]
fn an_effect_that_a_card_grants_is_told_for_its_bearer() {
    let catalog = from_toml(
        "set.mode = 'field'
        effect.doom.rules = [{ on = 'turn_start', stack.doom = -1 }]
        card.x = { kind = 'magic', rules = [{ to = 'player', stack.doom = 3 }] }",
    );
    let (card, rules) =
        (draw_card(&catalog, catalog.find_card("x").unwrap()), Rulebook::of(&catalog).for_people(false));
    assert!(card.contains("(Doom: At the start of your turn, you lose 1"), "{card}");
    assert!(rules.contains("you lose 1 doom"), "{rules}");
}

#[test]
fn plurals() {
    let names = ["Ork", "Wolf", "Witch", "Fairy", "Donkey", "Human", "Lizardman", "Undead", "Lord of Ash", "鬼"];
    let all = names.map(plural).join(", ");
    assert_eq!(all, "Orks, Wolves, Witches, Fairies, Donkeys, Humans, Lizardmen, Undead, Lords of Ash, 鬼");
}
