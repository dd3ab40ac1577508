import factory

from campaigns.accounts.models import User
from tests import PASSWORD


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"player{number}")
    password = factory.django.Password(PASSWORD)
