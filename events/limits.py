"""Bounds on what users can write, set far above real play."""

from typing import Annotated

from msgspec import Meta

MOST_COMBATANTS = 500
LONGEST_NAME = 100
LONGEST_TEXT = 2000
LONGEST_LIST = 200
LARGEST_NUMBER = 100_000

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Label = Annotated[str, Meta(max_length=LONGEST_NAME)]
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Bonus = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Seq = Annotated[int, Meta(ge=0, le=2**53)]
SHORT_LIST = Meta(max_length=LONGEST_LIST)
