//! Field: players take turns with a line of monsters and a hand of magic.

mod actions;
mod choices;
mod spells;

pub use actions::act;
use choices::Choices;
use spells::Spells;

use super::{Hands, Mode};
use crate::battle::{
    BySeat, EndReason, Fault, Happening, Log, Move, Positions, Referee, Rulebook, Seat, Slot, Table, Zone,
};
use crate::catalog::{CardId, Catalog, Kind};
use crate::rng::Rng;

#[derive(Clone, Default)]
pub struct Field {
    spells: BySeat<Spells>,
    has_open_hands: bool,
}

#[inline]
fn mover(table: &Table) -> Seat {
    Seat::from_parity(table.rounds as usize)
}

impl Field {
    #[inline(always)]
    fn turn(
        &mut self,
        table: &mut Table,
        referee: &mut Referee,
        seat: Seat,
        made: Move,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        log.note(|| Happening::Moved { round: table.rounds + 1, seat, made });
        let mourned = act(table, referee, seat, made, log)?;
        if let Move::Cast(magic, _) = made
            && let Some(drawn) = self.spells[seat].spend(magic, table.draws(seat))
        {
            log.note(|| Happening::Drew { seat, cards: vec![drawn] });
        }
        actions::end_turn(table, referee, seat, mourned, log)?;
        let stands = BySeat::new(|seat| !table.lines[seat].living.is_empty());
        table.finish_round(referee.rulebook(), stands, EndReason::NoMonsters, log);
        Ok(())
    }
}

impl Mode for Field {
    #[inline]
    fn start(
        &mut self,
        table: &mut Table,
        rulebook: &Rulebook,
        decks: BySeat<&[CardId]>,
        hands: Hands,
        log: &mut impl Log,
    ) {
        self.has_open_hands = hands == Hands::Open;
        for seat in Seat::BOTH {
            let of_kind = |kind| decks[seat].iter().copied().filter(move |&card| rulebook.piece(card).kind == kind);
            for card in of_kind(Kind::Monster) {
                let slot = table.add(rulebook, seat, card);
                table.lines[seat].all = Positions::first(slot.place() + 1);
                table.update_line(slot);
            }
            let spells = &mut self.spells[seat];
            spells.clear(if self.has_open_hands { usize::MAX } else { rulebook.rules.hand });
            for card in of_kind(Kind::Magic) {
                spells.push(table.add_spell(seat, card), rulebook.aim(card));
            }
            spells.draw_hand(table.draws(seat));
            if !self.has_open_hands && !spells.hand().is_empty() {
                log.note(|| Happening::Drew { seat, cards: spells.hand().iter().map(|spell| spell.slot).collect() });
            }
        }
    }

    #[inline]
    fn awaits(&self, table: &Table, seat: Seat) -> bool {
        mover(table) == seat
    }

    #[inline]
    fn legal(&self, table: &Table, seat: Seat, moves: &mut Vec<Move>) {
        Choices::new(table, seat, self.spells[seat].hand()).list(moves);
    }

    fn objection(&self, table: &Table, catalog: &Catalog, seat: Seat, tried: Move) -> String {
        let own_zone = tried.card().filter(|card| card.origin() == seat).map(|card| self.zone(table, card));
        let is_at_hand = own_zone == Some(if self.has_open_hands { Zone::Deck } else { Zone::Hand });
        choices::objection(table, catalog, seat, tried, own_zone, is_at_hand)
    }

    #[inline(always)]
    fn random_move(&self, table: &Table, seat: Seat, rng: &mut Rng) -> Move {
        Choices::new(table, seat, self.spells[seat].hand()).pick(rng)
    }

    fn play(
        &mut self,
        table: &mut Table,
        referee: &mut Referee,
        seat: Seat,
        made: Move,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        self.turn(table, referee, seat, made, log)
    }

    fn play_out(
        &mut self,
        table: &mut Table,
        referee: &mut Referee,
        rngs: &mut BySeat<Rng>,
        log: &mut impl Log,
    ) -> Result<(), Fault> {
        while table.ending.is_none() {
            let seat = mover(table);
            let made = self.random_move(table, seat, &mut rngs[seat]);
            self.turn(table, referee, seat, made, log)?;
        }
        Ok(())
    }

    #[inline]
    fn redraw(&mut self, table: &mut Table, viewer: Seat) {
        self.spells[viewer].forget_order_behind_hand();
        self.spells[viewer.other()].forget_order();
        self.spells[viewer.other()].draw_hand(table.draws(viewer.other()));
    }

    fn zone(&self, table: &Table, slot: Slot) -> Zone {
        if !table.is_spell(slot) {
            return table[slot].zone;
        }
        match self.spells[slot.origin()].zone(slot) {
            Zone::Hand if self.has_open_hands => Zone::Deck,
            zone => zone,
        }
    }

    fn resume(&mut self, _: &Table, zone_of: &dyn Fn(Slot) -> Zone) {
        self.spells.0.iter_mut().for_each(|spells| spells.arrange(zone_of));
    }
}
