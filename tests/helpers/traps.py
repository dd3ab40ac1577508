"""A text that turns into markup on any page that fails to escape it."""

# Leaves an attribute, a title or a text box, wherever it is not escaped.
TRAP = "\"'></title></textarea><x-y z={{7}}>"


def checked(page, status=200):
    assert page.status == status, page.text(".error, .notice")
    assert "<x-y" not in page.html, page.address
    assert "&amp;lt;" not in page.html, f"Escaped twice: {page.address}"
    return page
