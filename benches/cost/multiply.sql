-- Replaces each table's rows with as many copies of one as the table `size` says.

CREATE TEMP TABLE player AS SELECT * FROM players WHERE name = 'model_one';
CREATE TEMP TABLE game AS SELECT * FROM games LIMIT 1;
CREATE TEMP TABLE room AS SELECT * FROM rooms LIMIT 1;
DELETE FROM players;
DELETE FROM tallies;
DELETE FROM games;
DELETE FROM rooms;

WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT (SELECT players FROM size))
INSERT INTO players
SELECT n, 'player' || n, randomblob(32), registered, settings, 1200 + abs(random() % 600),
    won, lost, drawn,
    replace(replace(history, name, 'player' || n), 'model_two', 'player' || (n + 1))
FROM numbers, player;

-- Five rivals above and five below: one for each game in a history.
INSERT INTO tallies
SELECT own.id, rival.id, 1, 0, 0
FROM players AS own JOIN players AS rival ON rival.id BETWEEN own.id + 1 AND own.id + 5;

WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT (SELECT finished FROM size))
INSERT INTO games
SELECT NULL, ended, kind, tournament, x, o, winner, reason, moves FROM numbers, game;

-- Twelve digits pass for the hash of a resume code.
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 2 FROM numbers LIMIT (SELECT running FROM size))
INSERT INTO rooms
SELECT n, name, moves, first, tally,
    'player' || n, x_settings, format('%012d', n), x_scores,
    'player' || (n + 1), o_settings, format('%012d', n + 1), o_scores,
    x_hold, o_hold, ending, offer
FROM numbers, room;
