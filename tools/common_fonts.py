"""Cuts the files of the commonest letters from the Latin ones."""

import re
from pathlib import Path

from fontTools import subset
from fontTools.ttLib.scaleUpem import scale_upem

STATIC = Path(__file__).parents[1] / "static"
# Literata's points then lie within 0.002 em of their places, which no screen shows, and its files are a sixth smaller.
LITERATA_GRID = 250
LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")


def drop_rare_ligatures(font):
    letters = {glyph: chr(code) for code, glyph in font.getBestCmap().items()}
    for lookup in font["GSUB"].table.LookupList.Lookup:
        for table in lookup.SubTable:
            for first, ligatures in getattr(table, "ligatures", {}).items():
                spelt = ("".join(letters.get(glyph, "?") for glyph in (first, *each.Component)) for each in ligatures)
                ligatures[:] = [each for each, text in zip(ligatures, spelt, strict=True) if text in LIGATURES]


def main():
    faces = re.findall(r'"\.\./(\S+-common-\S+)"\).*\s+unicode-range: (.*);', (STATIC / "css/fonts.css").read_text())
    for name, letters in faces:
        options = subset.Options(flavor="woff2", hinting=False, name_IDs=[0, 1, 2, 13, 14])
        options.layout_features, options.layout_scripts = ["kern", "liga", "tnum"], ["DFLT", "latn.dflt"]
        options.drop_tables += ["STAT", "vhea", "vmtx"]
        font = subset.load_font(STATIC / name.replace("common", "latin"), options, lazy=False)
        drop_rare_ligatures(font)
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=subset.parse_unicodes(letters))
        cutter.subset(font)
        if "literata" in name:
            scale_upem(font, LITERATA_GRID)
        subset.save_font(font, STATIC / name, options)


if __name__ == "__main__":
    main()
