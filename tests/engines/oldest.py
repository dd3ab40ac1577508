"""Takes from a browser what one of the oldest in docs/playing.md lacks, going by MDN's compatibility data."""

import re

# A name that is misspelt in every page, style sheet and script is as unknown as it is to an old browser.
UNKNOWN = [
    r"(?<!/)[pP]opover",
    r"light-dark(?=\()",
    r"color-mix(?=\()",
    r"(?<=\()scripting(?=:)",
    r"(?<=@)starting-style",
    r"(?<=@)scope",
    "subgrid",
    "text-wrap",
    "field-sizing",
    "initial-letter",
    "scrollbar-(?:width|color)",
    "(?:anchor-name|position-anchor|position-area)",
    "modulepreload",
    "commandfor",
    "beforeunload",
]
# What has no name to misspell is made invalid.
INVALID = {
    # A nested rule.
    r"(?m)^(\s+)& ": r"\1:unknown ",
    # Text for a screen reader in place of generated content.
    r'(content: [^;]+) / "': r'\1 unknown "',
    # Before 26.2, Safari's shorthand takes only the line.
    r"(text-decoration: [\w-]+) ": r"\1 unknown ",
}
MISSING = {
    "Element.prototype": "checkVisibility moveBefore setHTMLUnsafe getHTML",
    "Document": "parseHTMLUnsafe",
    "Document.prototype": "startViewTransition",
    "AbortSignal": "any",
    "URL": "canParse parse",
    "URLSearchParams.prototype": "size",
    "Object": "groupBy",
    "Map": "groupBy",
    "Array": "fromAsync",
    "Promise": "withResolvers try",
    "RegExp": "escape",
    "Set.prototype": "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom",
    "Iterator.prototype": "map filter take drop flatMap reduce toArray forEach some every find",
    "window": "Iterator ToggleEvent requestIdleCallback cookieStore navigation",
}
REMOVALS = "".join(f"delete {owner}.{name};\n" for owner, names in MISSING.items() for name in names.split())


def rewrite(text):
    for pattern, replacement in INVALID.items():
        text = re.sub(pattern, replacement, text)
    return re.sub("|".join(UNKNOWN), r"\g<0>x", text)
