{% load static %}self.paths = {{ paths|safe }};
importScripts("{% static 'snap/js/worker.js' %}");
