from tests.web.conftest import no_missing_variables, tab, visitor

__all__ = ["no_missing_variables", "tab", "visitor"]
