"""Our log and the `eventsourcing` library's, behind the same two methods."""

from uuid import uuid4

import msgspec
from eventsourcing.application import Application, Repository
from eventsourcing.persistence import EventStore, Mapper, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder

from critlog.events.codec import ANY_EVENT
from critlog.events.log import Log
from critlog.replays.fold import fold, fold_events


class OurStore:
    def __init__(self, path):
        self._log = Log.create_or_open(path)

    def appending(self, commits):
        """Stores a new fight, and yields its id after each commit."""
        fight = None
        for events, tables, command in commits:
            fight = self._log.append(fight, events, tables=tables, command=command)[0].fight
            yield fight

    def replay(self, fight):
        return fold(self._log, fight)

    def close(self):
        self._log.close()


class Envelope(msgspec.Struct, frozen=True, gc=False):
    """The least that the library takes for a domain event."""

    originator_id: str  # it reads text ids faster than UUIDs
    originator_version: int
    event: object


class MsgspecMapper(Mapper):
    """One decoder for all types, so that no topic has to be resolved."""

    _encode = msgspec.msgpack.Encoder().encode
    _decode = msgspec.msgpack.Decoder(ANY_EVENT).decode

    def to_stored_event(self, envelope):
        state = self._encode(envelope.event)
        return StoredEvent(envelope.originator_id, envelope.originator_version, "event", state)

    def to_domain_event(self, stored):
        return Envelope(stored.originator_id, stored.originator_version, self._decode(stored.state))


class LibraryStore:
    """An `Application`, which is how the library is meant to be used."""

    def __init__(self, path):
        self._app = Application(
            env={
                "PERSISTENCE_MODULE": "eventsourcing.sqlite",
                "SQLITE_DBNAME": str(path),
                "ORIGINATOR_ID_TYPE": "text",
                "MAPPER_TOPIC": f"{__name__}:{MsgspecMapper.__name__}",
            }
        )
        self._datastore = self._app.recorder.datastore
        with self._datastore.get_connection(commit=True) as connection:
            _make_durable(connection.cursor())
        self._events = self._app.events

    def appending(self, commits):
        fight, seq = uuid4().hex, 1
        for events, _, _ in commits:
            self._save([Envelope(fight, n, event) for n, event in enumerate(events, seq)])
            seq += len(events)
            yield fight

    def replay(self, fight):
        return Repository(self._events).get(fight, projector_func=_project)

    def close(self):
        self._app.close()

    def _save(self, envelopes):
        self._app.save(*envelopes)


class LibraryRecorder(LibraryStore):
    """The library's lowest layer alone, without an application's log of notifications."""

    def __init__(self, path):
        super().__init__(path)
        recorder = SQLiteAggregateRecorder(self._datastore, "bare_events")
        recorder.create_table()
        self._events = EventStore(self._app.mapper, recorder)

    def _save(self, envelopes):
        self._events.put(envelopes)


def _make_durable(cursor):
    """As our log is. The library's pool hands this same connection out again."""
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.execute("PRAGMA fullfsync = ON")
    cursor.execute("PRAGMA journal_mode")
    assert cursor.fetchone()[0] == "wal"


def _project(_, envelopes):
    return fold_events(envelope.event for envelope in envelopes)
