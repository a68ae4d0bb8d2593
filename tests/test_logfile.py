import subprocess
import sys

from wishkey.logfile import LARGEST_BYTES, OLDER_FILES


def logged(tmp_path, source):
    start = "import logging, pathlib, sys, wishkey.logfile as f; f.start_log(pathlib.Path('log'))\n"
    subprocess.run(
        [sys.executable, "-c", start + source, "a pony"], cwd=tmp_path, stderr=subprocess.DEVNULL
    )
    return (tmp_path / "log").read_text()


def test_an_error_is_logged_by_place_and_kind_but_never_by_its_text(tmp_path):
    text = logged(tmp_path, "logging.getLogger('library').error(sys.argv[1]); {}[sys.argv[1]]")
    assert "KeyError" in text and "library: at <string>:2" in text
    assert "pony" not in text


def test_the_log_stays_bounded(tmp_path):
    logged(tmp_path, "for _ in range(6000): f.log.info('x' * 1000)")
    sizes = [path.stat().st_size for path in tmp_path.glob("log*")]
    assert len(sizes) == 1 + OLDER_FILES and max(sizes) <= LARGEST_BYTES


def test_a_librarys_repeated_complaint_does_not_flush_the_log(tmp_path):
    text = logged(tmp_path, "for _ in range(50_000): logging.getLogger('server').warning('bad')")
    assert (text.count("wishkey: wishkey "), text.count("server: at")) == (1, 1)
