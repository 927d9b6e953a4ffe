-- Format 1. Times are seconds since 1970 in UTC, and moves are squares with spaces between.
--
-- settings  `level=rules first=me style=grid color=off chat=on bell=off`, and `screen` if it was
--           ever chosen. A missing one takes its built-in default, and an unknown one is skipped.
-- history   `ada grace X line 1 4 2 5 3`: X, O, the winner or `-`, the reason and the moves. There
--           is a line for each game, newest first.
-- network   `192.0.2.0/24` or, from format 3, a name.
-- tally     `3 1 0`: won, lost, drawn.
-- x_scores  `4 2 0 3 1 0`: the player's games as X sees them, then their own results.
-- x_codes   `k7qm-2xpd-9wfa`: the seat's resume codes or, from format 4, their hashes.

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key_hash BLOB NOT NULL, -- SHA-256
    registered INTEGER NOT NULL,
    settings TEXT NOT NULL,
    rating INTEGER NOT NULL,
    won INTEGER NOT NULL, -- rated games only
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    history TEXT NOT NULL -- the last ten games, so that a start need not read `games`
) STRICT;

-- The all-time score of two players, as the one with the lower id sees it.
CREATE TABLE tallies (
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    PRIMARY KEY (first, second)
) STRICT, WITHOUT ROWID;

-- Finished games that count. An index would double their size and their cost.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    ended INTEGER NOT NULL,
    kind TEXT NOT NULL,
    tournament TEXT,
    x TEXT NOT NULL,
    o TEXT NOT NULL,
    winner TEXT,
    reason TEXT NOT NULL,
    moves TEXT NOT NULL
) STRICT;

CREATE TABLE ssh_keys (
    player INTEGER PRIMARY KEY,
    fingerprints BLOB NOT NULL -- SHA-256, 32 bytes each, oldest first
) STRICT;

CREATE TABLE bans (
    id INTEGER PRIMARY KEY,
    network TEXT NOT NULL,
    until INTEGER NOT NULL
) STRICT;

-- Running games.
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY,
    name TEXT, -- none between strangers
    moves TEXT NOT NULL,
    first TEXT NOT NULL, -- the present mark of the room's first X
    tally TEXT NOT NULL, -- as that player sees it
    x TEXT NOT NULL,
    x_settings TEXT NOT NULL,
    x_codes TEXT NOT NULL,
    x_scores TEXT NOT NULL,
    o TEXT NOT NULL,
    o_settings TEXT NOT NULL,
    o_codes TEXT NOT NULL,
    o_scores TEXT NOT NULL
) STRICT;

CREATE TABLE exams (
    id INTEGER PRIMARY KEY,
    ended INTEGER NOT NULL,
    name TEXT NOT NULL,
    games INTEGER NOT NULL,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    mistakes INTEGER NOT NULL
) STRICT;

-- A row for each entrant of each tournament that has begun.
CREATE TABLE standings (
    id INTEGER PRIMARY KEY,
    tournament TEXT NOT NULL,
    started INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    name TEXT NOT NULL,
    points INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL
) STRICT;
