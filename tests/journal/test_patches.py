import copy

import jsonpatch
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.common import patches

PLAIN = st.recursive(
    st.none() | st.integers(2, 5) | st.sampled_from(["a", "long enough to be worth a move " * 4]),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from(["number", "a/b", "~1", ""]), inner),
)
THINGS = [{"number": at, "text": f"{at} " * 100} for at in range(8)]


@settings(max_examples=300)
@given(st.tuples(PLAIN, PLAIN) | st.tuples(*[st.lists(st.sampled_from([*THINGS, "x" * 99, 2]))] * 2))
def test_a_patch_leads_from_one_to_the_other_here_and_in_another_program(pair):
    old, new = ({"state": each} for each in pair)
    before, changes = copy.deepcopy(old), patches.between(old, new)
    assert patches.applied(old, changes) == new
    assert old == before
    assert jsonpatch.apply_patch(old, changes) == new


@pytest.mark.parametrize(
    "new", [THINGS[1:], THINGS[::-1], [*THINGS[1:4], {"number": 9}, *THINGS[4:], THINGS[0] | {"more": 1}]]
)
def test_what_only_moves_is_not_repeated(new):
    assert b"text" not in patches.encode(patches.between(THINGS, new))


@pytest.mark.parametrize(
    "change",
    [
        5,
        {"op": "copy", "from": "/a", "path": "/b"},
        {"op": "add", "path": "/a/3", "value": 1},
        {"op": "add", "path": "/a/-1", "value": 1},
        {"op": "add", "path": "/a/0/deeper", "value": 1},
        {"op": "replace", "path": "/b", "value": 1},
        {"op": "replace", "path": "a", "value": 1},
        {"op": "remove", "path": ""},
        {"op": "remove", "path": f"/a/{10**30}"},
        {"op": "move", "from": "/a", "path": "/a/0"},
    ],
)
def test_a_change_that_does_not_fit_is_refused(change):
    with pytest.raises(patches.DoesNotApply):
        patches.applied({"a": [1]}, [change])
