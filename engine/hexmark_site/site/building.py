"""The whole build, from the content folder to the output folder."""

from pathlib import Path
from urllib.parse import urlsplit

from hexmark.core.errors import Refusal
from hexmark_site.checks.checked_book import CheckedBook, check_book
from hexmark_site.output import check_output, publish
from hexmark_site.site.redirects import redirects
from hexmark_site.site.site_files import site_files


def build(
    content: Path,
    output: Path,
    base_url: str = "",
    *,
    keep_going: bool = False,
    strict: bool = False,
) -> CheckedBook:
    """Nothing reaches the output folder unless the whole build succeeds."""
    base_url = check_request(content, output, base_url)
    checked = check_book(content, keep_going=keep_going, strict=strict)
    publish(_site_files(checked, base_url), output)
    return checked


def check_request(content: Path, output: Path, base_url: str) -> str:
    """Refuses what no edit to a page could mend. Gives the base URL, ending in a slash."""
    if not content.is_dir():
        raise Refusal(f"There is no content folder at {content}.")
    check_output(output, content)
    parts = urlsplit(base_url)
    whole = parts.scheme in ("http", "https") and parts.netloc
    if base_url and (not (whole or base_url.startswith("/")) or parts.query or parts.fragment):
        raise Refusal("--base-url must be the site's address, such as https://example.org/rules/.")
    return base_url.rstrip("/") + "/" if base_url else ""


def _site_files(checked: CheckedBook, base_url: str) -> dict[str, bytes]:
    files = checked.files | redirects(page.source for page in checked.pages)
    return site_files(checked, base_url, files)
