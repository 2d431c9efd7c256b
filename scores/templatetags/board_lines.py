from django import template

from scores.display.board_lines import board_lines

register = template.Library()
register.simple_tag(board_lines)
