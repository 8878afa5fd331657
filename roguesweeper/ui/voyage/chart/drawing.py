"""A sea chart, drawn to fit. Routes and names are written over a background painted once."""

from collections.abc import Iterator
from itertools import pairwise, product
from textwrap import wrap

from textual.geometry import Offset, Region, Size, clamp

from roguesweeper.campaign.quotas import quota_of
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.stop_terms import terms_of
from roguesweeper.engine.figures import in_short
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.places import StopKind
from roguesweeper.ui.look.canvas import Canvas, one_column_each
from roguesweeper.ui.look.colours import mix
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures import sprites
from roguesweeper.ui.run.status import sea_of
from roguesweeper.ui.voyage.chart import background, places
from roguesweeper.ui.voyage.chart.places import ENTRANCE, Place
from roguesweeper.ui.voyage.chart.preview import shown_name

_ROSE = ("   N   ", " ╲ ▲ ╱ ", "W◄ ✦ ►E", " ╱ ▼ ╲ ", "   S   ")
_SMALL_ROSE = ("  N  ", "◄ ✦ ►", "  ▼  ")
_FULLEST = "Crossing 1,000 $10 ◊"
_ELITE = "!"
_FADED = 0.62
_LARGE_FROM = 6
"""The lines for each lane from which stops get their names and larger pictures."""
_WRAPPED_FROM = 7
"""Those from which a long name gets a second line."""


