"""Puts the pages and all that they need together, as the files of one build."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from urllib.parse import quote, urlsplit

from hexmark.base.codec import from_json, to_json
from hexmark.host.catalogue import catalogue_of
from hexmark_site.bundling.assets import Assets
from hexmark_site.bundling.browser_code import add_browser_code, lean_tools
from hexmark_site.bundling.edition_pack import pack_editions
from hexmark_site.bundling.icons import add_icons
from hexmark_site.bundling.indexes import add_rulebook, add_search
from hexmark_site.bundling.licences import LICENCES_FILE, licences
from hexmark_site.bundling.offline import (
    BUILD_FILE,
    EDITIONS_PACK,
    download_megabytes,
    service_worker,
    web_manifest,
)
from hexmark_site.bundling.runtime import add_runtime
from hexmark_site.caching import digest, hashed
from hexmark_site.checks.checked_book import CheckedBook
from hexmark_site.compiling.page_tree import PageTree
from hexmark_site.features import icons, late_folders
from hexmark_site.look.logo import png_size
from hexmark_site.markdown.document import Document
from hexmark_site.rendering.first_views import site_renderer
from hexmark_site.rendering.rendered_page import RenderedPage
from hexmark_site.rendering.search import search_entries
from hexmark_site.site.all_pages import all_pages
from hexmark_site.site.plugin import write_pages
from hexmark_site.site.signposts import Signposts, signpost, signposts
from hexmark_site.work.steps import in_batches


def site_files(
    checked: CheckedBook,
    base_url: str,
    others: Mapping[str, bytes],
    pdf: tuple[str, bytes] | None = None,
) -> dict[str, bytes]:
    """`others` are published as they are. `pdf` is the print edition's name and content."""
    assets = Assets()
    add_browser_code(assets, catalogue_of(checked.book), checked.look.styles())
    add_runtime(assets, catalogue_of(checked.book))
    add_icons(assets, checked.look)
    code = _fingerprint(assets.files)
    files, search = _pages(checked, assets, code, base_url, others, pdf[0] if pdf else "")
    files |= {name: hashed(content) for name, content in others.items()}

    editions = checked.editions
    files |= {f"editions/{name}.json": each for name, each in editions.items()}
    if editions:
        assets.add(EDITIONS_PACK, pack_editions({n: from_json(e) for n, e in editions.items()}))
    add_rulebook(assets, checked.book)
    add_search(assets, search)
    files |= assets.files
    files[LICENCES_FILE] = licences()
    build = {
        "version": f"{version('hexmark')}+{_fingerprint(files)}",
        "code": code,
        "chapters": {
            tool: [f"chapter-{name}.part" for name in folders]
            for tool, folders in late_folders(checked.book).items()
        },
        "tools": sorted({name for page in checked.pages for name in page.tools}),
        "assets": assets.paths,
        "sizes": {name: len(assets.files[path]) for name, path in assets.paths.items()},
        "download": download_megabytes(files),
    }
    files[BUILD_FILE] = to_json(build).encode()
    files["sw.js"] = service_worker(files, assets)
    # Last, so that it is no part of the offline copy.
    return files | dict([pdf] if pdf else [])


def _fingerprint(files: Mapping[str, bytes]) -> str:
    return digest(to_json({name: digest(files[name]) for name in sorted(files)}).encode())[:8]


def _pages(
    checked: CheckedBook,
    assets: Assets,
    code: str,
    base_url: str,
    others: Mapping[str, bytes],
    pdf: str,
) -> tuple[dict[str, bytes], dict[str, str]]:
    """Also each page's entries for Search. None names what changes when another is edited."""
    sources = [page.source for page in checked.pages]
    home = next(page for page in checked.pages if not page.source.url)
    tree = PageTree(sources)
    listing = all_pages(tree, {*(each.url for each in sources), *others})
    logo = assets.files.get(assets.paths.get("logo.png", ""))
    site = {
        "name": home.source.title,
        "summary": home.summary or checked.look.tagline,
        "look": checked.look,
        "logo_size": logo and png_size(logo),
        "featured": [*map(signpost, tree.featured())],
        "in_sections": tree.in_sections,
        "all_pages": listing.source.url,
        "sheets": [each.id for each in checked.book.blocks.values() if each.kind == "sheet"],
        "icons": icons(catalogue_of(checked.book)),
        "assets": assets.paths,
        "lean_tools": lean_tools(),
        "base_url": base_url,
        "pdf": quote(pdf),
        "version": version("hexmark"),
        "code": {
            "version": code,
            "assets": {"worker.js": assets.paths["worker.js"]},
        },
    }
    pages = [*checked.pages, listing]
    items = [(_without_its_text(page), signposts(page, tree)) for page in pages]
    written = [*zip(pages, in_batches("Writing pages", _written, items, site), strict=True)]
    files = {f"{page.source.url}index.html": html for page, (html, _) in written}
    files["404.html"] = (
        site_renderer().environment.get_template("site/404.html").render(site=site).encode()
    )
    players = site_renderer()("site/players_window.html", {"site": site})
    files.setdefault("tools/players-window/index.html", players.encode())
    files["manifest.webmanifest"] = web_manifest(
        home.source.title,
        checked.look.tagline or home.summary,
        assets,
        checked.look.language,
        checked.look.colours("paper")[0],
    )
    if urlsplit(base_url).netloc:
        addresses = [base_url + quote(each.url) for each in sources if not each.hidden]
        files["sitemap.xml"] = site_renderer()(
            "site/sitemap.xml", {"addresses": addresses}
        ).encode()
    return files, {
        page.source.url: entries
        for page, (_, entries) in written[:-1]
        if not page.source.says("search_exclude")
    }


def _without_its_text(page: RenderedPage) -> RenderedPage:
    return replace(page, source=replace(page.source, document=Document()))


def _written(
    pages: Sequence[tuple[RenderedPage, Signposts]], site: Mapping[str, object]
) -> list[tuple[bytes, str]]:
    entries = (to_json([*search_entries(page)]) for page, _ in pages)
    return [*zip(map(hashed, write_pages(pages, site)), entries, strict=True)]
