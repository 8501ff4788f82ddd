"""Makes a tab's storage and worker fail, as a phone's do."""

WASM = "**/pyodide.asm.xz"

_INSTALL = """() => {
  if (self.faults) return;
  self.faults = {};
  const failing = (fault, owner, method, name) => {
    const real = owner[method];
    owner[method] = function (...given) {
      if (self.faults[fault]) throw new DOMException("", name);
      return real.apply(this, given);
    };
  };
  failing("full", IDBObjectStore.prototype, "put", "QuotaExceededError");
  failing("lost", IDBDatabase.prototype, "transaction", "InvalidStateError");
  failing("lost", IDBFactory.prototype, "open", "UnknownError");
  for (const method of ["get", "getAll"]) {
    const real = IDBObjectStore.prototype[method];
    IDBObjectStore.prototype[method] = function (...given) {
      const request = real.apply(this, given);
      if (self.faults.aborting && this.transaction.mode === "readonly") this.transaction.abort();
      return request;
    };
  }
}"""


def in_worker(site, script):
    return site.page.workers[0].evaluate(script)


def fail(site, *faults):
    """Any of "full", "lost" (the connection) and "aborting" (reads). With none, all is well."""
    in_worker(site, _INSTALL)
    in_worker(site, f"self.faults = {dict.fromkeys(faults, 1)}")


def start_with(site, *faults):
    """Every worker that starts from now on has these faults."""

    def with_faults(route):
        response = route.fetch()
        prelude = f"({_INSTALL})(); self.faults = {dict.fromkeys(faults, 1)};"
        route.fulfill(response=response, body=prelude + response.text())

    site.page.unroute("**/worker-*.js")
    if faults:
        site.page.route("**/worker-*.js", with_faults)


def kill_worker(site):
    in_worker(site, "setTimeout(() => { throw new Error('killed'); }); 0")
    site.page.wait_for_selector("html[data-engine=failed]", state="attached")
    site.problems[:] = [each for each in site.problems if "killed" not in each]


def wake(site):
    """What a phone tells a page that it shows again."""
    site.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def hold_the_engine(site):
    held = []
    site.context.route(WASM, lambda route: held.append(route))

    def release():
        while not held:
            site.page.wait_for_timeout(20)
        held.pop().continue_()
        site.context.unroute(WASM)
        site.ready()

    return release
