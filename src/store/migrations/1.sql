-- AUTOINCREMENT keeps the id of a removed user, offer or battle from ever being given out again.

CREATE TABLE users (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 32),
    name_key      TEXT NOT NULL UNIQUE, -- case-folded
    password_hash TEXT
) STRICT;

CREATE TABLE sessions (
    token_hash BLOB PRIMARY KEY,
    user       INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at INTEGER NOT NULL -- Unix time
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_user ON sessions (user);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

CREATE TABLE accounts (
    id      INTEGER PRIMARY KEY,
    user    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    set_key TEXT NOT NULL, -- the set's id, folded
    credits INTEGER NOT NULL CHECK (credits >= 0),
    elo     INTEGER NOT NULL,
    wins    INTEGER NOT NULL CHECK (wins >= 0),
    losses  INTEGER NOT NULL CHECK (losses >= 0),
    draws   INTEGER NOT NULL CHECK (draws >= 0),
    UNIQUE (user, set_key)
) STRICT;
CREATE INDEX accounts_by_rank ON accounts (set_key, elo DESC, wins DESC, user);

-- What a trade offer wants: credits, or else a card that meets the other columns.
CREATE TABLE offers (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    account    INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    credits    INTEGER CHECK (credits >= 0),
    kind       TEXT,
    element    TEXT,
    race       TEXT,
    min_attack INTEGER,
    CHECK (credits IS NULL OR coalesce(kind, element, race, min_attack) IS NULL)
) STRICT;
CREATE INDEX offers_by_account ON offers (account);

-- An owned card. Its place is part of its row, so only an owned card can be in a deck or on offer.
CREATE TABLE holdings (
    account       INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    card_key      TEXT NOT NULL, -- the card's id, folded
    card          TEXT NOT NULL, -- and as it was spelled, to show if the set drops it
    deck_position INTEGER CHECK (deck_position >= 1),
    offer         INTEGER REFERENCES offers ON DELETE SET NULL,
    PRIMARY KEY (account, card_key),
    CONSTRAINT never_in_a_deck_and_on_offer CHECK (deck_position IS NULL OR offer IS NULL)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX holdings_by_position ON holdings (account, deck_position) WHERE deck_position IS NOT NULL;
CREATE UNIQUE INDEX holdings_by_offer ON holdings (offer) WHERE offer IS NOT NULL;

-- A battle outlives its players, under the last names that they had.
CREATE TABLE battles (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    set_key   TEXT NOT NULL,
    user_a    INTEGER REFERENCES users ON DELETE SET NULL,
    user_b    INTEGER REFERENCES users ON DELETE SET NULL,
    name_a    TEXT NOT NULL,
    name_b    TEXT NOT NULL,
    winner    TEXT NOT NULL CHECK (winner IN ('a', 'b', 'draw')),
    rounds    INTEGER NOT NULL CHECK (rounds >= 0),
    played_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    CHECK (user_a <> user_b)
) STRICT;
CREATE INDEX battles_by_set ON battles (set_key);
CREATE INDEX battles_by_a ON battles (user_a, set_key);
CREATE INDEX battles_by_b ON battles (user_b, set_key);

-- Apart from `battles`, so that listing those reads no events.
CREATE TABLE replays (
    battle   INTEGER PRIMARY KEY REFERENCES battles,
    document TEXT NOT NULL -- JSON, with a format number of its own
) STRICT;
