-- From here on a `set_key` is a set's uid. The rows that are keyed by a folded id stay as they are, for the
-- sets of that id to inherit. No uid is a folded id, since those have no `-`.

CREATE TABLE sets (
    set_key  TEXT PRIMARY KEY,
    id       TEXT NOT NULL, -- what it was last called
    folder   TEXT,          -- and the game folder that it was in; none for a built-in set
    inherits TEXT           -- the folded id whose accounts it began with, and whose battles start its history
) STRICT, WITHOUT ROWID;

-- Apart from `users`, so that it can be wiped. A foreign key would keep SQLite from emptying it page by page.
CREATE TABLE passwords (
    user INTEGER PRIMARY KEY,
    hash TEXT NOT NULL
) STRICT;
INSERT INTO passwords SELECT id, password_hash FROM users WHERE password_hash IS NOT NULL;
ALTER TABLE users DROP COLUMN password_hash;

-- The further places of a card that a deck holds more than once. Its first is in `holdings`.
CREATE TABLE deck_copies (
    account       INTEGER NOT NULL,
    deck_position INTEGER NOT NULL CHECK (deck_position >= 2),
    card_key      TEXT NOT NULL,
    PRIMARY KEY (account, deck_position),
    FOREIGN KEY (account, card_key) REFERENCES holdings ON DELETE CASCADE ON UPDATE CASCADE
) STRICT, WITHOUT ROWID;
