"""Which part of History an address asks for. What makes no sense is left out."""

from datetime import date

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator


class PlaceForm(forms.Form):
    before = forms.IntegerField(required=False)
    after = forms.IntegerField(required=False)
    until = forms.DateField(
        required=False,
        validators=[MinValueValidator(date(1000, 1, 1)), MaxValueValidator(date(8999, 12, 31))],
    )
