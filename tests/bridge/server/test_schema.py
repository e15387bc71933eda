import json
from pathlib import Path

from critlog.bridge.server.schema import protocol_schema
from critlog.bridge.server.topics import TOPICS

DOCS = Path(__file__).parents[3] / "docs"


def test_the_published_schema_is_current():
    published = json.loads((DOCS / "protocol.schema.json").read_text(encoding="utf-8"))
    assert published == json.loads(json.dumps(protocol_schema())), (
        "Run: python -m critlog.bridge.server.schema > docs/protocol.schema.json"
    )


def test_every_topic_is_documented():
    manual = (DOCS / "protocol.md").read_text(encoding="utf-8")
    assert [name for name in TOPICS if f"| `{name}` |" not in manual] == []
