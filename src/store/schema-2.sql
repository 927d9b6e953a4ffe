-- What format 2 adds to format 1.

ALTER TABLE players ADD COLUMN banned_until INTEGER;

-- One row: a random number that the server writes when it starts. A server that no longer
-- finds its own has lost the file, and stops saving.
CREATE TABLE server (
    run INTEGER NOT NULL
) STRICT;

-- A row for each player in the class. The last five describe the latest finished exam, if any.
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
