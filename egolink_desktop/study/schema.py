"""This module defines the study format. Each migration takes a file from one version to the next.

A released migration is never edited. `docs/study-file.md` describes the tables.
"""

from collections.abc import Callable

from sqlite_utils import Database

APPLICATION_ID = 0x45474F4C  # "EGOL", in the file's header

_VERSION_1 = """
create table settings (name text primary key, value text not null);
create table clips (
    id text primary key, source text not null, path text not null, root text,
    frames text not null, rate real, split text not null default ''
);
create table questions (
    benchmark text not null, id text not null, clip text not null references clips,
    text text not null, choices text not null, facts text not null, primary key (benchmark, id)
);
create table tasks (
    id text primary key, scenario text not null, number integer not null, domain text not null,
    database text not null, clip text not null references clips,
    instruction text not null, scene text not null, flagged integer not null default 0
);
create table keys (
    benchmark text not null, item text not null, version integer not null, value text not null,
    origin text not null, at text not null, primary key (benchmark, item, version)
);
create table dropped (
    benchmark text not null, item text not null, reason text not null, at text not null,
    primary key (benchmark, item)
);
create table protocols (version integer primary key, value text not null, at text not null, reason text not null);
create table kit (part text not null, name text not null, value text not null, primary key (part, name));
create table people (id text not null, role text not null, primary key (id, role));
create table withdrawn (hash text primary key);
create table milestones (
    subject text not null, name text not null, at text not null, value text not null,
    primary key (subject, name, at)
);
create table assignments (
    id text primary key, subject text not null, benchmark text not null, item text not null,
    condition text not null, kind text not null, position integer
);
create index assignments_by_subject on assignments (subject, position);
create table attempts (
    id text primary key, assignment text not null references assignments on delete cascade,
    started text not null, shown_order text not null,
    outcome text, finished text, seconds real, choice integer,
    confidence integer, flag text, station text not null
);
create index attempts_by_assignment on attempts (assignment);
create table events (
    attempt text not null references attempts on delete cascade, number integer not null,
    at text not null, seconds real not null, kind text not null, data text not null,
    primary key (attempt, number)
);
create table run_answers (
    model text not null, benchmark text not null, item text not null, choice integer, status text not null,
    primary key (model, benchmark, item)
);
create table run_episodes (
    model text not null, condition text not null, task text not null,
    turns integer not null, events text not null, primary key (model, condition, task)
);
create table cues (
    clip text not null references clips, lane text not null, position integer not null,
    start real not null, "end" real not null, text text not null, primary key (clip, lane, position)
);
create table clip_assignments (
    annotator text not null, clip text not null references clips, position integer not null,
    primary key (annotator, clip)
);
create table note_changes (
    id text primary key, origin text not null, owner text not null, clip text not null references clips,
    revision integer not null, author text not null, at text not null,
    first_person integer, sentiment integer, status text not null, remark text not null,
    seeded integer not null, length real, station text not null default ''
);
create index note_changes_by_clip on note_changes (origin, owner, clip, revision);
create table segment_changes (
    id text primary key, origin text not null, owner text not null, clip text not null references clips,
    segment text not null, revision integer not null, author text not null, at text not null,
    deleted integer not null, person text not null, emotion text not null,
    start real not null, "end" real not null, degree integer, reason text not null,
    station text not null default ''
);
create index segment_changes_by_clip on segment_changes (origin, owner, clip, segment, revision);
create view segments as
    select * from segment_changes as this where not deleted and not exists (
        select 1 from segment_changes as later
        where (later.origin, later.owner, later.clip, later.segment)
                = (this.origin, this.owner, this.clip, this.segment)
            and (later.revision, later.at, later.id) > (this.revision, this.at, this.id)
    )
"""


