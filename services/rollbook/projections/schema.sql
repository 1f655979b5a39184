-- Each projection adds a table named as its checkpoint, and perhaps a text index: see file.py.

CREATE TABLE IF NOT EXISTS checkpoints (
  name TEXT PRIMARY KEY,
  seq INTEGER NOT NULL,
  hash TEXT NOT NULL,
  known INTEGER NOT NULL,
  failure TEXT
);

-- Where each entry belongs, and who sees it. Its checkpoint is never behind a projection's.
CREATE TABLE IF NOT EXISTS entries (
  seq INTEGER PRIMARY KEY,
  at TEXT NOT NULL,
  session INTEGER,
  scene TEXT NOT NULL, -- or '' for none
  aside INTEGER NOT NULL,
  actor TEXT NOT NULL,
  type TEXT NOT NULL,
  secret INTEGER NOT NULL, -- It was sent as a secret. A limited scene alone does not make it one.
  automatic INTEGER NOT NULL,
  backstage INTEGER NOT NULL, -- It is no part of the story.
  audience TEXT, -- JSON
  amends INTEGER -- An amendment's post, whose `scene` and `aside` it is given.
);
CREATE INDEX IF NOT EXISTS entries_by_thread ON entries (scene, aside);
CREATE INDEX IF NOT EXISTS entries_by_actor ON entries (actor);
CREATE INDEX IF NOT EXISTS entries_by_both ON entries (actor, scene, aside);
CREATE INDEX IF NOT EXISTS entries_in_secret ON entries (type) WHERE secret;

CREATE TABLE IF NOT EXISTS undone (seq INTEGER PRIMARY KEY, undo INTEGER NOT NULL);