def _shortened(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def _in_lines(text: str, room: int, most: int) -> list[str]:
    first, *rest = wrap(text, room) or [""]
    return (
        [first, _shortened(" ".join(rest), room)] if rest and most > 1 else [_shortened(text, room)]
    )


def _cells(region: Region) -> Iterator[tuple[int, int]]:
    return product(region.column_range, region.line_range)


class SeaChart:
    def __init__(self, view: VoyageView, size: Size, look: Look, is_first: bool = False) -> None:
        """On a player's first chart an island has no sign, and only its quota under it."""
        self.view, self.size, self.look, self._is_first = view, size, look, is_first
        self.inks = background.Inks.of(sea_of(view), look)
        self.spacing = places.spacing(view, size)
        self.centres = places.lay_out(view, size)
        self._large = self.spacing.down >= _LARGE_FROM and self.spacing.across >= 12
        self._sailed = places.way_sailed(view)
        self._ahead = places.beyond(view, self._sailed[-1])
        self._stops = [place for place in self.centres if place != ENTRANCE]
        self._radii = {place: self._radii_of(place) for place in self._stops}
        self._tracks = {
            (start, end): self._track(start, end)
            for start in self.centres
            for end in places.onward(view, start)
        }
        self._background = Canvas(*size, self.inks.water, look.blocks)
        if look.blocks:
            self._paint()
        self._quotas = {place: self._asks(place) for place in self._stops}
        self._pay = {it: terms_of(view, *it).goal_pay for it in self._stops if self._quotas[it]}
        self._room = {place: self._room_for_label(place) for place in self._stops}
        self._labels = {place: self._labels_of(place) for place in self._stops}
        self._ornaments = list(self._find_ornaments())

    def canvas(self, chosen: Place) -> Canvas:
        canvas = Canvas(*self.size, self.inks.water, self.look.blocks)
        canvas.pixels = self._background.pixels
        for ornament in self._ornaments:
            canvas.write(*ornament)
        self._write_routes(canvas, chosen)
        for place in sorted(self._stops, key=lambda place: place == chosen):
            self._write_stop(canvas, place, place == chosen)
        if not self.look.blocks:
            x, y = self._berth()
            for line, text in enumerate(sprites.TEXT_BOAT):
                canvas.write(x - 1, y - 1 + line, text, self.inks.ink, "bold")
        return canvas

    def place_at(self, point: Offset) -> Place | None:
        return next((place for place in self._stops if self._box(place).contains(*point)), None)

    def _radii_of(self, place: Place) -> tuple[float, float]:
        """In columns and in pixels."""
        stop, (across, down) = place.stop(self.view), self.spacing
        scale = {StopKind.BOSS: 1.45, StopKind.EVENT: 0.85, StopKind.PORT: 1.0}.get(stop.kind)
        if scale is None:
            scale = clamp(stop.template(self.view.content).width / 14, 0.8, 1.12)
        tall = 1.35 if stop.kind is StopKind.BOSS else 1
        return min(7.5, across * 0.27) * scale, clamp(down * 0.47, 1.7, 5) * scale * tall

    def _label_line(self, place: Place) -> int:
        below = int(self._radii[place][1] / 2 + 1.35) if self.look.blocks else 1
        return min(self.centres[place].y + below, self.size.height - 2)

    def _box(self, place: Place) -> Region:
        (x, y), (across, down) = self.centres[place], self._radii[place]
        half, top = max(4, round(across) + 1), y - round(down / 2)
        return Region(x - half, top, 2 * half + 1, self._label_line(place) + self._large - top + 1)

    def _fade(self, place: Place) -> float:
        return 0 if place in self._ahead or place in self._sailed else _FADED

    def _berth(self) -> Offset:
        here = self._sailed[-1]
        beside = round(self._radii[here][0]) + 1 + self._large if here != ENTRANCE else 0
        return self.centres[here] + Offset(beside, 0)

    def _paint(self) -> None:
        canvas, view, inks = self._background, self.view, self.inks
        background.paint_water(canvas, inks, Rng.of(view.seed, "chart water", view.sea))
        for place in self._stops:
            centre, kind, fade = self.centres[place], place.stop(view).kind, self._fade(place)
            coast = Rng.of(view.seed, "chart coast", view.sea, *place)
            rough = 0 if kind is StopKind.EVENT else 0.1 if self._large else 0.06
            pixels = list(background.blob(centre, *self._radii[place], rough, coast))
            if kind is StopKind.EVENT:
                background.paint_eddy(canvas, pixels, inks, fade, self._large)
                continue
            land = mix(background.RED, inks.ink, 0.55) if kind is StopKind.BOSS else inks.land
            land = background.ELITE_LAND if place.stop(view).elite else land
            background.paint_island(canvas, pixels, inks, land, fade)
            if sprite := sprites.LANDMARKS.get((kind, self._large)):
                foot = 2 * centre.y + (len(sprite) // 2 if kind is StopKind.BOSS else 1)
                sprites.stamp(canvas, sprite, centre.x, foot, (inks.water, fade))
        background.paint_border(canvas, inks)
        x, y = self._berth()
        sprites.stamp(canvas, sprites.CHART_BOATS[self._large], x, 2 * y + 1 + self._large)

    def _write_routes(self, canvas: Canvas, chosen: Place) -> None:
        """Faint where the boat could go, in ink onward from the chosen stop, and bold to it."""
        inks, here = self.inks, self._sailed[-1]
        course = places.beyond(self.view, chosen) | {chosen} if chosen in self._ahead else set()
        for (start, end), track in sorted(self._tracks.items(), key=lambda r: r[0][0] in course):
            if start == here or start in self._ahead:
                strong = start in course or end == chosen or start == here
                for x, y, stroke in track:
                    canvas.write(x, y, stroke, inks.ink if strong else inks.faint)
        for route in pairwise(self._sailed):
            for x, y, _ in self._tracks[route]:
                canvas.write(x, y, "•", inks.course)
        track = self._tracks.get((here, chosen), [])
        for number, (x, y, stroke) in enumerate(track, 1):
            heavy = "►" if number == len(track) else stroke.replace("╌", "━")
            canvas.write(x, y, heavy, inks.course, "bold")

    def _track(self, start: Place, end: Place) -> list[places.Stroke]:
        """The strokes of a route that lie in open water."""
        half, (x, y) = 2 + self._large, self._berth()
        boat = Region(x - half, y - 1 - self._large, 2 * half + 1, 2 + self._large)
        return [
            stroke
            for stroke in places.course(self.centres[start], self.centres[end])
            if not boat.contains(stroke.x, stroke.y)
            and not any(self._is_ashore(place, Offset(*stroke[:2])) for place in (start, end))
        ]

    def _is_ashore(self, place: Place, point: Offset) -> bool:
        if place == ENTRANCE:
            return False
        (x, y), (across, down) = point - self.centres[place], self._radii[place]
        return (x / across) ** 2 + (2 * y / down) ** 2 < 1.15

    def _write_stop(self, canvas: Canvas, place: Place, chosen: bool) -> None:
        stop, (x, y), inks = place.stop(self.view), self.centres[place], self.inks
        faded, is_boss = bool(self._fade(place)), stop.kind is StopKind.BOSS
        ink = inks.faint if faded else inks.menace if is_boss or stop.elite else inks.ink
        sign = self._sign(place)
        if not self.look.blocks:
            shore = inks.land if not (faded or is_boss or stop.elite) else ink
            outline = "~   ~" if stop.kind is StopKind.EVENT else "(   )"
            canvas.write(x - 2, y - 1, " " if stop.kind is StopKind.EVENT else " .-. ", shore)
            canvas.write(x - 2, y, outline, shore)
        if not self.look.blocks or stop.kind in (StopKind.ISLAND, StopKind.EVENT):
            sign = f"{_ELITE}{sign}{_ELITE}" if stop.elite and sign else sign
            on_land = inks.ink if stop.elite and self.look.blocks and not faded else ink
            canvas.write(x - len(sign) // 2, y, sign, on_land, "bold")
        weight = "dim" if faded and self.look.plain else "" if faded else "bold"
        labels = list(self.placed_labels(place, chosen))
        heading = (inks.course, "bold reverse") if chosen else (ink, weight)
        for number, (left, line, text) in enumerate(labels, 1):
            pen = (ink, "") if 1 < number == len(labels) else heading
            canvas.write(left, line, text.replace(" ", "\N{NO-BREAK SPACE}"), *pen)

    def placed_labels(self, place: Place, chosen: bool) -> Iterator[tuple[int, int, str]]:
        """Each with its first column and its line."""
        x, top, labels = self.centres[place].x, self._label_line(place), self._labels[place]
        if self._large:
            top = min(top, self.size.height - 1 - len(labels))
        for line, text in enumerate(labels, top):
            is_heading = line < top + max(1, len(labels) - 1)
            has_room = len(text) + 2 <= self._room[place]
            text = f" {text} " if chosen and is_heading and has_room else text
            yield clamp(x - len(text) // 2, 2, max(2, self.size.width - 2 - len(text))), line, text

    def _sign(self, place: Place) -> str:
        stop = place.stop(self.view)
        if place in self._sailed:
            return "✗" if place in places.failed_islands(self.view) else "✓"
        if stop.kind is StopKind.ISLAND:
            return "" if self._is_first else stop.template(self.view.content).goal.rules.sign
        return {StopKind.PORT: "$", StopKind.EVENT: "?", StopKind.BOSS: "!"}[stop.kind]

    def _room_for_label(self, place: Place) -> int:
        """Stops drift from their columns, so a neighbour may be nearer than the spacing."""
        x, line = self.centres[place].x, self._label_line(place)
        level = (p for p in self._stops if p != place and abs(self._label_line(p) - line) <= 1)
        return min([int(self.spacing.across), *(abs(self.centres[p].x - x) for p in level)]) - 1

    def _asks(self, place: Place) -> str:
        quota = quota_of(self.view, *place)
        return f"{quota // 1000}k" if 10_000 <= quota < 10**6 else in_short(quota) if quota else ""

    def _labels_of(self, place: Place) -> list[str]:
        """Its name, where there is room for names, and then what it is."""
        stop, room = place.stop(self.view), self._room[place]
        kinds = {StopKind.PORT: "Port", StopKind.EVENT: "Event"}
        what = kinds.get(stop.kind) or self._island_label(place, room)
        name = one_column_each(shown_name(self.view, place))
        if stop.kind is StopKind.BOSS:
            # Its name may be wider than its step only where no neighbour can touch it.
            first, *others = self.view.chart[place.step - 1]
            width = room if others else room + (4 if first.kind is StopKind.PORT else 2)
            return [*wrap(name, width), what][: 3 if self._large or self._quotas[place] else 2]
        if not self._large or (stop.kind is StopKind.EVENT and place not in self._sailed):
            return [what]
        lines = 2 if self.spacing.down >= _WRAPPED_FROM else 1
        return [*_in_lines(name, room, lines), what]

    def _island_label(self, place: Place, room: int) -> str:
        """The fullest that fits."""
        stop, asks = place.stop(self.view), self._quotas[place]
        if self._is_first:
            return next(form for form in (asks and f"quota {asks}", asks, "") if len(form) <= room)
        island, relic = stop.template(self.view.content), " ◊" if stop.relic_chest else ""
        goal, pay = island.goal.capitalize(), self._pay.get(place)
        terms = f"{asks} ${pay}" if pay else asks
        if not asks:
            forms = [f"{goal} {island.width}x{island.height}"] if self._large and room >= 14 else []
            forms.append(goal)
        else:
            forms = [f"{goal} {terms}"] if self._large and room >= len(_FULLEST) else []
            forms += [terms, asks]
        if stop.elite:
            forms = [*(f"Elite {form}" for form in forms), _ELITE + forms[-1]]
        fitting = (form + relic for form in forms if len(form + relic) <= room)
        return next(fitting, _shortened(forms[-1], room - len(relic.strip())) + relic.strip())

    def _find_ornaments(self) -> Iterator[tuple[int, int, str, str]]:
        """The compass rose, and waves wherever the water is empty."""
        (width, height), inks = self.size, self.inks
        rose = _ROSE if self._large else _SMALL_ROSE
        corner = Region(width - len(rose[0]) - 4, 1 + self._large, len(rose[0]), len(rose))
        for line, text in enumerate(rose):
            yield corner.x, corner.y + line, text, mix(inks.ink, inks.faint, 0.3)
        drawn = [
            corner,
            *map(self._box, self._stops),
            Region(*self._berth(), 1, 1).grow((2, 3, 1, 3)),
        ]
        for place in self._stops:
            labels = self.placed_labels(place, chosen=False)
            drawn += (Region(left, line, len(text), 1) for left, line, text in labels)
        taken = {cell for region in drawn for cell in _cells(region)}
        taken |= {(x, y) for track in self._tracks.values() for x, y, _ in track}
        rng, pale = Rng.of(self.view.seed, "chart ornaments"), mix(inks.faint, inks.water, 0.35)
        for _ in range(width * height // 14):
            spot = Region(3 + rng.below(max(1, width - 7)), 1 + rng.below(max(1, height - 2)), 2, 1)
            if taken.isdisjoint(_cells(spot.grow((1, 2, 1, 2)))):
                taken.update(_cells(spot.grow((0, 2, 0, 2))))
                yield spot.x, spot.y, rng.choice(("~~", "~", "≈", "≈")), pale
