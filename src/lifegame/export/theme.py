"""The colours that the windows and the exported pictures share."""

from typing import NamedTuple

Colour = tuple[int, int, int]


class Theme(NamedTuple):
    name: str
    background: Colour
    live: Colour
    born: Colour
    dying: Colour
    trail: Colour
    grid: Colour
    strong_grid: Colour
    outside: Colour
    edge: Colour
    panel: Colour
    button: Colour
    hover: Colour
    text: Colour
    dim_text: Colour
    accent: Colour
    on_accent: Colour


def _theme(name: str, **colours: int) -> Theme:
    return Theme(name, **{role: (c >> 16, c >> 8 & 255, c & 255) for role, c in colours.items()})


DARK = _theme(
    "dark",
    background=0x12161C,
    live=0xE8F1F2,
    born=0x56B4E9,
    dying=0xE69F00,
    trail=0x43306B,
    grid=0x1E242C,
    strong_grid=0x303946,
    outside=0x06080A,
    edge=0x7F8C9B,
    panel=0x1B2129,
    button=0x2A333F,
    hover=0x3A4656,
    text=0xE8F1F2,
    dim_text=0x9AA7B5,
    accent=0x56B4E9,
    on_accent=0x0B1016,
)
LIGHT = _theme(
    "light",
    background=0xFFFFFF,
    live=0x14191F,
    born=0x0072B2,
    dying=0xD55E00,
    trail=0xD9C8F2,
    grid=0xE6E9ED,
    strong_grid=0xC3CAD3,
    outside=0xD3D8DE,
    edge=0x4A5563,
    panel=0xF0F2F5,
    button=0xDCE1E7,
    hover=0xC5CDD7,
    text=0x14191F,
    dim_text=0x505B68,
    accent=0x0072B2,
    on_accent=0xFFFFFF,
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}
