"""Django's own lists of users and groups, with a search that ignores accents as the others do."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest

from scores.admin import search


class FoldedSearch(admin.ModelAdmin[Any]):
    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """Searches in Python, which gives the same result on both databases.

        A site has few users and groups.
        """
        words = search.words_of(search_term)
        rows = queryset.values_list("pk", *self.search_fields)
        found = [pk for pk, *texts in rows if not words or search.finds(words, " ".join(texts))]
        return queryset.filter(pk__in=found), False


admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(FoldedSearch, auth_admin.UserAdmin[User]):
    pass


@admin.register(Group)
class GroupAdmin(FoldedSearch, auth_admin.GroupAdmin):
    pass
