import shutil

# The first has no windows to draw, and takes two thirds of the time.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser"]


def find_chromium():
    return next(filter(None, map(shutil.which, CHROMIUMS)), None)
