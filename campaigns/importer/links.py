"""Turns a vault's links and pictures into Afterword's."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote

from campaigns.common.folding import fold
from campaigns.importer.files import NOTES
from campaigns.journal.models import MAX_TITLE
from oracle.text import clipped, one_line

# Code, [[target|words]], or [label](address "title"), the last two perhaps embedded.
WIKILINK = re.compile(
    r"`[^`\n]*+`|\\.|(?P<embed>!)?(?:\[\[(?P<target>[^\[\]|\n]++)(?:\|(?P<words>[^\[\]\n]*+))?\]\]"
    r"|\[(?P<label>(?:[^\[\]\\\n]|\\.){0,500}+)\]\((?P<address>(?:[^()\n\"]|\([^()\n]*+\)){1,500}+)(?P<title>\"[^\"\n]*+\")?\))"
)
_ATTACHMENT = re.compile(r"(?i)\.(?:jpe?g|png|webp|gif|avif|hei[cf]|svg|bmp|tiff?|pdf|mp[34]|wav|ogg|webm|canvas)$")
_SIZE = re.compile(r"(?:^|\|)\s*+(?:\d++(?:x\d++)?|left|right|center|iv-embed)\s*+(?=\||$)")


def as_name(text: str) -> str:
    """One that the cast can have."""
    name = one_line(text[: 4 * MAX_TITLE].translate(str.maketrans("[]|", "()/")))
    return clipped(name, MAX_TITLE) if fold(name) else "Unnamed"


def _path(target: str) -> str:
    path = unquote(target.rstrip("\\").strip(" <>")).partition("#")[0].strip()
    return path.rpartition(".")[0] if path.lower().endswith(NOTES) else path


def target_key(target: str) -> str:
    """A link finds a file by its bare name, anywhere in the vault."""
    return fold(_path(target).rpartition("/")[2])


def plain(text: str) -> str:
    """With each link's words in its place."""
    return WIKILINK.sub(lambda found: _words(found) if found["target"] or found["address"] else found[0], text)


def _words(found: re.Match[str]) -> str:
    given = _SIZE.sub("", found["words"] or found["label"] or "").strip(" |")
    target = found["target"] or found["address"]
    return given or _path(target).rpartition("/")[2] or target.lstrip("#^")


class Links:
    def __init__(
        self,
        paths: Iterable[str],
        aliases: Mapping[str, str],
        names: Mapping[str, str],
        picture: Callable[[str], str],
        miss: Callable[[str], None],
    ) -> None:
        """`aliases` lead to paths, and `names` are those of the cast by their paths.

        `picture` gives the key of the one at a path, if it has one. `miss` is told of what is linked and not there.
        """
        self._names, self._picture, self._miss = names, picture, miss
        self._paths = {fold(alias): path for alias, path in aliases.items()}
        # Each is found by any end of its path. Of two, the one nearer to the top has it.
        for path in sorted(paths, key=lambda each: -each.count("/")):
            parts = fold(_path(path.replace("%", "%25").replace("#", "%23")) or path).split("/")
            self._paths |= {"/".join(parts[-count:]): path for count in range(1, min(len(parts), 8) + 1)}

    def find(self, target: str, beside: str) -> str:
        parts = [part for part in fold(_path(target)).split("/") if part not in ("", ".", "..")][-8:]
        near = [*PurePosixPath(fold(beside)).parent.parts, *parts][-8:]
        keys = ["/".join(near), *("/".join(parts[at:]) for at in range(len(parts)))]
        return next((self._paths[key] for key in keys if parts and key in self._paths), "")

    def picture(self, target: str, beside: str) -> str:
        return self._picture(self.find(target.strip("![]").partition("|")[0], beside))

    def rewritten(self, markdown: str, beside: str) -> str:
        """`beside` is the path of the note that it is from."""
        return WIKILINK.sub(lambda found: self._link(found, beside), markdown)

    def _link(self, found: re.Match[str], beside: str) -> str:
        target = found["target"] or found["address"]
        if not target or re.match(r"(?i)<?(?:https?://|mailto:)", target):
            if not found["embed"]:
                return found[0]
            # No picture is fetched from another host.
            self._miss(target)
            return f"[{found['label'] or 'A picture'}]({target})"
        path, words = self.find(target, beside), _words(found)
        if key := self._picture(path):
            alt = re.sub(r"(?<!\\)[\[\]]", "", "" if _ATTACHMENT.search(words) else words)
            return f"![{alt}](picture:{key}{' ' + found['title'] if found['title'] else ''})"
        if _ATTACHMENT.search(_path(target)):
            if not path:
                self._miss(_path(target))
            return words
        # A name without a note stays a link, which one press adds to the cast.
        is_unwritten = found["target"] and not path and _path(target)
        if not (name := self._names.get(path) or (as_name(_path(target).rpartition("/")[2]) if is_unwritten else "")):
            return words
        is_aliased = found["words"] or found["label"] or fold(words) != target_key(path or target)
        return f"[[{name}|{words}]]" if words != name and (is_aliased or name.startswith(words)) else f"[[{name}]]"
