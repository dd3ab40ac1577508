import io
from typing import Any

from campaigns.common.downloads import file_name
from campaigns.common.forms import error_messages
from campaigns.jobs.kinds import MadeFile, job
from campaigns.jobs.work import Run, Work
from campaigns.journal.models import Campaign
from campaigns.publishing.books.formats import FORMATS
from campaigns.publishing.books.manuscript import CannotPrint
from campaigns.publishing.forms import BookForm


@job("book", refusals=(CannotPrint,), makes_file=True)
def make_book(run: Run, campaign: int, chosen: dict[str, Any]) -> MadeFile:
    return write_book(BookForm(Campaign.objects.get(owner=run.owner, pk=campaign), chosen), run)


def write_book(form: BookForm, work: Work) -> MadeFile:
    # An undo while the job waited may have taken its volume away.
    if not form.is_valid():
        raise CannotPrint(" ".join(error_messages(form)))
    chosen, manuscript = FORMATS[form.cleaned_data["format"]], form.manuscript(work)
    printed = chosen.write(manuscript)
    content_type, extension = chosen.content_type, chosen.extension
    if printed.is_zip:
        content_type, extension = "application/zip", extension.removesuffix("md") + "zip"
    content = io.BytesIO(printed.content) if isinstance(printed.content, bytes) else printed.content
    return MadeFile(content, content_type, file_name(manuscript.full_title, extension), printed.remark)
