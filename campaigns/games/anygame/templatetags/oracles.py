from django import template

from campaigns.games.anygame.rules.answering import counter_of

register = template.Library()

register.filter("followed_counter", counter_of)
