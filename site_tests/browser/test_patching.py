"""A page that has been patched region by region is the page that a fresh drawing gives."""

import random

import pytest

# Each element, less what the page itself adds: folds, cameras, pins, pictures and refusals.
_OUTLINE = """(tool) => [...tool.querySelectorAll("*")]
  .filter((each) => !each.closest(".field-error, [data-excerpt]"))
  .map((each) => [each.tagName, ...each.getAttributeNames().sort()
    .filter((name) => !/^(open|viewBox|aria-invalid|aria-describedby)$/.test(name))
    .map((name) => `${name}=${each.getAttribute(name)}`),
    each.children.length ? "" : each.textContent].join(" "))"""
_TAPS = ":is([data-act], [data-view], [data-op=undo]):not(form, [data-confirm], [type=submit])"
_CLICK = """(tool, [selector, share]) => {
  const controls = tool.querySelectorAll(selector);
  document.dispatchEvent(new KeyboardEvent("keydown"));
  const control = controls[Math.floor(share * controls.length)];
  control.dispatchEvent(new MouseEvent("click", {bubbles: true}));
}"""
# The engine is told that the page holds nothing, and the page that it has nothing to morph.
_AFRESH = """(tool) => {
  const send = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    Worker.prototype.postMessage = send;
    send.call(this, {...message, request: {...message.request, held: []}});
  };
  tool.replaceChildren(Object.assign(document.createElement("button"), {type: "button"}));
  tool.firstChild.dataset.view = "{}";
  document.dispatchEvent(new KeyboardEvent("keydown"));
  tool.firstChild.click();
}"""


@pytest.mark.parametrize(
    "tools",
    [
        ("city", "dungeon", "dice"),
        pytest.param(("travel", "marks", "run/sallow-fen"), marks=pytest.mark.long),
    ],
    ids=" ".join,
)
def test_the_patched_page_equals_a_fresh_drawing_through_random_play(site, tools):
    for tool in tools:
        chance = random.Random(tool)
        site.open(f"tools/{tool}/")
        for _ in range(3):
            for _ in range(5):
                site.tool.evaluate(_CLICK, [_TAPS, chance.random()])
                site.settle()
            patched = site.tool.evaluate(_OUTLINE)
            site.tool.evaluate(_AFRESH)
            assert site.settle().tool.evaluate(_OUTLINE) == patched
            assert len(patched) > 30
