"""The schema, as numbered steps. Add a step to change it; never edit one that was released.

A step is split into statements at each semicolon.
"""

MIGRATIONS = (
    # 1
    """
    CREATE TABLE fights (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        guild INTEGER NOT NULL,
        channel INTEGER NOT NULL
    );
    CREATE INDEX fights_by_channel ON fights (channel);
    CREATE INDEX fights_by_guild ON fights (guild);

    CREATE TABLE boards (
        fight TEXT NOT NULL REFERENCES fights (key) ON DELETE CASCADE,
        digest TEXT NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (fight, digest)
    );

    CREATE TABLE history (
        fight TEXT NOT NULL REFERENCES fights (key) ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        restores INTEGER,
        actor INTEGER NOT NULL,
        at INTEGER NOT NULL,
        round INTEGER NOT NULL,
        public INTEGER NOT NULL,
        events TEXT NOT NULL,
        board TEXT NOT NULL,
        snapshot BLOB NOT NULL,
        PRIMARY KEY (fight, revision)
    );

    CREATE TABLE seats (
        user INTEGER NOT NULL,
        fight TEXT NOT NULL REFERENCES fights (key) ON DELETE CASCADE,
        PRIMARY KEY (fight, user)
    );
    CREATE INDEX seats_by_user ON seats (user);

    CREATE TABLE saved (
        id INTEGER PRIMARY KEY,
        guild INTEGER NOT NULL,
        user INTEGER NOT NULL,
        kind TEXT NOT NULL,
        folded TEXT NOT NULL,
        name TEXT NOT NULL,
        data BLOB NOT NULL,
        UNIQUE (guild, user, kind, folded)
    );

    CREATE TABLE pictures (
        guild INTEGER NOT NULL,
        fight TEXT REFERENCES fights (key) ON DELETE CASCADE,
        saved INTEGER REFERENCES saved (id) ON DELETE CASCADE,
        digest TEXT NOT NULL,
        data BLOB NOT NULL,
        UNIQUE (fight, digest),
        UNIQUE (saved, digest)
    );
    CREATE INDEX pictures_by_guild ON pictures (guild);

    CREATE TABLE preferences (
        user INTEGER PRIMARY KEY,
        rules TEXT NOT NULL
    );

    CREATE TABLE offers (
        key TEXT PRIMARY KEY,
        fight TEXT REFERENCES fights (key) ON DELETE CASCADE,
        user INTEGER,
        expires INTEGER NOT NULL,
        commands BLOB
    );
    CREATE INDEX offers_by_fight ON offers (fight);
    CREATE INDEX offers_by_expiry ON offers (expires);

    CREATE TABLE posts (
        message INTEGER NOT NULL,
        fight TEXT NOT NULL REFERENCES fights (key) ON DELETE CASCADE,
        deeds TEXT NOT NULL,
        marks TEXT NOT NULL,
        text TEXT NOT NULL
    );
    CREATE INDEX posts_by_fight ON posts (fight);

    CREATE TABLE notices (
        id INTEGER PRIMARY KEY,
        fight TEXT NOT NULL REFERENCES fights (key) ON DELETE CASCADE,
        user INTEGER,
        text TEXT NOT NULL
    );
    CREATE INDEX notices_by_fight ON notices (fight);

    CREATE TABLE departures (
        guild INTEGER PRIMARY KEY,
        since INTEGER NOT NULL
    );
    """,
    # 2: a saved scene's public title, apart from the private name that it is saved under
    "ALTER TABLE saved ADD COLUMN title TEXT",
    # 3: reminders and nudges
    """
    CREATE TABLE reminders (
        fight TEXT PRIMARY KEY REFERENCES fights (key) ON DELETE CASCADE,
        hours INTEGER NOT NULL DEFAULT 0,
        since INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,
        sent INTEGER NOT NULL DEFAULT 0,
        claim TEXT,
        nudged INTEGER NOT NULL DEFAULT 0
    )
    """,
    # 4: calling the GM, and clearing out what was deleted. A row's id can outlive the row in the
    # upper pages of its table, so a user's id is no longer one.
    """
    ALTER TABLE reminders ADD COLUMN failing INTEGER NOT NULL DEFAULT 0;

    CREATE TABLE waits (
        fight TEXT NOT NULL REFERENCES fights (key) ON DELETE CASCADE,
        key TEXT NOT NULL,
        user INTEGER,
        opened INTEGER NOT NULL,
        ended INTEGER,
        data TEXT NOT NULL
    );
    CREATE INDEX waits_by_fight ON waits (fight, ended);

    CREATE TABLE sweeps (id INTEGER PRIMARY KEY AUTOINCREMENT);
    INSERT INTO sweeps SELECT NULL FROM history WHERE actor = 0 LIMIT 1;

    ALTER TABLE preferences RENAME TO old_preferences;
    CREATE TABLE preferences (user INTEGER PRIMARY KEY, rules TEXT NOT NULL) WITHOUT ROWID;
    INSERT INTO preferences SELECT * FROM old_preferences;
    DROP TABLE old_preferences
    """,
)
