// Shows a link that holds only text while Python is on its way. The engine that made the link has
// read its Markdown, and the one that built this page has drawn its frame: see links/only_text.py.
import { flags } from "../site.js";
import { the } from "../ui/dom.js";

// A link is a stranger's. It gets these elements, with no attribute, and all else in it is text.
const TAGS = new Set("p br h4 ul ol li blockquote strong em s code".split(" "));
const MOST_BYTES = 1_000_000;
const DEEPEST = 8;

/** @param {string} fragment */
async function unpack(fragment) {
  const packed = /(?:^|&)data=([\w.-]+)/.exec(fragment)?.[1] ?? "";
  const binary = atob(packed.replaceAll("-", "+").replaceAll(".", "/"));
  const bytes = new Blob([Uint8Array.from(binary, (each) => each.charCodeAt(0))]).stream();
  let size = 0;
  const limited = new TransformStream({
    transform(part, next) {
      size += part.length;
      if (size > MOST_BYTES) throw new Error("It is too large.");
      next.enqueue(part);
    },
  });
  const plain = bytes.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited);
  return new Response(plain).json();
}

/** @param {string[]} pieces Text and tags by turns. */
function elementsOf(pieces) {
  /** @type {(DocumentFragment | Element)[]} */
  const open = [new DocumentFragment()];
  for (const [at, piece] of pieces.entries()) {
    const inner = open[open.length - 1];
    if (at % 2 === 0) inner.append(String(piece));
    else if (piece.startsWith("/") && open.length > 1) open.pop();
    else if (!TAGS.has(piece) || open.length > DEEPEST) throw new Error("It is not ours.");
    else if (piece === "br") inner.append(document.createElement(piece));
    else open.push(inner.appendChild(document.createElement(piece)));
  }
  return open[0];
}

/** @param {import("./mount.js").Mount} mount @param {string} fragment */
export async function paintText({ element, panel }, fragment) {
  const html = element.parentElement?.dataset.textFrame;
  if (!html || flags.engine === "ready") return;
  const sent = await unpack(fragment)
    .then(({ title, shown }) => ({ title: String(title), text: elementsOf(shown) }))
    // Any other link is for the engine, which also says what is wrong with one.
    .catch(() => null);
  if (!sent || !element.isConnected) return;
  panel.draw({ html, for_players: true }, "painted");
  const heading = the("[data-link-title]", element);
  heading.textContent = sent.title;
  if (sent.text.textContent) heading.parentElement?.replaceChildren(heading, sent.text);
}
