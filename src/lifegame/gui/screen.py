"""Puts a frame together. Drawing reads the session and changes nothing in it."""

from pygame import Surface

from lifegame.controls.controller import Controller
from lifegame.controls.dialogs import Drawer, Help, Prompt, Question
from lifegame.controls.session import Session
from lifegame.gui.canvas import Canvas
from lifegame.gui.dialogs import draw_prompt, draw_question
from lifegame.gui.drawer import draw_drawer
from lifegame.gui.graph import draw_graph
from lifegame.gui.help import draw_help
from lifegame.gui.layout import Layout
from lifegame.gui.notes import draw_notes
from lifegame.gui.painter import Fonts, Hotspot, Painter
from lifegame.gui.sprites import Sprites
from lifegame.gui.strips import draw_bar, draw_hint, draw_status


class Screen:
    def __init__(self) -> None:
        self._fonts = Fonts()
        self._sprites = Sprites(self._fonts)
        self.hotspots: list[Hotspot] = []

    def hotspot_at(self, pixel: tuple[int, int] | None) -> Hotspot | None:
        under = (
            spot for spot in reversed(self.hotspots) if pixel and spot.rect.collidepoint(pixel)
        )
        return next(under, None)

    def draw(
        self,
        surface: Surface,
        layout: Layout,
        controller: Controller,
        pointer: tuple[int, int] | None,
        fps: int,
    ) -> None:
        session, dialog = controller.session, controller.session.bench.dialog
        painter = Painter(surface, self._fonts, session.look.theme, layout.unit, pointer)
        if layout.window.contains(layout.canvas):
            canvas = self._canvas(surface.subsurface(layout.canvas), layout, session)
            canvas.draw_world()
            canvas.draw_tools()
        draw_status(painter, layout.status, session, fps)
        area = layout.canvas.union(layout.bar)
        if dialog:
            surface.fill(painter.theme.panel, layout.graph.union(layout.bar))
            painter.hotspots.append(Hotspot(layout.window, controller.dismiss))
        else:
            draw_notes(painter, layout.canvas, session, self._sprites)
            if session.playing:
                draw_graph(painter, layout.graph, session.bench.timeline)
            draw_bar(painter, layout.bar, controller)
        match dialog:
            case Prompt():
                draw_prompt(painter, area, controller, dialog)
            case Question():
                draw_question(painter, area, controller, dialog)
            case Help():
                draw_help(painter, area, controller)
            case Drawer():
                draw_drawer(painter, area, controller, dialog)
        self.hotspots = painter.hotspots
        pointed = self.hotspot_at(pointer)
        draw_hint(painter, layout.hints, session, pointed.hint if pointed else "")

    def picture_of_the_world(self, layout: Layout, session: Session) -> Surface:
        surface = Surface(layout.canvas.size)
        self._canvas(surface, layout, session).draw_world()
        return surface

    def _canvas(self, surface: Surface, layout: Layout, session: Session) -> Canvas:
        painter = Painter(surface, self._fonts, session.look.theme, layout.unit, None)
        return Canvas(painter, session, self._sprites)
