"""Carries out recorded requests. It runs in CPython and, with player.py, in the shipped runtime."""

import hashlib
import json

from hexmark.base.errors import Refusal


def carry_out(player, tool, request):
    """What the reader would be given, and the tool as it then stands."""
    try:
        reply = player.send(tool=tool, **request)
    except Refusal as refusal:
        reply = {"error": refusal.reason}
    if request["op"] == "share":
        # Python does not promise the same compressed bytes, only that they unpack the same.
        reply = {"labels": reply["labels"], "link": reply["link"].partition("data=")[0].count("&")}
    return reply, player.html(tool)


def fingerprint(outcome):
    return hashlib.sha256(json.dumps(outcome).encode()).hexdigest()
