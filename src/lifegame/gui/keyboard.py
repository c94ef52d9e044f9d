"""From pygame's key events to the names that the keymap uses."""

import pygame
from pygame.event import Event

from lifegame.controls.controller import Controller

_NAMED_KEYS = {
    pygame.K_SPACE: "space",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_TAB: "tab",
    pygame.K_ESCAPE: "escape",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "page up",
    pygame.K_PAGEDOWN: "page down",
    pygame.K_F1: "f1",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
}


def key_name(event: Event) -> str:
    """A printable key is known by what it types, since its place differs between keyboards."""
    shift = "shift+" if event.mod & pygame.KMOD_SHIFT else ""
    # Windows reports AltGr as Ctrl and Alt together.
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not event.mod & pygame.KMOD_ALT:
        return f"ctrl+{shift}{pygame.key.name(event.key)}"
    if event.key in (pygame.K_UP, pygame.K_DOWN):
        return shift + _NAMED_KEYS[event.key]
    if event.mod & pygame.KMOD_LALT:
        return ""  # Alt+Tab and its like belong to the desktop.
    return _NAMED_KEYS.get(event.key, str(event.unicode).lower())


class Keyboard:
    def __init__(self, controller: Controller) -> None:
        self.shift = False
        self._controller = controller
        self._held: set[int] = set()
        self._may_type = False

    def handle(self, event: Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.shift = bool(event.mod & pygame.KMOD_SHIFT)
        if event.type == pygame.KEYDOWN:
            repeated = event.key in self._held
            self._held.add(event.key)
            # The key that opens a text field must not also type in it.
            self._may_type = self._controller.typing and (self._may_type or not repeated)
            self._controller.key(key_name(event), repeated)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
            self._may_type = True
        elif event.type == pygame.TEXTINPUT and (self._may_type or not self._held):
            self._controller.type(event.text)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
            self.shift = False
