"""Gives a fresh profile the snapshot that a returning reader has, so Python starts at once."""

from support.site import PREFIX

_MAKE = """async () => {
  const root = new URL("./", location).href;
  const build = await (await fetch("hexmark.json")).json();
  const worker = new Worker(build.assets["worker.js"], {type: "module"});
  worker.postMessage({device: {maxTouchPoints: 0}});
  worker.postMessage({snapshot: {root, build}});
  const {data} = await new Promise((resolve) => { worker.onmessage = resolve; });
  if (!data.snapshotted) throw new Error("No snapshot was made.");
  for await (const file of (await navigator.storage.getDirectory()).values()) {
    const href = URL.createObjectURL(await file.getFile());
    Object.assign(document.createElement("a"), {href, download: "snapshot"}).click();
    return {name: file.name, version: build.version};
  }
}"""
_LEND = """async (input, [key, {name, version}]) => {
  const file = await (await navigator.storage.getDirectory()).getFileHandle(name, {create: true});
  const stream = await file.createWritable();
  await stream.write(input.files[0]);
  await stream.close();
  localStorage[key] = JSON.stringify({version, ready: true, attempts: 0, starts: 0});
}"""


class WarmProfile:
    def __init__(self, browser, url, folder):
        # A page of the site's origin that runs none of its scripts.
        self._blank, self._file = url + "licences.txt", folder / "snapshot"
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(self._blank)
            with page.expect_download(timeout=120_000) as download:
                self._made = page.evaluate(_MAKE)
            download.value.save_as(self._file)

    def lend(self, context):
        with context.new_page() as page:
            page.goto(self._blank)
            chooser = page.evaluate_handle(
                """document.body.appendChild(
                    Object.assign(document.createElement("input"), {type: "file"}))"""
            ).as_element()
            chooser.set_input_files(self._file)
            chooser.evaluate(_LEND, [f"hexmark:{PREFIX}:snapshot", self._made])
