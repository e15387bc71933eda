"""What lets a fight pin a table: its canonical text, and the digest of that text."""

from functools import cached_property
from hashlib import sha256

from msgspec import Struct, json


class Pinnable(Struct, frozen=True, dict=True, tag_field="kind", forbid_unknown_fields=True):
    """Equal tables have the same content, whatever file they were read from."""

    @cached_property
    def content(self) -> str:
        return json.encode(self, order="sorted").decode()

    @cached_property
    def digest(self) -> str:
        return digest_of(self.content)


def digest_of(content: str) -> str:
    return sha256(content.encode()).hexdigest()
