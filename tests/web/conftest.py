import pytest
from needs import lacking

from make24 import BadInput
from make24.web.site.build import build
from make24.web.site.downloads import downloaded, unpacked
from make24.web.site.folder import write_site


@pytest.fixture(scope="session")
def downloads():
    try:
        return downloaded()
    except BadInput as error:
        lacking(f"the static site is not tested: {error}")


@pytest.fixture(scope="session")
def site(downloads, tmp_path_factory):
    """The folder of a static site, built once. Copy it to change it."""
    folder = tmp_path_factory.mktemp("host") / "school" / "maths club"
    write_site(folder, build(unpacked(downloads)).files)
    return folder
