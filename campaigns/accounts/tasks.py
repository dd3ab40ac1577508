import logging

from django.core.mail import EmailMessage

from campaigns.jobs.kinds import Made, job
from campaigns.jobs.work import Run

logger = logging.getLogger(__name__)


@job("mail", is_light=True)
def send_letter(run: Run, subject: str, body: str, to: list[str]) -> Made:
    try:
        EmailMessage(subject, body, to=to).send()
    except OSError as error:
        logger.error("An email was not sent: %s", error)
    return Made()
