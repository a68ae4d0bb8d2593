"""Runs on a board before each of the other scripts, which share its names."""

import json

NEWS = "#wishkey-news "


def report(news: object) -> None:
    print(NEWS + json.dumps(news))
