-- What format 4 changes in format 3.

-- Format 2 kept the ban on a name in its player's row. It goes with the other bans.
INSERT INTO bans (network, until) SELECT name, banned_until FROM players WHERE banned_until NOT NULL;
ALTER TABLE players DROP COLUMN banned_until;

-- A seat keeps only the first 64 bits of its code's SHA-256, in hexadecimal, so that nobody who
-- reads the file can take the seat. `format.rs` defines the function. A damaged value stays as it is.
UPDATE rooms SET
    x_codes = coalesce(hash_codes(x_codes), x_codes),
    o_codes = coalesce(hash_codes(o_codes), o_codes);

-- What a seat's last connection wanted held: `game` for TCP and SSH, `room` for a WebSocket, or
-- `everything` for the page. Format 3 ended a WebSocket's settings with `door=web`.
ALTER TABLE rooms ADD COLUMN x_hold TEXT NOT NULL DEFAULT 'game';
ALTER TABLE rooms ADD COLUMN o_hold TEXT NOT NULL DEFAULT 'game';
UPDATE rooms SET x_hold = 'room', x_settings = replace(x_settings, ' door=web', '')
    WHERE x_settings LIKE '% door=web';
UPDATE rooms SET o_hold = 'room', o_settings = replace(o_settings, ' door=web', '')
    WHERE o_settings LIKE '% door=web';

-- A named room is kept between games too, with its last game in `moves`.
ALTER TABLE rooms ADD COLUMN ending TEXT; -- `X resigned` or `- draw`, as in a history; none during a game
ALTER TABLE rooms ADD COLUMN offer TEXT; -- the mark of whoever is waiting for a rematch
