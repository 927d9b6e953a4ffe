-- What format 3 adds to format 2.

-- The student's row of a roster, as JSON, if they came from one.
ALTER TABLE marks ADD COLUMN roster TEXT;
-- How many exams they have begun in this format. The next three are what format 2 had counted, and
-- when it was converted, in milliseconds since 1970.
ALTER TABLE marks ADD COLUMN sittings INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN old_exams INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN old_unfinished INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN converted INTEGER NOT NULL DEFAULT 0;
UPDATE marks SET old_exams = exams, old_unfinished = unfinished,
    converted = CAST(unixepoch('subsec') * 1000 AS INTEGER);

-- A student's exams. Times here are in milliseconds, because a deadline falls between two.
CREATE TABLE sittings (
    player INTEGER NOT NULL,
    -- 0 is the one that format 2 knew, and 1 to 1000 are the first in this format. Of any later
    -- ones, 1001 is the last that was finished, and 1002 the very last if that was not finished.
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

INSERT INTO sittings (player, slot, ended, verdict, mistakes, lost, varied)
    SELECT player, 0, ended * 1000, verdict, mistakes, lost, varied FROM marks WHERE ended NOT NULL;
ALTER TABLE marks DROP COLUMN ended;
ALTER TABLE marks DROP COLUMN verdict;
ALTER TABLE marks DROP COLUMN mistakes;
ALTER TABLE marks DROP COLUMN lost;
ALTER TABLE marks DROP COLUMN varied;
