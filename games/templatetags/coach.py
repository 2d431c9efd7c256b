from django import template

from games.display import coaching

register = template.Library()
register.simple_tag(coaching.help_for)
