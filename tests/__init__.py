import pytest

from tests.caller import forget_the_caller

forget_the_caller()  # here, so that it comes before the site and its libraries are imported
pytest.register_assert_rewrite("tests.markup", "tests.tab", "tests.visitor")
