-- A format 1 store with something in every table. Every later release must open it whole,
-- so what is here never changes. ada's key is k7qm-2xpd-9wfa-3hbt, and grace's is
-- 2222-3333-4444-5555.

PRAGMA application_id = 1481594959;
PRAGMA user_version = 1;

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key_hash BLOB NOT NULL,
    registered INTEGER NOT NULL,
    settings TEXT NOT NULL,
    rating INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    history TEXT NOT NULL
) STRICT;
CREATE TABLE tallies (
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    PRIMARY KEY (first, second)
) STRICT, WITHOUT ROWID;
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

CREATE TABLE rooms (
    id INTEGER PRIMARY KEY,
    name TEXT,
    moves TEXT NOT NULL,
    first TEXT NOT NULL,
    tally TEXT NOT NULL,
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

INSERT INTO ssh_keys VALUES (1, x'0101010101010101010101010101010101010101010101010101010101010101');

INSERT INTO bans VALUES (1, '192.0.2.0/24', 32503680000);

INSERT INTO players VALUES
    (1, 'ada', X'011c7ac3a36456a6f79c7ca046cc1a9e56ffd4fd9277fc424930256b01532052', 1790000000,
     'level=perfect first=computer style=line color=off chat=off bell=off', 1516, 1, 0, 1,
     'grace ada O resigned 5 1
ada grace X line 1 4 2 5 3
grace ada - draw 1 2 3 5 4 6 8 7 9
'),
    (2, 'grace', X'03a9fde0ac9346605e3e3b671e93e48eea2ee316175c62572d8ca97a0dc05973', 1790000060,
     'level=rules first=me style=grid color=off chat=on bell=off', 1484, 0, 1, 1,
     'grace ada O resigned 5 1
ada grace X line 1 4 2 5 3
grace ada - draw 1 2 3 5 4 6 8 7 9
');

INSERT INTO tallies VALUES (1, 2, 2, 0, 1);

INSERT INTO games VALUES
    (1, 1790000100, 'strangers', NULL, 'grace', 'ada', NULL, 'draw', '1 2 3 5 4 6 8 7 9'),
    (2, 1790000200, 'strangers', NULL, 'ada', 'grace', 'X', 'line', '1 4 2 5 3'),
    (3, 1790000300, 'friends', NULL, 'grace', 'ada', 'O', 'resigned', '5 1'),
    (4, 1790000400, 'tournament', 'cup', 'zoë', 'guest7', 'X', 'timeout', '5'),
    (5, 1790000500, 'tournament', 'cup', 'guest7', 'zoë', 'O', 'left', '');

INSERT INTO rooms VALUES
    (12884901893, 'lunch', '1 4 2 5', 'O', '0 1 0',
     'ada', 'level=perfect first=computer style=line color=off chat=off bell=off',
     'aaaa-aaaa-aaaa', '1 1 1 2 0 1',
     'grace', 'level=rules first=me style=grid color=off chat=on bell=off',
     'bbbb-bbbb-bbbb cccc-cccc-cccc', '1 1 1 0 2 1'),
    (12884901897, NULL, '5', 'X', '0 0 0',
     'zoë', 'level=rules first=me style=grid color=off chat=on bell=off',
     'dddd-dddd-dddd', '0 0 0 0 0 0',
     'guest7', 'level=rules first=me style=grid color=off chat=on bell=off',
     'eeee-eeee-eeee', '0 0 0 0 0 0');

INSERT INTO exams VALUES (1, 1790000600, 'ada', 583, 430, 141, 12, 7);

INSERT INTO standings VALUES
    (1, 'cup', 1790000350, 1, 'zoë', 4, 2, 0, 0),
    (2, 'cup', 1790000350, 2, 'guest7', 0, 0, 2, 0);
