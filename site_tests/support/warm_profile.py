"""Makes the profile of a returning reader who has saved nothing, so that Python starts at once."""

from urllib.parse import urljoin

from support.site import PREFIX, Site

_MAKE = """async () => {
  const root = new URL("./", location).href;
  const build = await (await fetch("hexmark.json")).json();
  const worker = new Worker(build.assets["worker.js"], {type: "module"});
  worker.postMessage({device: {maxTouchPoints: 0}});
  worker.postMessage({snapshot: {root, build}});
  const {data} = await new Promise((resolve) => { worker.onmessage = resolve; });
  if (!data.snapshotted) throw new Error("No snapshot was made.");
  return JSON.stringify({version: build.version, ready: true, attempts: 0, starts: 0});
}"""
_NOTE = "([key, standing]) => { localStorage[key] = standing; }"


def warm_up(context, url):
    """Leaves the snapshot in a profile on disk, and the scripts compiled in its cache."""
    site = Site(context, url)
    # A page of the site's origin that runs none of its scripts.
    blank = url + "licences.txt"
    site.page.goto(blank)
    note = [f"hexmark:{PREFIX}:snapshot", site.page.evaluate(_MAKE)]
    site.page.evaluate(_NOTE, note)
    site.open("tools/dice/").reload().page.goto(blank)
    saved = {"origin": urljoin(url, "/")[:-1], "storageTypes": "indexeddb,local_storage"}
    context.new_cdp_session(site.page).send("Storage.clearDataForOrigin", saved)
    site.page.evaluate(_NOTE, note)
