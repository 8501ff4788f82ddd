"""Taps at random on whatever a tool draws, as the page would."""

import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from html import unescape
from html.parser import HTMLParser

from hexmark.dice.streams import Stream
from support import replay

MARKUP = "<img src=x onerror=alert(1)>\"'&amp;[[x]]{{7*7}}é🎲"
_TYPED = (MARKUP, "", "0", "1", "3", "12", "-1", "999999", "2d6", "Wren")
_PIECE = re.compile(r"""</([\w:-]+)>|(<(?:"[^"]*"|'[^']*'|[^>])*+>)|([^<]+)""")
_PICKED = ("10,15 to 45,60", "20,20 to 30,30", "70,80", MARKUP)


@dataclass
class Control:
    attributes: dict
    # The form that it submits, if any.
    form: "Control | None" = None
    fields: list = field(default_factory=list)

    def json(self, name):
        inherited = self.form.json(name) if self.form else {}
        return inherited | json.loads(self.attributes.get(name) or "{}")


class _StartTags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, attrs))


@lru_cache(20_000)
def _start_tags(html):
    """Most tags are the same from tap to tap, and parsing them took half of a random play."""
    return _StartTags(html).found


class Drawn:
    """The controls, tags and ids of some HTML."""

    def __init__(self, html):
        self.controls, self.tags, self.ids, self.attribute_names = [], set(), [], set()
        self._form = self._field = None
        self._switched_off = False
        for ended, started, text in _PIECE.findall(html):
            if ended:
                self.handle_endtag(ended)
            elif text:
                self.handle_data(text)
            else:
                for tag, attrs in _start_tags(started):
                    self.handle_starttag(tag, attrs)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.tags.add("own picture" if "data-own-picture" in attributes else tag)
        self.attribute_names.update(attributes)
        self.ids += [attributes["id"]] if "id" in attributes else []
        self._switched_off |= tag == "fieldset" and "disabled" in attributes
        if "disabled" in attributes or self._switched_off:
            return
        if tag == "form":
            self._form = Control(attributes)
            if {"data-auto", "data-view-form"} & set(attributes):
                self.controls.append(Control({}, self._form))
        elif tag in ("input", "select", "textarea") and self._form and "name" in attributes:
            self._field = {"tag": tag, "options": [], **attributes}
            self._form.fields.append(self._field)
            if "data-picture-side" in attributes:
                picture = f"own-picture-{len(self.controls):024}-800x600"
                self.controls.append(
                    Control({"data-args": json.dumps({"picture": picture})}, self._form)
                )
        elif tag == "option" and self._field:
            self._field["options"].append(attributes["value"])
        elif tag == "button" and attributes.get("type") == "submit":
            self.controls.append(Control(attributes, self._form))
        elif {"data-act", "data-view", "data-export"} & set(attributes):
            self.controls.append(Control(attributes))

    def handle_data(self, data):
        if self._field and self._field["tag"] == "textarea":
            self._field["value"] = unescape(data).removeprefix("\n")

    def handle_endtag(self, tag):
        self._switched_off &= tag != "fieldset"
        if tag == "form":
            self._form = None
        if tag in ("form", "textarea"):
            self._field = None


def _filled(fields, stream, typed):
    values = {}
    for each in fields:
        name, kind = each["name"], each.get("type")
        ticked = ("checked" in each) != (stream.below(3) == 0)
        if kind == "checkbox":
            ticks = (
                [*values.get(name, []), *[each["value"]] * ticked] if "value" in each else ticked
            )
            values[name] = ticks
        elif kind == "radio":
            values[name] = each["value"] if ticked or name not in values else values[name]
        elif kind != "file":
            value = each.get("value", "")
            if each["options"]:
                value = stream.choice(each["options"])
            elif name == "picked":
                value = stream.choice(_PICKED)
            elif kind != "hidden" and stream.below(len(fields) + 1) == 0:
                value = stream.choice(typed)
            earlier = values.get(name, [])
            values[name] = (
                [*([earlier] if isinstance(earlier, str) else earlier), value]
                if name in values
                else value
            )
    return values


def random_request(html, stream, typed=_TYPED):
    """Keyword arguments for `Player.send`."""
    if stream.below(12) == 0:
        return {"op": stream.choice(("undo", "undo", "redo"))}
    control = stream.choice(Drawn(html).controls)
    fields = _filled(control.form.fields, stream, typed) if control.form else {}
    view, args = control.json("data-view"), control.json("data-args") | fields
    if control.form and "data-view-form" in control.form.attributes:
        view = fields | view
    if export := control.attributes.get("data-export"):
        return {"op": "export", "name": export, "args": args}
    if name := control.attributes.get("data-act") or (
        control.form and control.form.attributes.get("data-act")
    ):
        return {"op": "act", "name": name, "args": args, "view": view}
    return {"op": "view", "view": view}


def play(player, tool, taps, seed):
    stream, html = Stream(seed, tool), player.html(tool)
    for _ in range(taps):
        request = random_request(html, stream)
        reply, html = replay.carry_out(player, tool, request)
        yield request, reply, html
