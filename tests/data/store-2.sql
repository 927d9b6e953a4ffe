-- A format 2 store as version 0.3.0 wrote it, but for its dates. Every later release must open it
-- whole, so what is here never changes. ada's key is tfns-5kfj-hye4-8t4j.

PRAGMA application_id = 1481594959;
PRAGMA user_version = 2;

BEGIN TRANSACTION;
CREATE TABLE bans (
    id INTEGER PRIMARY KEY,
    network TEXT NOT NULL,
    until INTEGER NOT NULL
) STRICT;
INSERT INTO "bans" VALUES(1,'192.0.2.0/24',32503680000);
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
INSERT INTO "exams" VALUES(1,1700000044,'ada',822,283,52,487,92);
INSERT INTO "exams" VALUES(2,1700000045,'ada',822,283,52,487,92);
INSERT INTO "exams" VALUES(3,1700000047,'Émile',822,283,52,487,92);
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
INSERT INTO "games" VALUES(1,1700000048,'friends',NULL,'ada','guest7','X','line','1 4 2 5 3');
CREATE TABLE marks (
    player INTEGER PRIMARY KEY,
    exams INTEGER NOT NULL,
    unfinished INTEGER NOT NULL,
    ended INTEGER,
    verdict TEXT,
    mistakes INTEGER,
    lost INTEGER,
    varied INTEGER
) STRICT;
INSERT INTO "marks" VALUES(1,2,1,1700000045,'beatable',92,487,0);
INSERT INTO "marks" VALUES(2,1,0,1700000047,'beatable',92,487,0);
INSERT INTO "marks" VALUES(3,0,0,NULL,NULL,NULL,NULL,NULL);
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
, banned_until INTEGER) STRICT;
INSERT INTO "players" VALUES(1,'ada',X'A0E2776686C6039BAE3FD42BA1F14D05874E51C8ACA88BCDF663C01B8917727D',1700000044,'level=rules first=me style=grid color=off chat=on bell=off',1500,0,0,0,'ada guest7 X line 1 4 2 5 3
',NULL);
INSERT INTO "players" VALUES(2,'Émile',X'F4C39C224A4D549C8DCD65F78B2536AF0F1FB966575C5184956FF6E81F33DB1F',1700000044,'level=rules first=me style=grid color=off chat=on bell=off',1500,0,0,0,'',NULL);
INSERT INTO "players" VALUES(3,'zed',X'F3EF99140B4DEA12D60973070B6577B51C8B1EBC3FF051CBFFE6DF784DC40E3F',1700000044,'level=rules first=me style=grid color=off chat=on bell=off',1500,0,0,0,'',NULL);
INSERT INTO "players" VALUES(4,'troll',X'91620C26D319DCB7E022F0AA7C7000911BC78C1ADDBF5F04A8BEB6D5961DE568',1700000047,'level=rules first=me style=grid color=off chat=on bell=off',1500,0,0,0,'',32503680000);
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
INSERT INTO "rooms" VALUES(4294967297,'lunch','5','O','1 0 0','guest7','level=rules first=me style=grid color=off chat=on bell=off','nvcv-d369-es1p','1 0 0 0 1 0','ada','level=rules first=me style=grid color=off chat=on bell=off','1psd-7h8q-gzb2','1 0 0 1 0 0');
CREATE TABLE server (
    run INTEGER NOT NULL
) STRICT;
INSERT INTO "server" VALUES(7858609249071760749);
CREATE TABLE ssh_keys (
    player INTEGER PRIMARY KEY,
    fingerprints BLOB NOT NULL -- SHA-256, 32 bytes each, oldest first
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
CREATE TABLE tallies (
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    PRIMARY KEY (first, second)
) STRICT, WITHOUT ROWID;
COMMIT;
