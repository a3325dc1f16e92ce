"""Time zones by their IANA names."""

from zoneinfo import available_timezones

ZONES = sorted(available_timezones() - {"Factory", "localtime"})


def zone_or_utc(text: str) -> str:
    """The zone that a browser named, or UTC where it ran no script or named an unknown one."""
    return text if text in ZONES else "UTC"
