"""A hurried player, in the real browser. After each blunder it checks that nothing was lost."""

import time

from hexmark.dice.streams import Stream
from support import faults
from support.pictures import chosen, picture
from support.tours import drawn

SECRET = "Quokka"

# Counts the actions that the page was told had happened, less those undone.
LISTEN = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const { op, scratch } = message.request ?? {};
  const change = scratch ? 0 : { act: 1, undo: -1, redo: 1 }[op];
  if (change) this.addEventListener("message", ({ data }) => {
    if (data.id === message.id && (data.reply.saved || data.reply.unsaved))
      localStorage.acknowledged = Number(localStorage.acknowledged ?? 0) + change;
  });
  return post.call(this, message);
};
"""
_STORED = """async (tool) => {
  const asked = (request) => new Promise((done) => {
    request.onsuccess = () => done(request.result);
  });
  const database = await asked(indexedDB.open((await indexedDB.databases())[0].name));
  const records = await asked(database.transaction("records").objectStore("records").getAll());
  database.close();
  // Keeping a card is a step of the notebook's too.
  const steps = records
    .filter(({ key }) => key.startsWith("slice/")
      && key.endsWith("/notebook") === (tool === "notebook"))
    .reduce((sum, { text }) => sum + JSON.parse(text).history.now, 0);
  return [steps, Number(localStorage.acknowledged ?? 0)];
}"""
_LOOK = """async (tool, [selector, text, luck]) => {
  const seen = (wanted) => {
    for (const fold of tool.querySelectorAll("details")) fold.open = true;
    return [...tool.querySelectorAll(`.tool-body :is(${wanted})`)]
      .filter((each) => each.checkVisibility());
  };
  const found = () => seen(selector).some((each) => !text || each.value === text);
  const tried = new Set();
  for (const fraction of luck) {
    if (found()) break;
    // A map has many places to tap, and each kind of control gets the same chance.
    const controls = seen("[data-view]:not(form, [data-act], [data-op], :disabled)");
    const kinds = Object.values(Object.groupBy(controls, (each) =>
      JSON.parse(each.dataset.view).tab ?? Object.keys(JSON.parse(each.dataset.view)).join()));
    const kind = kinds[Math.floor(fraction * kinds.length)] ?? [];
    // Text is looked for first behind whatever was opened last.
    const trail = JSON.parse(sessionStorage.trail ?? "[]");
    const known = text && trail.flatMap((view) => controls.filter((c) => c.dataset.view === view));
    const again = known && known.find((each) => !tried.has(each.dataset.view));
    const control = again || kind[Math.floor(fraction * 997) % kind.length];
    tried.add(control?.dataset.view);
    if (!text) sessionStorage.trail = JSON.stringify([control?.dataset.view, ...trail]);
    control?.dispatchEvent(new MouseEvent("click", {bubbles: true}));
    do await new Promise((resume) => setTimeout(resume, 5));
    while (tool.ariaBusy === "true");
  }
  return found();
}"""
_PLACE_AMONG = "(box, all) => [...box.closest('.tool').querySelectorAll(all)].indexOf(box)"
_FORGET_VIEWS = """() => {
  for (const name of Object.keys(sessionStorage))
    if (name.includes(":view:")) sessionStorage.removeItem(name);
}"""
_TYPE = """(box, text) => {
  box.value = text;
  box.dispatchEvent(new Event("input", {bubbles: true}));
}"""
_DEED = """(control) => [control.dataset.op, control.dataset.act, control.dataset.args,
  control.ariaLabel, control.form?.dataset.act, control.form?.dataset.args].join()"""
_ACTS = ":is([data-act]:not(form), form[data-act]:not([data-confirm]) [type=submit])"
_PLAIN = ":not([data-confirm], :disabled, .muted, .counter *)"
_BOXES = (
    "form[data-act]:not([data-auto], [data-view-form]:not([data-lasting])) "
    ":is(textarea, input:not([type], [inputmode]))"
)


class Clumsy:
    def __init__(self, new_site, tool, seed):
        self.tool, self.path, self.stream = tool, f"tools/{tool}/", Stream(seed, tool)
        self.site = new_site()
        self.site.context.add_init_script(LISTEN)
        self.site.page.on("dialog", lambda leaving: leaving.accept())
        self.site.open(self.path)
        if tool == "atlas":
            self.site.tool.get_by_label("Choose a picture").set_input_files(
                chosen(picture((600, 400)))
            )
            self.site.settle().tool.locator(".map-frame").click()
            self.site.settle().tap("Add place").tap("Done")
        self.other = new_site(beside=self.site).open(self.path)
        self.typed, self.missing = 0, set()

    def pick(self, selector, site=None):
        body = (site or self.site).tool.locator(".tool-body")
        found = body.locator(selector).locator("visible=true")
        return found.nth(self.stream.below(count)) if (count := found.count()) else None

    def counts(self):
        for site in (self.site, self.other):
            site.settle()
        return self.site.page.evaluate(_STORED, self.tool)

    def check(self):
        stored, acknowledged = self.counts()
        assert stored == acknowledged, "Every acknowledged action is stored once."

    def look_around(self, selector="none", text="", tries=1):
        """Taps on what only changes the view, until there is such a control or such text."""
        luck = [self.stream.fraction() for _ in range(tries)]
        return self.site.tool.evaluate(_LOOK, [selector, text, luck])

    def until_there_is(self, selector):
        if selector in self.missing or not self.look_around(selector, tries=40):
            self.missing.add(selector)
            return None
        return self.pick(selector)

    def tap(self, site=None):
        """Returns the tool that was tapped, which may be one that is pinned."""
        site = (site or self.site).afresh()
        tool = None
        if button := self.pick(f"button{_ACTS}{_PLAIN}", site):
            tool = button.evaluate_handle("(button) => button.closest('.tool')")
            button.click()
        site.settle()
        return tool

    def double_tap(self):
        button = self.until_there_is(f"button{_ACTS}{_PLAIN}:not([data-repeats])")
        if button is None:
            return
        before, gap = self.counts()[1], 0.04 + self.stream.below(360) / 1000
        scroll_to(self.site, button)
        double_tap(self.site, button, gap)
        assert self.counts()[1] - before <= 1, "A double tap acts once."
        self.site.page.keyboard.press("Escape")

    def type_and(self, wander):
        box = self.until_there_is(_BOXES)
        self.typed += bool(box)
        text = f"Half a tho{self.typed}"
        if box:
            box.fill(text)
        wander()
        # Another tab of the tool may close what was open, so it is looked for again.
        tries = 60 if wander == self.change_tab_and_come_back else 0
        found = not box or self.look_around(_BOXES, text, tries)
        assert found, f"Typed text survives: {wander.__name__}"

    def type_in_both_tabs(self):
        """The other tab forgets its own place, and so opens on the same box."""
        if not (box := self.until_there_is(_BOXES)):
            return
        self.typed += 1
        mine, theirs = f"Mine {self.typed}", f"Theirs {self.typed}"
        box.fill(mine)
        self.other.page.evaluate(_FORGET_VIEWS)
        self.follow_a_link_and_go_back(self.other)
        same = self.other.tool.locator(f".tool-body {_BOXES}")
        place = box.evaluate(_PLACE_AMONG, f".tool-body {_BOXES}")
        if same.count() > place:
            assert same.nth(place).input_value() != mine, "A draft belongs to its tab."
            same.nth(place).evaluate(_TYPE, theirs)
        self.follow_a_link_and_go_back()
        assert self.look_around(_BOXES, mine, 0), "Typed text survives another tab's typing."

    def drum_on_a_short_screen(self):
        """Taps one spot, unhurried, for as long as the same control is on offer."""
        page = self.site.page
        size = page.viewport_size
        page.set_viewport_size({"width": 375, "height": 560})
        self.until_there_is(f"button{_ACTS}{_PLAIN}")
        if button := self.pick(f"button{_ACTS}{_PLAIN}"):
            drum(self.site, button, 3)
        for step in ("undo", "redo"):
            drum(self.site, self.site.tool.locator(f"[data-op={step}]").first, 3)
        page.set_viewport_size(size)

    def reload(self):
        self.site.reload()

    def follow_a_link_and_go_back(self, site=None):
        site = site or self.site
        site.afresh().page.locator(".brand").click()
        site.page.wait_for_url(site.url)
        site.settle().page.go_back()
        site.page.wait_for_selector(f"[data-tool='{self.tool}'][data-live]")
        site.settle()

    def change_tab_and_come_back(self):
        tabs = self.site.tool.locator(".tabs").first
        if tabs.count():
            was = tabs.locator("[aria-pressed=true]").inner_text()
            self.site.afresh()
            tabs.locator("[aria-pressed=false]").first.click()
            self.site.settle().tap(was, tabs)

    def play_in_another_tab(self):
        before = self.counts()[1]
        tool = self.tap(self.other)
        if self.counts()[1] > before:
            self.other.afresh()
            tool.query_selector("[data-op=undo]").click()
            self.other.settle()
        self.catch_up()

    def catch_up(self):
        for site in (self.site, self.other):
            faults.wake(site)
            # One who was looking around may have turned the screen to the players.
            for back in site.tool.locator("""button[data-view='{"players":false}']""").all():
                back.dispatch_event("click")
            # Answered only once the worker has looked for other tabs' play.
            for _ in range(2):
                site.page.keyboard.press("Shift")
                site.tool.locator("[data-op=journal]").dispatch_event("click")
                site.settle()

    def meet_a_failing_write(self):
        faults.fail(self.site, self.stream.choice(("full", "lost")))
        self.until_there_is(f"button{_ACTS}{_PLAIN}")
        self.tap()
        self.tap()
        faults.fail(self.site)
        self.catch_up()

    def meet_a_failing_read(self):
        before = drawn(self.site)
        faults.fail(self.site, self.stream.choice(("aborting", "lost")))
        self.catch_up()
        assert drawn(self.site) == before, "A failed read changes nothing."
        faults.fail(self.site)

    def blunders(self):
        wanders = (
            self.reload,
            self.follow_a_link_and_go_back,
            self.change_tab_and_come_back,
            self.play_in_another_tab,
        )
        every = [
            *(lambda wander=wander: self.type_and(wander) for wander in wanders),
            *(self.tap, self.double_tap, self.look_around),
            self.double_tap,
            self.type_in_both_tabs,
            self.drum_on_a_short_screen,
            self.meet_a_failing_write,
            self.meet_a_failing_read,
        ]
        return self.stream.shuffled(every)

    def edit_as_the_author(self, old, new):
        """In the other tab's workshop, while this one is in play."""
        self.catch_up()
        editor = self.other.tap("Edit").tool.get_by_label("The page, in Markdown")
        assert old in editor.input_value()
        editor.fill(editor.input_value().replace(old, new))
        self.other.tap("Save")
        self.catch_up()

    def write_a_secret(self):
        note = self.until_there_is("form[data-act] textarea")
        note.fill(SECRET)
        note.evaluate("(note) => note.form.requestSubmit()")
        self.catch_up()

    def check_players(self):
        """With the GM at work in the other tab, and after a reload."""
        site = self.site
        assert SECRET in site.page.content()
        turn = """button[data-view*='"players":true']"""
        self.until_there_is(turn).click()
        self.other.reload()
        for look in (site.settle, site.reload):
            assert SECRET not in look().page.content(), "A players' screen holds no secret."
        files = 0
        self.other.tool.evaluate(_LOOK, [".meant-for.players", "", [at / 20 for at in range(20)]])
        for each in (site, self.other):
            for button in each.tool.locator(".meant-for.players [data-export]").all():
                with each.page.expect_download() as download:
                    button.dispatch_event("click")
                assert SECRET.encode() not in download.value.path().read_bytes()
                files += 1
        assert files
        assert SECRET not in site.open(self.other.share()).page.content()


def scroll_to(site, button):
    # After a reload the page holds its place until the reader touches it, as they would to scroll.
    site.page.keyboard.press("Shift")
    button.evaluate("(button) => button.scrollIntoView({block: 'center'})")


def drum(site, button, taps):
    scroll_to(site, button)
    control, box = button.element_handle(), button.bounding_box()
    deed = control.evaluate(_DEED)
    for _ in range(taps):
        site.afresh().page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        site.settle()
        if not control.is_visible() or control.evaluate(_DEED) != deed:
            return
        assert abs(control.bounding_box()["y"] - box["y"]) < 2, f"Stays under the finger: {deed}"


def double_tap(site, button, gap, taps=2):
    """The events carry their own times, so that a slow machine does not part the taps."""
    box, start = button.bounding_box(), time.time()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    browser = site.afresh().context.new_cdp_session(site.page)
    for at in (start + gap * tap for tap in range(taps)):
        site.page.wait_for_timeout(max(at - time.time(), 0) * 1000)
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at, **place}
            browser.send("Input.dispatchMouseEvent", event)
    browser.detach()
    site.settle()
