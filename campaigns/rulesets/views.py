from django.http import HttpRequest, HttpResponse


def show_rulesets(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


def show_ruleset(request: HttpRequest, short: str) -> HttpResponse:
    return HttpResponse()
