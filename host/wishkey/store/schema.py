"""The tables. A released step is never edited: a change is a new step at the end."""

APPLICATION_ID = 0x57495348  # "WISH"

# Step n brings a database from `user_version` n to n + 1.
STEPS = (
    """
    CREATE TABLE people (
        id   INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        kind TEXT NOT NULL CHECK (kind IN ('player', 'guest', 'bot'))
    );
    CREATE INDEX people_by_kind ON people (kind);

    CREATE TABLE games (
        number  INTEGER PRIMARY KEY AUTOINCREMENT,
        id      TEXT NOT NULL UNIQUE,
        started TEXT NOT NULL,
        state   TEXT NOT NULL CHECK (state IN ('playing', 'finished', 'abandoned'))
    );
    CREATE UNIQUE INDEX one_unfinished_game ON games (state) WHERE state = 'playing';

    CREATE TABLE seats (
        game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat   INTEGER NOT NULL,
        person INTEGER NOT NULL REFERENCES people,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_person ON seats (person, game);

    -- Event 0 is the setup. Events hold seat numbers and never a name.
    CREATE TABLE events (
        game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        kind   TEXT NOT NULL,
        seat   INTEGER,
        facts  TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TRIGGER events_are_append_only BEFORE UPDATE ON events
    BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

    -- Small JSON documents, such as the seating with its house rules and blank cards.
    CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

    -- The place in the deck: the wishes dealt since the last reshuffle.
    CREATE TABLE dealt (text TEXT PRIMARY KEY) WITHOUT ROWID;

    CREATE TABLE decks (
        id      INTEGER PRIMARY KEY AUTOINCREMENT,
        name    TEXT NOT NULL,
        in_play INTEGER NOT NULL DEFAULT 1
    );
    CREATE TABLE wishes (
        id       INTEGER PRIMARY KEY AUTOINCREMENT,
        deck     INTEGER NOT NULL REFERENCES decks ON DELETE CASCADE,
        text     TEXT NOT NULL,
        category TEXT
    );
    CREATE INDEX wishes_by_deck ON wishes (deck);
    CREATE TABLE hidden_wishes (text TEXT PRIMARY KEY) WITHOUT ROWID;
    """,
    """
    -- When a wish was last dealt: the higher, the later.
    ALTER TABLE dealt ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
    -- Whether a person's key shows large text.
    ALTER TABLE people ADD COLUMN large_text INTEGER NOT NULL DEFAULT 0;
    -- A large deck is stored in parts, and counts only once the last is in.
    ALTER TABLE decks ADD COLUMN is_whole INTEGER NOT NULL DEFAULT 1;

    -- Two decks cannot share a name: each later twin gets the next number that no deck has.
    WITH RECURSIVE
        numbers (n) AS (
            SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n <= (SELECT count(*) FROM decks)),
        twins AS (
            SELECT id, name, row_number() OVER (PARTITION BY casefold(name) ORDER BY id) - 1 AS nth
            FROM decks),
        free AS (
            SELECT id, nth, name || ' ' || n AS name,
                   row_number() OVER (PARTITION BY id ORDER BY n) AS place
            FROM twins, numbers
            WHERE nth AND casefold(name || ' ' || n) NOT IN (SELECT casefold(name) FROM decks))
    UPDATE decks SET name = free.name FROM free WHERE free.id = decks.id AND place = nth;

    -- "Food" and "food" are one category, spelt as it first was.
    UPDATE wishes SET category = spelling FROM (
        SELECT category AS written,
               first_value(category) OVER (PARTITION BY casefold(category) ORDER BY min(id))
                   AS spelling
        FROM wishes WHERE category IS NOT NULL GROUP BY category
    ) WHERE category = written AND written != spelling;

    -- Every commit rewrites this one row, until the next step drops it.
    CREATE TABLE mark (latest TEXT NOT NULL, former TEXT NOT NULL, commits INTEGER NOT NULL);
    INSERT INTO mark VALUES ('mark:' || hex(randomblob(16)), 'mark:' || hex(zeroblob(16)), 0);

    -- The keys that may play over Wi-Fi, each with the secret that signs its datagrams.
    CREATE TABLE pairings (
        key_id  TEXT PRIMARY KEY,
        secret  BLOB NOT NULL,
        network TEXT NOT NULL,
        address TEXT
    ) WITHOUT ROWID;

    -- Of a finished game's guesses at the favourites: how many were right, and how many were made.
    CREATE TABLE guess_scores (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        hits INTEGER NOT NULL,
        made INTEGER NOT NULL
    );

    -- What an ended game says about each seat's player. It can be worked out again from the events.
    CREATE TABLE summaries (
        game  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat  INTEGER NOT NULL,
        facts TEXT NOT NULL,
        UNIQUE (game, seat)
    );
    CREATE TRIGGER a_correction_outdates_summaries AFTER INSERT ON events
    BEGIN DELETE FROM summaries WHERE game = NEW.game; END;
    """,
    """
    DROP TABLE mark;

    -- A finished game's score as a team, for each way to play that has one.
    CREATE TABLE team_scores (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        way  TEXT NOT NULL,
        hits INTEGER NOT NULL,
        made INTEGER NOT NULL,
        PRIMARY KEY (game, way)
    ) WITHOUT ROWID;
    INSERT INTO team_scores SELECT game, 'guess', hits, made FROM guess_scores;
    DROP TABLE guess_scores;

    -- A person's face, by its name, whether they play by pictures and voice, and their language.
    ALTER TABLE people ADD COLUMN face TEXT NOT NULL DEFAULT '';
    ALTER TABLE people ADD COLUMN speech INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE people ADD COLUMN language TEXT NOT NULL DEFAULT '';

    -- One to three emoji. The summaries name pictures too, so they are worked out again.
    ALTER TABLE wishes ADD COLUMN picture TEXT;
    DELETE FROM summaries;

    -- The language of a wish's text, if known. One with several has JSON: [[language, text], …].
    ALTER TABLE wishes ADD COLUMN language TEXT;
    ALTER TABLE wishes ADD COLUMN wordings TEXT;

    -- A paired key's next pairing, until the key is known to have it.
    CREATE TABLE proposed_pairings (
        key_id  TEXT PRIMARY KEY,
        secret  BLOB NOT NULL,
        network TEXT NOT NULL,
        address TEXT
    ) WITHOUT ROWID;

    -- Each table has its own seating and its own game. What they share is in the settings.
    ALTER TABLE games ADD COLUMN at_table INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN gathering TEXT;  -- shared by the games of a class or a party
    DROP INDEX one_unfinished_game;
    CREATE UNIQUE INDEX one_unfinished_game ON games (at_table) WHERE state = 'playing';
    INSERT INTO notes SELECT 'settings', json_object(
        'language', json_extract(value, '$.language'),
        'phones', json(nullif(json_type(value, '$.phones'), 'null'))
    ) FROM notes WHERE name = 'seating';
    UPDATE notes SET name = 'seating.0', value = json_remove(value, '$.language', '$.phones')
    WHERE name = 'seating';

    -- The Norwegian wishes became a pack, which stays in play for those who have played with them.
    INSERT OR REPLACE INTO notes
    SELECT 'mix', json_set(mix, '$.packs', json_insert(
        coalesce(json_extract(mix, '$.packs'), '[]'), '$[#]', 'norwegian'))
    FROM (SELECT coalesce((SELECT value FROM notes WHERE name = 'mix'), '{}') AS mix)
    WHERE EXISTS (SELECT 1 FROM dealt WHERE text GLOB '*[æøå]*')
       OR EXISTS (SELECT 1 FROM events WHERE number = 0 AND facts GLOB '*[æøå]*');
    """,
)
