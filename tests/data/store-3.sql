-- A format 3 store as version 0.4.0 wrote it, but for the end of its bans. Every later release must
-- open it whole, so what is here never changes. ada's key is anvz-svjd-qvvq-sq79, and Émile_Borel's
-- is n2xq-gkm4-748v-76k6.

PRAGMA application_id = 1481594959;
PRAGMA user_version = 3;

BEGIN TRANSACTION;
CREATE TABLE bans (
    id INTEGER PRIMARY KEY,
    network TEXT NOT NULL,
    until INTEGER NOT NULL
) STRICT;
INSERT INTO "bans" VALUES(1,'192.0.2.0/24',32503680000);
INSERT INTO "bans" VALUES(2,'troll',32503680000);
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
INSERT INTO "exams" VALUES(1,1798599739,'Émile_Borel',822,283,52,487,92);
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
INSERT INTO "games" VALUES(1,1798599739,'strangers',NULL,'ada','grace','X','line','1 4 2 5 3');
INSERT INTO "games" VALUES(2,1798599739,'friends',NULL,'zoë','ada','O','resigned','');
CREATE TABLE marks (
    player INTEGER PRIMARY KEY,
    exams INTEGER NOT NULL,
    unfinished INTEGER NOT NULL,
    roster TEXT, sittings INTEGER NOT NULL DEFAULT 0, old_exams INTEGER NOT NULL DEFAULT 0, old_unfinished INTEGER NOT NULL DEFAULT 0, converted INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "marks" VALUES(1,1,0,'{"words":"Émile Borel","cells":[["First name","Émile"],["Surname","Borel"],["Number","007"]]}',1,0,0,0);
INSERT INTO "marks" VALUES(2,0,0,'{"words":"Alan Turing","cells":[["First name","Alan"],["Surname","Turing"],["Number","008"]]}',0,0,0,0);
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
INSERT INTO "players" VALUES(1,'Émile_Borel',X'B1F94E49EB6B6B0378B558128DC8655359A192264842B0C1CA203489263F924E',1798599738,'level=rules first=me style=grid color=off chat=on bell=off',1500,0,0,0,'',NULL);
INSERT INTO "players" VALUES(2,'Alan_Turing',X'6AE7ACE69E2CE4F7EEBFE3F8C24B0CC62C60D81F10976FD1A30AA22AAD057C3A',1798599738,'level=rules first=me style=grid color=off chat=on bell=off',1500,0,0,0,'',NULL);
INSERT INTO "players" VALUES(3,'ada',X'B8FC16A6FA76AF3FE19EF729608AD400E84A7428C6E074394D03FDD33AE23B98',1798599739,'level=perfect first=me style=grid color=off chat=on bell=off',1516,1,0,0,'zoë ada O resigned
ada grace X line 1 4 2 5 3
',NULL);
INSERT INTO "players" VALUES(4,'grace',X'0A9D5424297E03541409877BD7CC6C7CE509E060DF4380FF003DD51059EB951F',1798599739,'level=rules first=me style=grid color=off chat=on bell=off',1484,0,1,0,'ada grace X line 1 4 2 5 3
',NULL);
INSERT INTO "players" VALUES(5,'troll',X'7C03FA200EF06E4EE1FC70639C3D568F8865F0C9E4A1A0BF766EEA46821B2E00',1798599739,'level=rules first=me style=grid color=off chat=on bell=off',1500,0,0,0,'',NULL);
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
INSERT INTO "rooms" VALUES(4294967298,'tea','1','X','0 0 0','bob','level=rules first=me style=grid color=off chat=on bell=off','vxwt-f6b1-ag9v 618z-t1sn-f2ef','0 0 0 0 0 0','eve','level=rules first=me style=grid color=off chat=on bell=off','agwy-gv79-k8wm','0 0 0 0 0 0');
INSERT INTO "rooms" VALUES(21474836481,'lunch','5','O','0 1 0','ada','level=perfect first=me style=grid color=off chat=on bell=off','q4n8-b21g-6p6k','1 1 0 2 0 0','zoë','level=rules first=me style=grid color=off chat=on bell=off door=web','hyz5-87xb-2gdc','0 1 0 0 1 0');
CREATE TABLE server (
    run INTEGER NOT NULL
) STRICT;
INSERT INTO "server" VALUES(5381966960827659724);
CREATE TABLE sittings (
    player INTEGER NOT NULL,
    -- 0 is the one that format 2 knew, and 1 to 1000 are the first in this format. Of any later
    -- ones, 1001 is the last to have ended, and 1002 the last to have begun, unless that has ended.
    slot INTEGER NOT NULL,
    began INTEGER,
    ended INTEGER, -- this and the rest are empty if it is unfinished
    verdict TEXT,
    mistakes INTEGER,
    lost INTEGER,
    varied INTEGER,
    after TEXT, -- these three are the worst mistake, if any
    played INTEGER,
    better TEXT,
    PRIMARY KEY (player, slot)
) STRICT, WITHOUT ROWID;
INSERT INTO "sittings" VALUES(1,1,1798599738916,1798599739071,'beatable',92,487,0,'1',2,'5');
CREATE TABLE ssh_keys (
    player INTEGER PRIMARY KEY,
    fingerprints BLOB NOT NULL -- SHA-256, 32 bytes each, oldest first
) STRICT;
INSERT INTO "ssh_keys" VALUES(3,X'CB6536107FCA432398783DB95C9F33F879D69AA6EC9E39EE372E70FB02E9DDF2');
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
INSERT INTO "standings" VALUES(1,'cup',1798599739,1,'ada',0,0,0,0);
INSERT INTO "standings" VALUES(2,'cup',1798599739,1,'grace',0,0,0,0);
CREATE TABLE tallies (
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    PRIMARY KEY (first, second)
) STRICT, WITHOUT ROWID;
INSERT INTO "tallies" VALUES(3,4,1,0,0);
COMMIT;
