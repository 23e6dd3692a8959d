-- A number is given out again after a rollback, and `stamp` tells the two revisions apart.
CREATE TABLE revisions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    action TEXT NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    added INTEGER NOT NULL DEFAULT 0,
    removed INTEGER NOT NULL DEFAULT 0,
    stamp INTEGER NOT NULL DEFAULT (random()),
    undoes INTEGER,
    undone_in INTEGER
);
CREATE INDEX revisions_by_author ON revisions (author);
CREATE INDEX revisions_purging ON revisions (number) WHERE action = 'purge';

CREATE TABLE origins (
    id INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    source TEXT,
    path TEXT
);
CREATE INDEX origins_by_source ON origins (source);
CREATE INDEX origins_by_revision ON origins (revision);

-- Live artifacts only. A fact fills `relation` to `sole`, and leaves `reading` null if they say it all.
CREATE TABLE artifacts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    origin INTEGER NOT NULL,
    kind TEXT NOT NULL,
    notation TEXT NOT NULL,
    text TEXT,
    line INTEGER,
    reading TEXT,
    relation TEXT,
    subject TEXT,
    object TEXT,
    negated INTEGER NOT NULL,
    sole INTEGER NOT NULL
);
CREATE INDEX artifacts_by_subject ON artifacts (subject, relation);
CREATE INDEX artifacts_by_object ON artifacts (object, relation);
CREATE INDEX artifacts_by_relation ON artifacts (relation);
CREATE INDEX artifacts_denying ON artifacts (relation) WHERE negated;
CREATE INDEX artifacts_by_origin ON artifacts (origin);
CREATE INDEX artifacts_by_text ON artifacts (text) WHERE text IS NOT NULL;
CREATE INDEX artifacts_written ON artifacts (id) WHERE text IS NOT NULL AND kind IN ('fact', 'rule', 'note', 'link');
CREATE INDEX artifacts_by_kind ON artifacts (kind) WHERE text IS NOT NULL;

-- The artifacts that are forgotten or waiting.
CREATE TABLE shelved AS SELECT *, 0 AS removed_in, '' AS state FROM artifacts;
CREATE UNIQUE INDEX shelved_by_id ON shelved (id);
CREATE INDEX shelved_by_origin ON shelved (origin);
CREATE INDEX shelved_written ON shelved (removed_in) WHERE text IS NOT NULL;
CREATE INDEX shelved_waiting ON shelved (id) WHERE state = 'waiting';

-- Each change of an artifact's state after it was added.
CREATE TABLE moves (
    revision INTEGER NOT NULL,
    artifact INTEGER NOT NULL,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    PRIMARY KEY (revision, artifact)
) WITHOUT ROWID;
CREATE INDEX moves_by_artifact ON moves (artifact);

-- An edit adds artifacts in the place of an earlier one.
CREATE TABLE successions (artifact INTEGER PRIMARY KEY, earlier INTEGER NOT NULL);
CREATE INDEX successions_by_earlier ON successions (earlier);

-- A reload gave these facts the other value of `sole`.
CREATE TABLE amendments (
    revision INTEGER NOT NULL,
    artifact INTEGER NOT NULL,
    PRIMARY KEY (revision, artifact)
) WITHOUT ROWID;

CREATE TABLE adjustments (
    revision INTEGER NOT NULL,
    key TEXT NOT NULL,
    old TEXT,
    new TEXT,
    PRIMARY KEY (revision, key)
) WITHOUT ROWID;

-- A purge is here from its commit until the file has been rewritten.
CREATE TABLE unfinished (revision INTEGER PRIMARY KEY);

-- The question log. `choices`, `answers`, `cites` and `needs` are JSON lists.
CREATE TABLE questions (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    asker TEXT NOT NULL,
    text TEXT NOT NULL,
    choices TEXT NOT NULL,
    answers TEXT NOT NULL,
    reason TEXT,
    basis TEXT,
    confidence REAL NOT NULL,
    cites TEXT NOT NULL,
    needs TEXT NOT NULL,
    ticket INTEGER
);

-- tickets.py says what the columns of these two hold.
CREATE TABLE tickets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL,
    alias TEXT,
    time TEXT NOT NULL,
    asker TEXT NOT NULL,
    text TEXT NOT NULL,
    choices TEXT NOT NULL,
    guess TEXT NOT NULL,
    reason TEXT,
    cites TEXT NOT NULL,
    grade TEXT NOT NULL,
    needs TEXT NOT NULL,
    checked INTEGER NOT NULL,
    asks INTEGER NOT NULL,
    stage TEXT NOT NULL,
    closed_in INTEGER,
    lessons TEXT NOT NULL,
    row TEXT NOT NULL
);
CREATE INDEX tickets_by_key ON tickets (key);
CREATE INDEX tickets_by_alias ON tickets (alias);
CREATE INDEX tickets_open ON tickets (id) WHERE stage = 'open';
CREATE INDEX tickets_by_closing ON tickets (closed_in);

