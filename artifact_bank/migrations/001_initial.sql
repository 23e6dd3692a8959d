-- A number is given out again after a rollback, and `stamp` tells the two revisions apart.
CREATE TABLE revisions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    action TEXT NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    added INTEGER NOT NULL DEFAULT 0,
    removed INTEGER NOT NULL DEFAULT 0,
    stamp INTEGER NOT NULL DEFAULT (random())
);

CREATE TABLE origins (
    id INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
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
CREATE INDEX artifacts_by_origin ON artifacts (origin);
CREATE INDEX artifacts_by_text ON artifacts (text) WHERE text IS NOT NULL;
CREATE INDEX artifacts_written ON artifacts (id) WHERE text IS NOT NULL AND kind IN ('fact', 'rule', 'note', 'link');
CREATE INDEX artifacts_by_kind ON artifacts (kind) WHERE text IS NOT NULL;

CREATE TABLE forgotten AS SELECT *, 0 AS removed_in FROM artifacts;
CREATE UNIQUE INDEX forgotten_by_id ON forgotten (id);
CREATE INDEX forgotten_written ON forgotten (removed_in) WHERE text IS NOT NULL;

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

CREATE TABLE vectors (artifact INTEGER PRIMARY KEY, encoder TEXT NOT NULL, vector BLOB NOT NULL);
-- Apart from the vectors, so that a large index is loaded without reading them.
CREATE TABLE codes (artifact INTEGER PRIMARY KEY, encoder TEXT NOT NULL, code BLOB NOT NULL);

-- spelling.py cuts and folds the text, and leaves only stemming to SQLite.
CREATE VIRTUAL TABLE words USING fts5 (tokens, tokenize = 'porter ascii', columnsize = 0);
-- Small pages let a search skip through a common word's list in small steps.
INSERT INTO words (words, rank) VALUES ('pgsz', 250);
