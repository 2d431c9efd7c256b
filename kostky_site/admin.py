"""The one form in which an admin names the site and writes its notice."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.domain.names import tidying
from kostky_site.models import ONLY_ID, Branding


class BrandingForm(forms.ModelForm[Branding]):
    def clean_own_name(self) -> str:
        return tidying.tidy(self.cleaned_data["own_name"])


@admin.register(Branding)
class BrandingAdmin(admin.ModelAdmin[Branding]):
    form = BrandingForm

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Branding | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:kostky_site_branding_change", ONLY_ID)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Branding:
        """Returns the only row, and makes it if it is missing. An empty row changes nothing on the site."""
        return Branding.objects.get_or_create(pk=ONLY_ID)[0]