_VERSION_2 = """
create table history (
    id integer primary key, at text not null, kind text not null, summary text not null, reason text not null,
    details text not null, is_late integer not null, moves text
);
create table replaced (
    change integer not null references history, kind text not null, key text not null, person text not null,
    old text not null, new text
);
create table sources (
    id integer primary key autoincrement, name text not null, path text not null, sha256 text,
    owner text not null, at text not null, caveats text not null, stamps text not null
);
create table source_rows (
    source integer not null references sources on delete cascade, kind text not null, key text not null,
    person text not null, value text, primary key (source, kind, key)
) without rowid;
create table terms (hash text primary key, protocol text not null);
create table waves (
    id text primary key, name text not null, at text not null, is_pilot integer not null, protocol text,
    deal text not null
);
create table packs (
    station text not null, person text not null, at text not null, returned text,
    primary key (station, person)
);
create table exclusions (person text primary key, reason text not null, at text not null);
create table problems (kind text not null, benchmark text not null, item text not null, message text not null);
create table seats (
    name text primary key, source integer not null references sources on delete cascade, settings text not null
);
create table seat_work (
    name text not null references seats on delete cascade, benchmark text not null, item text not null,
    condition text not null, status text not null, choice integer, lacks text not null, events text not null,
    primary key (name, benchmark, item, condition)
);
create table scripts (task text primary key, steps text not null);

create index assignments_by_item on assignments (benchmark, item);
create index questions_by_clip on questions (clip);

alter table people add column wave text not null default '';
alter table clips add column fingerprint text;
alter table note_changes add column boxes text not null default '';
alter table keys add column reason text not null default '';
alter table attempts add column protocol text;
alter table attempts add column deal text;
alter table attempts add column item_print text;
alter table attempts add column clip_print text;
alter table attempts add column set_aside text;
alter table attempts add column misdated integer not null default 0;

insert into scripts select substr(name, 8), value from settings where name like 'script/%';
insert into waves
    select 'format-1', 'main', coalesce((select json_extract(value, '$') from settings where name = 'dealt_at'), ''),
        0, null, value
    from settings where name = 'deal';
update people set wave = 'format-1'
    where role = 'subject' and exists (select 1 from waves) and id in (select subject from assignments);
delete from settings where name like 'script/%' or name = 'deal';

insert into sources (name, path, owner, at, caveats, stamps)
    select model, '', 'model/' || model, '', '[]', '{}'
    from (select model from run_answers union select model from run_episodes);
insert into source_rows
    select sources.id, 'run_answers', model || char(31) || benchmark || char(31) || item, '', null
    from run_answers join sources on name = model where status != 'missing'
    union all
    select sources.id, 'run_episodes', model || char(31) || condition || char(31) || task, '', null
    from run_episodes join sources on name = model;

insert into history (at, kind, summary, reason, details, is_late)
    select at, kind, json_array(template, json_object('id', item)), reason, '[]',
        coalesce(at > (select min(started) from attempts), 0)
    from (
        select at, 'amendment' as kind, 'The protocol was amended.' as template, '' as item, reason
        from protocols where version > 1
        union all select at, 'key', 'The key of {id} was changed.', item, '' from keys where version > 1
        union all select at, 'drop', 'Dropped {id}.', item, reason from dropped
    ) order by at;
insert into history (at, kind, summary, reason, details, is_late)
    select strftime('%Y-%m-%dT%H:%M:%f000+00:00'), 'migration',
        '["Upgraded from format 1, which recorded no imports, merges, withdrawals or terms.", {}]',
        '', '[]', exists (select 1 from attempts)
    from settings where name = 'study_id'
"""


def _create_version_1(db: Database) -> None:
    # One statement at a time, because `executescript` would commit half a migration.
    for statement in _VERSION_1.split(";"):
        db.execute(statement)
    db.execute(f"pragma application_id = {APPLICATION_ID}")


def _create_version_2(db: Database) -> None:
    for statement in _VERSION_2.split(";"):
        db.execute(statement)


def _create_version_3(db: Database) -> None:
    from egolink_desktop.study.format_3 import migrate

    migrate(db)


# A file's format version, kept in `user_version`, is the number of these that it has had.
MIGRATIONS: list[Callable[[Database], None]] = [_create_version_1, _create_version_2, _create_version_3]
