import pytest

from wishkey.web.framework.pages import WEB


@pytest.mark.parametrize("site", ["client", "phones"])
def test_scripts_and_styles_are_served_but_not_the_code_and_templates_beside_them(request, site):
    client = request.getfixturevalue(site)
    served = {
        path.suffix
        for path in WEB.rglob("*.*")
        if client.get(f"/static/{path.relative_to(WEB).as_posix()}").status_code != 404
    }
    assert served == {".css", ".js", ".svg"}
