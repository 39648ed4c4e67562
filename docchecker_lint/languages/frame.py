"""What a snippet lacks to be a file."""

from typing import NamedTuple

FRAME_NAME = "Frame__"  # of the class around a bare method; no real code is likely to use it


class Frame(NamedTuple):
    head: str = ""  # whole lines, so that every column stays where it is
    tail: str = ""
    blanked: str = ""  # a pattern for what cannot stand within this frame


CLASS_FRAME = Frame(f"class {FRAME_NAME} {{\n", "}\n")