CREATE TABLE assignments (
    ticket INTEGER NOT NULL,
    expert TEXT NOT NULL,
    day TEXT,
    answers TEXT NOT NULL,
    replied_in INTEGER,
    replied_on TEXT,
    UNIQUE (ticket, expert)
);
CREATE INDEX assignments_by_day ON assignments (day, expert);
CREATE INDEX assignments_by_expert ON assignments (expert, replied_in);

-- The rows that were accepted only to see their outcome, by a hash of the task and the row's key.
CREATE TABLE explorations (row INTEGER PRIMARY KEY, chance REAL NOT NULL);

-- What each standing test gave when it was last asked, and which revision broke it.
CREATE TABLE verdicts (
    test INTEGER PRIMARY KEY,
    holds INTEGER NOT NULL,
    answers TEXT NOT NULL,
    reason TEXT,
    day TEXT NOT NULL,
    revision INTEGER NOT NULL,
    broken_in INTEGER
);

-- What a test's expected answer has rested on. It outlasts both, so that a purge can follow it.
CREATE TABLE citations (
    artifact INTEGER NOT NULL,
    test INTEGER NOT NULL,
    PRIMARY KEY (artifact, test)
) WITHOUT ROWID;
CREATE INDEX citations_by_test ON citations (test);

-- A source whose file still has this digest, and which still has this size, is up to date.
CREATE TABLE digests (source TEXT PRIMARY KEY, digest TEXT, size INTEGER NOT NULL) WITHOUT ROWID;

-- The options, as JSON, with which each file of a source was last loaded.
CREATE TABLE load_options (
    source TEXT NOT NULL,
    path TEXT NOT NULL,
    options TEXT NOT NULL,
    PRIMARY KEY (source, path)
) WITHOUT ROWID;

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Everything below is derived from the live artifacts.

-- `exact` marks the spelling of a data file.
CREATE TABLE names (
    fold TEXT NOT NULL,
    name TEXT NOT NULL,
    exact INTEGER NOT NULL,
    uses INTEGER NOT NULL,
    PRIMARY KEY (fold, name, exact)
) WITHOUT ROWID;

CREATE TABLE relations (
    relation TEXT NOT NULL,
    arity INTEGER NOT NULL,
    negated INTEGER NOT NULL,
    role TEXT NOT NULL,
    notation TEXT NOT NULL,
    uses INTEGER NOT NULL,
    PRIMARY KEY (relation, arity, negated, role, notation)
) WITHOUT ROWID;

CREATE INDEX relations_by_notation ON relations (notation, role);

CREATE TABLE mentions (
    relation TEXT NOT NULL,
    role TEXT NOT NULL,
    artifact INTEGER NOT NULL,
    PRIMARY KEY (relation, role, artifact)
) WITHOUT ROWID;
CREATE INDEX mentions_by_artifact ON mentions (artifact);

-- Each task's predictor as JSON, with the digest of what it was derived from.
CREATE TABLE fits (task TEXT PRIMARY KEY, digest TEXT NOT NULL UNIQUE, fit TEXT NOT NULL);

CREATE TABLE grades (
    artifact INTEGER NOT NULL,
    route TEXT NOT NULL,
    score REAL NOT NULL,
    is_right INTEGER,
    eligible INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    count INTEGER NOT NULL
);
CREATE INDEX grades_by_artifact ON grades (artifact);
CREATE INDEX grades_by_route ON grades (route, drawn, artifact);

-- What asking each standing test looked at.
CREATE TABLE footprints (
    key TEXT NOT NULL,
    relation TEXT NOT NULL,
    test INTEGER NOT NULL,
    PRIMARY KEY (key, relation, test)
) WITHOUT ROWID;
CREATE INDEX footprints_by_test ON footprints (test);

CREATE TABLE vectors (artifact INTEGER PRIMARY KEY, encoder TEXT NOT NULL, vector BLOB NOT NULL);
-- Apart from the vectors, so that a large index is loaded without reading them.
CREATE TABLE codes (artifact INTEGER PRIMARY KEY, encoder TEXT NOT NULL, code BLOB NOT NULL);

-- spelling.py cuts and folds the text, and leaves only stemming to SQLite.
CREATE VIRTUAL TABLE words USING fts5 (tokens, tokenize = 'porter ascii', columnsize = 0);
-- Small pages let a search skip through a common word's list in small steps.
INSERT INTO words (words, rank) VALUES ('pgsz', 250);
