// Goes before the worker's code. Safari can read a private file at once, which WebKitGTK cannot,
// so this stands in for that alone, with a cache behind it.
{
  let writing;
  const request = navigator.locks.request.bind(navigator.locks);
  navigator.locks.request = (...given) => request(...given).finally(() => writing);

  const open = async (name, create) => {
    const cache = await caches.open("lent-files");
    const found = await cache.match(name);
    if (!found && !create) throw new DOMException(name, "NotFoundError");
    const [bytes, written] = [new Uint8Array((await found?.arrayBuffer()) ?? 0), []];
    return {
      read(into, { at }) {
        const part = bytes.subarray(at, at + into.length);
        into.set(part);
        return part.length;
      },
      write: (part) => written.push(part) && part.length,
      flush() {
        writing = cache.put(name, new Response(new Blob(written)));
      },
      truncate() {},
      close() {},
    };
  };
  const getFileHandle = (name, { create }) => ({
    createSyncAccessHandle: () => open(name, create),
  });
  Object.defineProperty(navigator, "storage", {
    value: { getDirectory: () => ({ getFileHandle }) },
  });
}
