from tests.web.conftest import no_missing_variables, tab

__all__ = ["no_missing_variables", "tab"]
