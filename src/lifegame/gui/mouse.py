"""Sends each mouse gesture to the part of the window on which it began."""

import pygame
from pygame.event import Event

from lifegame.controls.controller import Controller
from lifegame.controls.graph import Axis
from lifegame.gui.graph import plot_area
from lifegame.gui.layout import Layout
from lifegame.gui.screen import Screen

_PAN_BUTTONS = pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT


class Mouse:
    def __init__(self, controller: Controller, screen: Screen) -> None:
        self.position: tuple[int, int] | None = None
        self._controller, self._screen = controller, screen
        self._on_canvas = self._panning = False
        # The axis as it was when scrubbing began: visiting a gap changes it under the pointer.
        self._scrubbed: Axis | None = None

    def handle(self, event: Event, layout: Layout, shift: bool) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._move(event.pos, layout)
        if event.type == pygame.MOUSEWHEEL:
            self._controller.wheel(event.y)
        elif event.type == pygame.WINDOWLEAVE and not (self._on_canvas or self._panning):
            self.position = self._controller.session.pointer = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(event.pos, layout, shift)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            if self._on_canvas:
                self._controller.release(_on_the_canvas(event.pos, layout))
            self._on_canvas, self._scrubbed = False, None
        elif (
            event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            and event.button in _PAN_BUTTONS
        ):
            self._panning = event.type == pygame.MOUSEBUTTONDOWN

    def _move(self, position: tuple[int, int], layout: Layout) -> None:
        session, before, self.position = self._controller.session, self.position, position
        inside = self._on_canvas or layout.canvas.collidepoint(position)
        session.pointer = _on_the_canvas(position, layout) if inside else None
        if before is None or before == position:
            return
        if self._panning:
            session.bench.camera.pan(position[0] - before[0], position[1] - before[1])
        elif self._on_canvas:
            self._controller.drag(_on_the_canvas(position, layout))
        elif self._scrubbed and session.playing:
            self._scrub(self._scrubbed, position, layout)

    def _press(self, position: tuple[int, int], layout: Layout, shift: bool) -> None:
        if hotspot := self._screen.hotspot_at(position):
            hotspot.action()
        elif layout.canvas.collidepoint(position):
            self._on_canvas = True
            self._controller.press(_on_the_canvas(position, layout), shift)
        elif layout.graph.collidepoint(position):
            width = plot_area(layout.graph, layout.unit).width
            self._scrubbed = self._controller.session.bench.timeline.axis(width)
            self._scrub(self._scrubbed, position, layout)

    def _scrub(self, axis: Axis, position: tuple[int, int], layout: Layout) -> None:
        left = plot_area(layout.graph, layout.unit).left
        self._controller.session.player.scrub(axis.generation(position[0] - left))


def _on_the_canvas(position: tuple[int, int], layout: Layout) -> tuple[int, int]:
    """The nearest pixel of the canvas, so that a drag never draws where it cannot be seen."""
    canvas = layout.canvas
    return (
        min(max(position[0] - canvas.left, 0), canvas.width - 1),
        min(max(position[1] - canvas.top, 0), canvas.height - 1),
    )
