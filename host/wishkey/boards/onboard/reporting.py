"""Runs on a board before each of the other scripts, which share its names."""

import json

REPORT_PREFIX = "#wishkey-news "


def report(news: object) -> None:
    print(REPORT_PREFIX + json.dumps(news))
