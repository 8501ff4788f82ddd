"""Files whose names hold a hash of their content, so that a browser may keep them for ever."""

from dataclasses import dataclass, field

from hexmark_site.caching import digest, hashed


@dataclass
class Assets:
    # Content by its path in the site, and that path by the asset's plain name.
    files: dict[str, bytes] = field(default_factory=dict)
    paths: dict[str, str] = field(default_factory=dict)

    def add(self, name: str, content: bytes) -> None:
        (stem, _, suffix), content = name.rpartition("."), hashed(content)
        self.add_at(name, f"assets/{stem}-{digest(content)}.{suffix}", content)

    def add_at(self, name: str, path: str, content: bytes) -> None:
        self.files[path] = hashed(content)
        self.paths[name] = path
