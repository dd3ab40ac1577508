"""The sample packages, as they are and changed."""

import json

from campaigns.rulesets import sample
from campaigns.rulesets.rules.merging import merged
from campaigns.rulesets.rules.reading import read_package

SALTMARSH, BARROWS = sample.data("saltmarsh"), sample.data("saltmarsh-barrows")
BRAVE = "move:saltmarsh/venture/brave_the_marsh"
BRAVE_AT = "moves/venture/contents/brave_the_marsh"
TRADE = "oracle_rollable:saltmarsh/person/trade"
TRADE_AT = "oracles/person/contents/trade"


def changed(path, value, data=SALTMARSH):
    document = node = json.loads(data)
    *way, last = [int(each) if each.isdigit() else each for each in path.split("/")]
    for key in way:
        node = node[key]
    node[last] = value
    return json.dumps(document).encode()


def ruleset_of(*files):
    return merged([read_package(each) for each in files or [SALTMARSH]])
