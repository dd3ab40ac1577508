import io

from django.contrib.auth.decorators import login_not_required
from django.db import connection, transaction
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.urls import path

from campaigns.accounts.models import User
from config.urls import handler400, handler403, handler404, handler500, urlpatterns  # noqa: F401


def eat_memory(request):
    with transaction.atomic():
        User.objects.create_user("half-done")
        eaten = None
        while True:
            eaten = [eaten]


def fail_to_roll_back(request):
    def fail():
        del connection.rollback
        raise MemoryError

    with transaction.atomic():
        User.objects.create_user("half-done")
        connection.rollback = fail
        raise MemoryError


def leave_open(request):
    """As when leaving the block fails at its first line."""
    transaction.atomic().__enter__()
    User.objects.create_user("half-done")
    raise MemoryError


def answer_at_length(request):
    return HttpResponse(b"a" * 7 * 2**20)


def file_at_length(request):
    return FileResponse(io.BytesIO(b"a" * 40 * 2**20), as_attachment=True, filename="long")


def stream_at_length(request):
    return StreamingHttpResponse(b"a" * 2**16 for _ in range(640))


views = (eat_memory, fail_to_roll_back, leave_open, answer_at_length, stream_at_length, file_at_length)
urlpatterns = [*urlpatterns, *(path(f"{view.__name__}/", login_not_required(view)) for view in views)]
