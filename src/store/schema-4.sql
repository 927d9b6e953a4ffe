-- What format 4 changes in format 3.

-- Format 2 kept the ban on a name in its player's row. It goes with the other bans.
INSERT INTO bans (network, until) SELECT name, banned_until FROM players WHERE banned_until NOT NULL;
ALTER TABLE players DROP COLUMN banned_until;

-- A seat keeps only the first 64 bits of its code's SHA-256, in hexadecimal, so that nobody who
-- reads the file can take the seat. `format.rs` defines the function. A damaged value stays as it is.
UPDATE rooms SET
    x_codes = coalesce(hash_codes(x_codes), x_codes),
    o_codes = coalesce(hash_codes(o_codes), o_codes);
