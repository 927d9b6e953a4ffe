-- What format 2 adds to format 1.

ALTER TABLE players ADD COLUMN banned_until INTEGER;

-- One row: a random number that the server writes when it starts. A server that no longer
-- finds its own has lost the file, and stops saving.
CREATE TABLE server (
    run INTEGER NOT NULL
) STRICT;
